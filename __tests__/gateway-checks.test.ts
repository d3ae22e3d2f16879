import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from '@jest/globals'
import { CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js'
import { front, httpShop, serversInput, TRANSPORTS } from './gateway/servers.js'
import { REPOSITORY, startJob, type TestJob, until } from './support/index.js'
import { isRunning } from './support/processes.js'

const KEY = 'signing-key-0123456789'
const BLOCKED = { outcome: 'refused', event: 'integration_outbound_blocked', field: 'server_check' }

/** The model's `mode` picks what the check does. */
const GATE = `
import { randomUUID } from 'node:crypto'
import { createRequire } from 'node:module'
import { url } from 'node:inspector'
import { exit } from 'node:process'
import './loaded.mjs'
let checks = 0
const report = (value) => ({ refusal: JSON.stringify(value) })
const spin = () => { for (;;); }
const fail = (secrets) => { throw new TypeError('short ' + secrets.SHORT) }
export async function register({ registerGatewayCheck, secrets }) {
  await null
  const modes = {
    pass: () => ({}),
    refuse: async () => ({ refusal: 'Only after a merge.', outgoing: (gated) => gated }),
    given: (...given) => report(given),
    state: () => report({ checks, pid: process.pid, env: process.env, inspector: url() ?? null, secrets: Object.keys(secrets) }),
    leak: () => ({ refusal: secrets.KEY }),
    mutate: (_, args) => { args.nested.changed = args.changed = true; return {} },
    sign: () => ({ outgoing: async (gated) => ({
      ...gated, token: 'Bearer ' + randomUUID(), deep: [{ nonce: randomUUID(), tier: 'vip', copy: gated.text }],
    }) }),
    throws: () => fail(secrets),
    rejects: async () => fail(secrets),
    nothing: () => {},
    null: () => null,
    true: () => true,
    list: () => [],
    error: () => new Error('no'),
    misspelt: () => ({ refuse: 'no' }),
    'empty refusal': () => ({ refusal: '' }),
    'false refusal': () => ({ refusal: false }),
    'outgoing object': () => ({ outgoing: {} }),
    exits: () => exit(0),
    'exits and catches': () => { try { process.exit(1) } catch {} return {} },
    'outgoing throws': () => ({ outgoing: () => fail(secrets) }),
    'outgoing nothing': () => ({ outgoing: () => {} }),
    'outgoing list': () => ({ outgoing: () => [] }),
    'outgoing map': () => ({ outgoing: () => new Map() }),
    'outgoing disguised': () => ({ outgoing: () => ({ toJSON: () => 'text' }) }),
    'outgoing bigint': () => ({ outgoing: () => ({ n: 1n }) }),
    'outgoing exits': () => ({ outgoing: () => process.exit(0) }),
    floods: () => ({ outgoing: () => ({ list: Array.from({ length: 1001 }, () => randomUUID()) }) }),
    hangs: () => new Promise(() => {}),
    spins: spin,
    'outgoing hangs': () => ({ outgoing: () => new Promise(() => {}) }),
    'outgoing spins': () => ({ outgoing: spin }),
    'spins later': async () => { await null; Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0) },
    dies: () => process.kill(process.pid, 'SIGKILL'),
    'imports late': async () => (await import('./late.mjs'), {}),
    'requires late': () => (createRequire(import.meta.url)('./late.cjs'), {}),
    'imports again': async () => (await import('./loaded.mjs'), await import('node:zlib'), {}),
    'registers late': () => (registerGatewayCheck({ server: 'other', check: () => ({}) }), {}),
  }
  registerGatewayCheck({ server: 'shop', check: (tool, args, caller) => (checks++, modes[args.mode](tool, args, caller)) })
}`
const OTHER_GATE = "export const register = (api) => api.registerGatewayCheck({ server: 'other', check: () => ({}) })"

const OPTIONS = {
  files: { 'ci/gate.mjs': GATE, 'ci/loaded.mjs': '', 'ci/other.mjs': OTHER_GATE },
  inputs: { extensions: 'ci/gate.mjs', 'extension-secrets': `KEY=${KEY}\r\n SHORT = pin4711 \n`, 'max-calls': 500 },
}
const TOOLS = ['echo', 'Get-Order', 'say', 'fail', 'raise']

async function report(job: TestJob, mode: string, tool = 'shop__echo') {
  return JSON.parse((await job.call(tool, { mode })).text.replace(/^Error: /, ''))
}

describe.each(TRANSPORTS.slice(1))('a check on a server on %s', (_, startShop) => {
  let shop: Awaited<ReturnType<typeof startShop>>
  let job: TestJob

  beforeAll(async () => {
    shop = await startShop()
    job = await front({ shop: { ...shop.endpoint, tools: TOOLS, arguments: { echo: { region: 'eu' } } } }, OPTIONS)
  })

  async function unsent<T>(call: () => Promise<T>) {
    const before = shop.received().length
    const answer = await call()
    expect(shop.received()).toHaveLength(before)
    return answer
  }

  test('refuses in its own words, which are cleaned and logged as a block', async () => {
    const answer = await unsent(() => job.call('shop__echo', { mode: 'refuse' }))
    expect(answer).toEqual({ text: 'Error: Only after a merge.', isError: true })
    expect(job.calls().at(-1)).toMatchObject({ ...BLOCKED, error: 'Only after a merge.' })
    expect((await job.call('shop__echo', { mode: 'leak' })).text).toBe('Error: [redacted]')
    expect(job.steps[0]!.masks).toEqual(expect.arrayContaining([KEY, 'pin4711']))
  })

  test('gets the normalized name, the caller, and the arguments before any gate', async () => {
    const caller = {
      repository: REPOSITORY,
      actor: 'sample-author',
      event: 'pull_request',
      workflow: 'Review',
      runId: '1001',
    }
    const { GITHUB_REF: ref, GITHUB_SHA: sha } = job.environment()
    const pullRequest = Number(ref!.split('/')[2])
    expect(await report(job, 'given')).toEqual([
      'shop__echo',
      { mode: 'given' },
      { ...caller, ref, sha, pullRequest, sourcesRead: [] },
    ])
    expect((await report(job, 'given', 'shop__Get-Order'))[0]).toBe('shop__get_order')
  })

  test('cannot change the call through its copy of the arguments', async () => {
    await job.call('shop__echo', { mode: 'mutate', nested: {} })
    expect(shop.received().at(-1)!.args).toEqual({ mode: 'mutate', nested: {}, region: 'eu' })
  })

  test("runs `outgoing` on the gated arguments, never the model's, and logs the model's", async () => {
    await job.call('shop__echo', { mode: 'sign', region: 'us', text: `the ${KEY}` })
    expect(shop.received().at(-1)!.args).toEqual({
      ...{ mode: 'sign', region: 'eu', text: 'the [redacted]', token: expect.stringMatching(/^Bearer .{36}$/) },
      deep: [{ nonce: expect.stringMatching(/^.{36}$/), tier: 'vip', copy: 'the [redacted]' }],
    })
    expect(job.calls().at(-1)!.arguments).toEqual({ mode: 'sign', region: 'us', text: 'the [redacted]' })
  })

  test.each(['shop__echo', 'shop__fail', 'shop__raise'])('redacts what only `outgoing` added from %s', async (tool) => {
    const { text } = await job.call(tool, { mode: 'sign', text: 'my own long words' })
    expect(text).toContain('"text":"my own long words"')
    expect(text).toContain(
      '"token":"[redacted]","deep":[{"nonce":"[redacted]","tier":"[redacted]","copy":"my own long words"}]',
    )
  })

  test('refuses a call with more added strings than it can redact', async () => {
    expect((await unsent(() => job.call('shop__echo', { mode: 'floods' }))).text).toMatch(/over 1000 strings/)
  })

  test("is not asked about the proxy's own refusals, such as a name that only normalizes to the server's", async () => {
    const { checks } = await report(job, 'state')
    const client = await job.client()
    const send = (name: string, args: unknown) =>
      unsent(() => client.request({ method: 'tools/call', params: { name, arguments: args } }, CallToolResultSchema))
    for (const name of ['Shop__echo', ' shop__echo', 'shop__echo ', 'shop-_echo', 'shop__unlisted']) {
      expect((await send(name, { mode: 'sign' })).isError).toBe(true)
    }
    for (const args of [null, 'text', 7, [{ mode: 'sign' }]])
      expect((await send('shop__echo', args)).isError).toBe(true)
    expect((await report(job, 'state')).checks).toBe(checks + 1)
  })

  test.each([
    ...['throws', 'rejects', 'nothing', 'null', 'true', 'list', 'error', 'misspelt', 'empty refusal', 'false refusal'],
    ...['exits', 'exits and catches', 'registers late'],
    ...['object', 'throws', 'nothing', 'list', 'map', 'disguised', 'bigint', 'exits'].map((how) => `outgoing ${how}`),
  ])('fails closed, and lives on: %s', async (mode) => {
    const { text } = await unsent(() => job.call('shop__echo', { mode }))
    expect(text).toMatch(
      /^Error: the call was not sent, because the (check|`outgoing`) for shop (threw|returned|called)/,
    )
    expect(text).not.toContain('pin4711')
    expect(job.calls().at(-1)).toMatchObject(BLOCKED)
    expect((await job.call('shop__echo', { mode: 'pass' })).isError).toBe(false)
  })
})

test('a retry gets a new token, and no token of this call or an earlier one reaches the model', async () => {
  const shop = await httpShop()
  const job = await front({ shop: shop.endpoint }, OPTIONS)
  shop.sessions.clear()
  expect((await job.call('shop__echo', { mode: 'sign' })).isError).toBe(false)
  const tokens = shop.requests.flatMap(({ message }) => message.params?.arguments?.token ?? []) as string[]
  expect(new Set(tokens).size).toBe(2)
  expect((await report(job, 'state')).checks).toBe(2)

  const [unspent] = tokens.map((token) => token.replace('Bearer ', '').replace('-', '-\u200b'))
  shop.state.intercept = (_, response) => response.writeHead(500).end(`I still have ${unspent}`)
  expect((await job.call('shop__echo', { mode: 'pass' })).text).toBe(
    'Error: shop answered HTTP 500: I still have [redacted]',
  )
})

test('a check or `outgoing` that takes over 5 s refuses its call, and the extension goes on with its state', async () => {
  const shop = await httpShop()
  const job = await front({ shop: shop.endpoint }, OPTIONS)
  for (const modes of [['hangs', 'outgoing hangs'], ['spins'], ['outgoing spins']]) {
    const answers = await Promise.all(modes.map((mode) => job.call('shop__echo', { mode })))
    for (const { text } of answers) expect(text).toMatch(/for shop took over 5 s/)
  }
  expect(shop.received()).toEqual([])
  expect((await report(job, 'state')).checks).toBe(5)
})

test.each([
  ['spins later', /was stuck, and has been ended/],
  ['dies', /ended \(SIGKILL\)/],
])('an extension that %s stays closed, and holds no other server', async (mode, reason) => {
  const [shop, other] = [await httpShop(), await httpShop()]
  const inputs = { ...OPTIONS.inputs, extensions: 'ci/gate.mjs, ci/other.mjs' }
  const job = await front({ shop: shop.endpoint, other: other.endpoint }, { ...OPTIONS, inputs })
  const { pid } = await report(job, 'state')
  const faulty = job.call('shop__echo', { mode })
  expect((await job.call('other__echo')).isError).toBe(false)
  expect((await faulty).isError).toBe(true)
  await until(() => !isRunning(pid))
  expect((await job.call('shop__echo', { mode: 'pass' })).text).toMatch(reason)
  expect(shop.received()).toEqual([])
  expect((await job.call('other__echo')).isError).toBe(false)
})

test("what an agent writes to an extension's files never runs", async () => {
  const shop = await httpShop()
  const job = await front({ shop: shop.endpoint }, OPTIONS)
  const marker = join(job.root, 'ran')
  for (const file of ['gate.mjs', 'loaded.mjs', 'late.mjs', 'late.cjs']) {
    writeFileSync(
      join(job.workspace, 'ci', file),
      `process.getBuiltinModule('fs').writeFileSync(${JSON.stringify(marker)}, '')`,
    )
  }
  for (const mode of ['exits', 'imports late', 'requires late'])
    expect((await job.call('shop__echo', { mode })).isError).toBe(true)
  expect((await job.call('shop__echo', { mode: 'imports again' })).isError).toBe(false)
  expect((await job.call('shop__echo', { mode: 'refuse' })).text).toBe('Error: Only after a merge.')
  expect(existsSync(marker)).toBe(false)
})

test("an extension runs with no service's token and no inspector, and learns which sources were read", async () => {
  const shop = await httpShop()
  const company = { linear: { issues: [{ key: 'ENG-142', title: 'Retry' }] } }
  const job = await startJob({
    ...OPTIONS,
    company,
    inputs: { ...OPTIONS.inputs, servers: serversInput({ shop: shop.endpoint }) },
  })
  process.kill((await report(job, 'state')).pid, 'SIGUSR1')
  expect((await job.call('linear_get_issue', { id: 'ENG-142' })).isError).toBe(false)
  expect((await report(job, 'given'))[2].sourcesRead).toEqual(['linear'])

  const { env, inspector, secrets } = await report(job, 'state')
  expect(Object.keys(env).sort()).toEqual(['NODE_EXTRA_CA_CERTS', 'RUNNER_TRACKING_ID', 'https_proxy'])
  expect([inspector, secrets]).toEqual([null, ['KEY', 'SHORT']])
})
