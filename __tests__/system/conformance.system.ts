import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { beforeAll, expect, test } from '@jest/globals'
import { ACTION_ROOT, onCleanup, startJob } from '../support/index.js'

const SUITE = join(ACTION_ROOT, '.tools/conformance/node_modules/.bin/conformance')
let url: string
let home: string

// The suite cannot send a header, so a forwarder adds the bearer and leaves Host and Origin as they are.
beforeAll(async () => {
  const job = await startJob({ company: {} })
  const forwarder = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${job.outputs.bearer}` }
    const onward = request(new URL(incoming.url, job.outputs.url), { method: incoming.method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    )
    incoming.pipe(onward)
  })
  await once(forwarder.listen(0, '127.0.0.1'), 'listening')
  onCleanup(() => forwarder.close().closeAllConnections())
  url = `http://127.0.0.1:${forwarder.address().port}/mcp`
  home = job.home
})

test.each(['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection'])('%s', async (scenario) => {
  const args = [SUITE, 'server', '--url', url, '--scenario', scenario]
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: home, env: { HOME: home } })
  expect(stdout).toMatch(/Passed: ([1-9])\/\1, 0 failed/)
})
