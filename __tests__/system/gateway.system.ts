// @modelcontextprotocol/server-everything behind the proxy. `.ci/checks/gateway` installs it and takes the network away.
import { spawn } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from '@jest/globals'
import { annotations, front, serversOf } from '../gateway/servers.js'
import { ACTION_ROOT, ask, onCleanup, scratchFolder, until } from '../support/index.js'

const SCRIPT = join(ACTION_ROOT, '.tools/gateway/node_modules/@modelcontextprotocol/server-everything/dist/index.js')
const PORT = '3001'
const SECRET = 'everything-secret-0123456789'
const TOOLS = [
  ...['echo', 'get-sum', 'get-env', 'get-tiny-image', 'get-structured-content', 'get-resource-links'],
  ...['get-resource-reference', 'get-annotated-message', 'trigger-long-running-operation'],
]
const GATE = `export const register = (api) => api.registerGatewayCheck({
  server: 'demo',
  check: (tool, args) => tool === 'demo__get_sum' && args.a < 0 ? { refusal: 'No debts.' } : {},
})`

async function listen() {
  const server = spawn(process.execPath, [SCRIPT, 'streamableHttp'], {
    env: { PORT, HOME: scratchFolder() },
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  let said = ''
  server.stderr.on('data', (text) => (said += text))
  const stop = () => (server.kill('SIGKILL'), until(() => server.signalCode))
  onCleanup(stop)
  await until(() => said.includes('listening'))
  return stop
}

const overHttp = async () => (await listen(), { url: `http://127.0.0.1:${PORT}/mcp`, headers: { 'x-key': SECRET } })
const overStdio = async () => ({
  command: 'node',
  args: [SCRIPT, 'stdio'],
  env: { HOME: scratchFolder(), KEY: SECRET },
})

test.each([
  ['HTTP', overHttp],
  ['stdio', overStdio],
])('it works over %s', async (_, start) => {
  const demo = { ...(await start()), tools: [...TOOLS, 'simulate-research-query'] }
  const job = await front({ demo }, { files: { 'gate.mjs': GATE }, inputs: { extensions: 'gate.mjs' } })
  const client = await job.connect()
  const call = async (tool: string, args = {}) => (await ask(client, `demo__${tool}`, args)).text

  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(TOOLS.map((name) => `demo__${name}`))
  expect(annotations(job, 'warning')).toEqual([expect.stringMatching(/simulate-research-query is withheld/)])
  expect(await call('echo', { message: `hello ${SECRET}` })).toMatch(
    /^Echo: hello \[redacted\]\nincomplete: an argument held .*$/,
  )
  expect(await call('get-sum', { a: 2, b: 3 })).toContain('is 5')
  expect(await call('get-sum', { a: -2, b: 3 })).toBe('Error: No debts.')
  expect(await call('get-sum', { a: 2 })).toMatch(/^Error: demo answered with an error: /)
  expect(await call('get-env')).toMatch(/"HOME"/)
  expect(await call('get-env')).not.toMatch(new RegExp(`${SECRET}|GITHUB_|INPUT_|https_proxy`))
  expect(await call('get-tiny-image')).toContain('[image (image/png) left out]')
  expect(JSON.parse(await call('get-structured-content', { location: 'Chicago' }))).toHaveProperty('temperature')
  expect(await call('get-resource-links', { count: 2 })).toMatch(/^Link: .*demo:\/\//m)
  expect(await call('get-resource-reference', { resourceType: 'Text', resourceId: 1 })).toContain('Resource 1')
  expect(await call('get-annotated-message', { messageType: 'success' })).toMatch(/success/i)
  expect(await call('trigger-long-running-operation', { duration: 1, steps: 2 })).toContain('completed')
  expect(await call('toggle-simulated-logging')).toMatch(/no tool named/)
  expect((await job.post()).code).toBe(0)
})

test('its pin is the same on both transports, and a call survives its restart', async () => {
  const pin = serversOf(await front({ demo: { ...(await overStdio()), tools: TOOLS } }))[0]!.pin
  const stop = await listen()
  const job = await front({ demo: { url: `http://127.0.0.1:${PORT}/mcp`, tools: TOOLS, pin } })
  await stop()
  expect((await job.call('demo__echo', { message: 'down' })).text).toMatch(/could not be reached \(ECONNREFUSED\)/)
  await listen()
  expect((await job.call('demo__echo', { message: 'again' })).text).toBe('Echo: again')
})
