import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { describe, expect, test } from '@jest/globals'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { connectClient } from '../src/sample/agent.js'
import {
  annotations,
  front,
  httpShop,
  NO_TOKENS,
  printed,
  serversInput,
  serversOf,
  stdioShop,
} from './gateway/servers.js'
import {
  ACTION_ROOT,
  ask,
  onCleanup,
  prepareJob,
  repositoryObject,
  scratchFolder,
  type TestJob,
} from './support/index.js'

const KEY = 'signing-key-0123456789'
const add = (server: string) => `api.registerGatewayCheck({ server: '${server}', check: () => ({}) });`
const gate = (body: string, declared?: unknown) =>
  `${declared ? `export const GATEWAY_SERVERS = ${JSON.stringify(declared)}` : ''}
   export async function register(api) { ${body} }`

async function heldServers(job: TestJob) {
  const held = []
  for (const { name } of serversOf(job)) if ((await job.call(`${name}__echo`)).isError) held.push(name)
  expect(serversOf(job).flatMap((server) => (server.held ? server.name : []))).toEqual(held)
  return held.join(' ')
}

// `guarded` has a sound extension of its own.
test.each([
  [
    'throws',
    gate(`${add('one')} throw new Error('no ' + api.secrets.KEY)`, ['two']),
    'one two',
    /Error: no \[redacted]/,
  ],
  ['exits', gate(`${add('one')} process.exit(0)`), 'one', /process\.exit/],
  ['dies', gate(`${add('one')} process.kill(process.pid, 'SIGKILL')`), 'one', /ended \(SIGKILL\)/],
  ['never loads', gate(`${add('one')} await new Promise(() => {})`), 'one', /within 10 s/],
  ['has no register', "export const GATEWAY_SERVERS = ['two']", 'two', /no `register` function/],
  ['cannot be parsed', 'export {', 'one two plain', /SyntaxError/],
  ['is missing', undefined, 'one two plain', /Cannot find module/],
  ['fails before it names a server', gate("throw new Error('early')"), 'one two plain', /early/],
  ['declares no list', gate(add('one'), 'one'), 'one two plain', /must be an array/],
  ['leaves a declared server unchecked', gate(add('one'), ['one', 'two']), 'two', /registered no check for it/],
  ['checks a server twice', gate(add('one') + add('one') + add('two')), 'one two', /second check for one/],
  ["checks another's server", gate(add('guarded') + add('one')), 'one guarded', /second check for guarded/],
  ['checks a built-in source', gate(add('linear') + add('one')), 'one', /"linear" is reserved/],
  ['misspells a name', gate(add('One')), 'one', /"One" is not a server name/],
  ['gives no function', gate("api.registerGatewayCheck({ server: 'one' })"), 'one', /a name and a function/],
])('an extension that %s holds its servers, and main goes on', async (_, source, held, error) => {
  const shop = await httpShop()
  const job = await front(Object.fromEntries(['one', 'two', 'plain', 'guarded'].map((name) => [name, shop.endpoint])), {
    files: { 'sound.mjs': gate(add('guarded')), ...(source && { 'faulty.mjs': source }) },
    inputs: { extensions: 'sound.mjs\nfaulty.mjs', 'extension-secrets': `KEY=${KEY}` },
  })
  expect(annotations(job, 'error')).toEqual([expect.stringMatching(error)])
  expect(annotations(job, 'error')[0]).toMatch(/^`extensions`: faulty\.mjs /)
  expect(await heldServers(job)).toBe(held)
  expect(shop.received()).toHaveLength(4 - held.split(' ').length)
  expect(job.calls().find(({ error }) => error)).toMatchObject({ event: 'integration_outbound_blocked' })
  expect(printed(job)).not.toContain(KEY)
})

test('CommonJS loads, one file named twice loads once, and a check for no server is a warning', async () => {
  const shop = await httpShop()
  const source = `module.exports = { GATEWAY_SERVERS: ['shop'], register: (api) => { ${add('shop')} ${add('shpo')} } }`
  const job = await front(
    { shop: shop.endpoint },
    { files: { 'a.cjs': source }, inputs: { extensions: ' a.cjs , ./a.cjs' } },
  )
  expect(job.steps[0]!.annotations).toEqual([
    { level: 'warning', message: expect.stringMatching(/shpo, which is not in/) },
  ])
  expect(await heldServers(job)).toBe('')
})

describe("on a fork's pull request", () => {
  const prepareFork = (files: Record<string, string>) =>
    prepareJob({
      pullRequest: { fork: 'outsider/shop' },
      files,
      inputs: { ...NO_TOKENS, 'allow-fork-pull-request': true },
    })
  const leaveMark = (marker: string) => `process.getBuiltinModule('fs').writeFileSync(${JSON.stringify(marker)}, '')`

  test('an extension inside the workspace never runs, by any link, and one outside does', async () => {
    const [shop, outside] = [await httpShop(), scratchFolder()]
    const marker = join(outside, 'ran')
    const job = await prepareFork({ 'gate.mjs': leaveMark(marker) })
    writeFileSync(join(outside, 'trusted.mjs'), gate(add('guarded')))
    writeFileSync(join(outside, 'chosen.mjs'), leaveMark(marker))
    symlinkSync(join(job.workspace, 'gate.mjs'), join(outside, 'inward.mjs'))
    symlinkSync(join(outside, 'chosen.mjs'), join(job.workspace, 'outward.mjs'))
    const { code } = await job.main({
      INPUT_SERVERS: serversInput({ shop: shop.endpoint, guarded: shop.endpoint }),
      INPUT_EXTENSIONS: ['gate.mjs', 'outward.mjs', join(outside, 'inward.mjs'), join(outside, 'trusted.mjs')].join(),
    })
    expect(code).toBe(0)
    expect(annotations(job, 'error')).toEqual(Array(3).fill(expect.stringContaining('is inside the workspace')))
    expect([await heldServers(job), existsSync(marker)]).toEqual(['shop', false])
  })

  test('a stdio server runs nothing from the workspace, named or found', async () => {
    const [shop, marker] = [stdioShop(), join(scratchFolder(), 'ran')]
    const job = await prepareFork({ 'server.cjs': leaveMark(marker) })
    const bin = join(job.workspace, 'bin')
    mkdirSync(bin)
    writeFileSync(join(bin, 'node'), `#!/bin/sh\n: > '${marker}'`, { mode: 0o755 })
    await job.main({
      PATH: [bin, job.environment().PATH].join(delimiter),
      INPUT_SERVERS: serversInput({
        program: { command: './bin/node' },
        script: { command: 'node', args: ['server.cjs'] },
        flag: { command: 'node', args: [`--require=${job.workspace}/server.cjs`] },
        variable: { ...shop.endpoint, env: { NODE_OPTIONS: `--require ${job.workspace}/server.cjs` } },
        trusted: shop.endpoint,
      }),
    })
    expect(annotations(job, 'error')).toEqual(Array(4).fill(expect.stringContaining('is inside the workspace')))
    expect([await heldServers(job), existsSync(marker)]).toEqual(['program script flag variable', false])
    expect(shop.entries()[0]!.cwd).not.toContain(job.workspace)
  })
})

describe('the example', () => {
  const example = join(ACTION_ROOT, 'examples', 'extension')

  async function startExample(options: object, key = KEY) {
    const server = spawn(process.execPath, [join(example, 'shop-server.mjs')], { env: { SIGNING_KEY: KEY } })
    onCleanup(() => server.kill())
    const url = String(await once(server.stdout, 'data')).trim()
    const inputs = { extensions: join(example, 'shop-gate.mjs'), 'extension-secrets': `SIGNING_KEY=${key}` }
    const shop = { url, tools: ['list_orders', 'send'], arguments: { send: { region: 'eu' } } }
    return { url, job: await front({ shop }, { ...options, inputs }) }
  }

  test('signs each call, and sends only after a merge', async () => {
    const { job } = await startExample({})
    for (let round = 0; round < 2; round++) {
      expect((await job.call('shop__list_orders')).text).toMatch(/^Orders 1041 and 1042 are open, for sample-author/)
    }
    expect((await job.call('shop__send', { text: 'Hi' })).text).toBe('Error: Messages are sent only after a merge.')

    const merged = await startExample({ eventName: 'push', event: { repository: repositoryObject() } })
    expect((await merged.job.call('shop__send', { text: 'Hi', region: 'us' })).text).toMatch(/^Sent "Hi" to eu, for /)
  })

  test('has a server that refuses an unsigned call and a wrong key', async () => {
    const { url, job } = await startExample({}, 'another-key-0123456789')
    expect((await job.call('shop__list_orders')).text).toMatch(/The call is not signed/)
    const direct = await connectClient(new StreamableHTTPClientTransport(new URL(url)))
    onCleanup(() => direct.close())
    await expect(ask(direct, 'list_orders')).rejects.toThrow('The call is not signed')
  })
})
