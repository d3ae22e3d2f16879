import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { beforeAll, describe, expect, test } from '@jest/globals'
import { CallPath } from '../src/server/call-path.js'
import { ask, parseLog, startJob, type TestJob } from './support/index.js'

const long = Array.from({ length: 300 }, (_, line) => `Line ${line}: 期限は６月２日 👩‍💻`).join('\n')
const company = {
  linear: {
    issues: [
      { key: 'ENG-1', title: 'Short' },
      { key: 'ENG-2', title: 'Long', description: long },
    ],
  },
}
const start = (inputs = {}) => startJob({ company, inputs: { enable: 'linear', ...inputs } })
const bytes = ({ text }) => Buffer.byteLength(text)

function post(job: TestJob, body: unknown, { path = '/mcp', method = 'POST', headers = {} } = {}) {
  const usual = {
    authorization: `Bearer ${job.outputs.bearer}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  }
  return new Promise((resolve, reject) => {
    request(new URL(path, job.outputs.url), { method, headers: { ...usual, ...headers } }, async (response) =>
      resolve({ status: response.statusCode, body: await text(response) }),
    )
      .on('error', reject)
      .end(
        method === 'POST'
          ? typeof body === 'string'
            ? body
            : JSON.stringify({ jsonrpc: '2.0', id: 1, ...body })
          : undefined,
      )
  })
}

describe('over HTTP', () => {
  let job: TestJob
  beforeAll(async () => {
    job = await start()
  })

  test.each([
    [{}, 200],
    [{ headers: { origin: 'http://localhost:3000' } }, 200],
    [{ headers: { authorization: '' } }, 403],
    [{ headers: { authorization: 'Bearer wrong' } }, 403],
    [{ headers: { host: 'rebound.example' } }, 403],
    [{ headers: { host: 'localhost.rebound.example' } }, 403],
    [{ headers: { origin: 'https://page.example' } }, 403],
    [{ headers: { origin: 'null' } }, 403],
    [{ path: '/stop' }, 403],
    [{ path: '/finish', headers: { authorization: '' } }, 403],
    [{ path: '/.well-known/oauth-protected-resource', method: 'GET' }, 404],
    [{ method: 'GET' }, 405],
    [{ method: 'DELETE' }, 405],
  ])('%j gives %d', async (options, status) => {
    expect((await post(job, { method: 'ping' }, options)).status).toBe(status)
  })

  test('it listens on 127.0.0.1', () => expect(new URL(job.outputs.url).hostname).toBe('127.0.0.1'))

  test('what it does not offer is "method not found", never an HTTP failure', async () => {
    const { status, body } = await post(job, { method: 'resources/list' })
    expect([status, JSON.parse(body).error.code]).toEqual([200, -32601])
  })

  test.each([
    ['linear_get_issue', 'ENG-1', 'JSON object'],
    ['linear_get_issue', ['ENG-1'], 'JSON object'],
    ['linear_get_issue', { id: { key: 'ENG-1' } }, '`id` is required'],
    ['linear_get_issue', { id: '  ' }, '`id` is required'],
    ['linear_get_issue', { id: 'ENG-1', page: 'start' }, '`page` must be'],
    ['linear_get_issue', { id: 'ENG-1', page: 2 }, 'has 1 page'],
    ['linear_search', { query: 'x'.repeat(100_000) }, 'Shorten it'],
    ['slack_search', { query: 'x' }, 'no tool named'],
    [7, {}, 'no tool named'],
  ])('a bad call (%#) is refused with its cause, counted and logged', async (name, args, cause) => {
    const logged = job.calls().length
    const { result } = JSON.parse((await post(job, { method: 'tools/call', params: { name, arguments: args } })).body)
    expect(result).toEqual({
      isError: true,
      content: [{ type: 'text', text: expect.stringMatching(new RegExp(`^Error: .*${cause}`)) }],
    })
    expect(job.calls().slice(logged)).toMatchObject([{ outcome: 'refused' }])
    expect(JSON.stringify(job.calls().at(-1)).length).toBeLessThan(6000)
  })

  test('a long value does not push the other arguments out of the log', async () => {
    await job.call('linear_get_issue', { padding: 'x'.repeat(9000), id: 'ENG-1' })
    expect(job.calls().at(-1).arguments).toEqual({ padding: expect.stringMatching(/^x{253}…$/), id: 'ENG-1' })
  })

  test('arguments nested 50,000 deep are refused and logged', async () => {
    const nested = `${'['.repeat(50_000)}${']'.repeat(50_000)}`
    const { body } = await post(
      job,
      `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"linear_search","arguments":{"query":${nested}}}}`,
    )
    expect(body).toContain('nested')
    expect(job.calls().at(-1).arguments).toBe('[nested too deeply]')
  })

  test.each([{ page: '1' }, { page: '0' }, { page: null }, { page: ' ' }, { wait_for_previous: true }])(
    '%j is taken',
    async (extra) => {
      expect((await job.call('linear_get_issue', { id: 'ENG-1', ...extra })).isError).toBe(false)
    },
  )
})

test('the nine tool definitions are flat, read-only and under 5,000 bytes together', async () => {
  const { tools } = await (await (await startJob({ company })).client()).listTools()
  expect(tools).toHaveLength(9)
  expect(Buffer.byteLength(JSON.stringify(tools))).toBeLessThan(5000)
  expect(JSON.stringify(tools)).not.toMatch(/anyOf|oneOf|\$ref|outputSchema/)
  for (const tool of tools)
    expect(tool).toMatchObject({ annotations: { readOnlyHint: true }, inputSchema: { properties: { page: {} } } })
})

describe('budgets', () => {
  test('max-calls holds exactly across connections and concurrent calls', async () => {
    const job = await start({ 'max-calls': 7 })
    const clients = await Promise.all([job.connect(), job.connectHttp(), job.connectHttp()])
    const answers = await Promise.all(
      Array.from({ length: 30 }, (_, at) => ask(clients[at % 3], 'linear_get_issue', { id: 'ENG-1' })),
    )
    expect(answers.filter(({ isError }) => !isError)).toHaveLength(7)
    for (const { text } of answers.filter(({ isError }) => isError))
      expect(text).toMatch(/^Error: .*Finish with what you have/)
    expect(job.calls()).toHaveLength(30)
  })

  test('failed calls count, and results say how many are left from ten on', async () => {
    const job = await start({ 'max-calls': 12 })
    expect((await job.call('linear_get_issue', { id: 'ENG-1' })).text).not.toContain('left')
    expect((await job.call('linear_get_issue', { id: 'ENG-404' })).text).toMatch(/^Error[^]*\n10 calls left\.$/)
    expect((await job.call('linear_get_issue', { id: 'ENG-1' })).text).toMatch(/\n9 calls left\.$/)
  })

  test('max-total-bytes holds exactly under concurrent calls', async () => {
    const job = await start({ 'max-total-bytes': 3500, 'max-response-bytes': 1000 })
    const answers = await Promise.all(Array.from({ length: 12 }, () => job.call('linear_get_issue', { id: 'ENG-2' })))
    const given = answers.filter(({ isError }) => !isError)
    expect(given).toHaveLength(3)
    expect(given.map(bytes).reduce((a, b) => a + b)).toBeLessThanOrEqual(3500)
    expect((await job.call('linear_get_issue', { id: 'ENG-1' })).text).toContain('Finish with what you have')
  })

  test('after 1,000 refusals for budget, later ones are only counted', async () => {
    const job = await start({ 'max-calls': 1 })
    const batch = Array.from({ length: 50 }, (_, id) => ({
      jsonrpc: '2.0',
      id,
      method: 'tools/call',
      params: { name: 'x' },
    }))
    for (let round = 0; round < 24; round++) await post(job, JSON.stringify(batch))
    await job.run('context-proxy finish')
    expect(job.calls()).toHaveLength(1001)
    expect(job.log().at(-1).totals).toMatchObject({ calls: 1, over_budget: 1199 })
    await job.post()
    expect(parseLog(job.services.artifacts[0].files['calls.jsonl'])).toEqual(job.log())
  })
})

test('every line of a long item is reached by page, within the size limit and with one request', async () => {
  const job = await start({ 'max-response-bytes': 700, 'max-calls': 100 })
  const [pages] = await Promise.all([
    job.pages('linear_get_issue', { id: 'ENG-2' }),
    job.call('linear_get_issue', { id: 'eng-2' }),
  ])
  expect(pages.length).toBeGreaterThan(15)
  expect(Math.max(...pages.map((text) => bytes({ text })))).toBeLessThanOrEqual(700)
  expect(pages.map((page) => page.replace(/\nMore: call again with page=\d+$/, '')).join('\n')).toContain(long)
  expect(job.requests('linear', 'Issue')).toHaveLength(1)
})

test('a malformed reply is a tool error, and the proxy keeps serving', async () => {
  const job = await start()
  const mend = job.services.intercept(
    ({ operation }) => operation === 'Issue' && { status: 200, body: { data: { issue: { title: 7 } } } },
  )
  expect(await job.call('linear_get_issue', { id: 'ENG-1' })).toEqual({
    isError: true,
    text: 'Error: Linear sent a malformed reply (wrong shape).',
  })
  mend()
  expect((await job.call('linear_get_issue', { id: 'ENG-1' })).isError).toBe(false)
})

test('any other exception shows only its type', async () => {
  const logged = []
  const tool = {
    definition: { name: 'broken' },
    pageArgument: 'page',
    run: () => Promise.reject(new RangeError('company text')),
  }
  const limits = { max_calls: 40, max_response_bytes: 1000, max_total_bytes: 1000 }
  const calls = new CallPath({
    tools: [tool],
    limits,
    clean: String,
    recorder: { call: (_, line) => logged.push(line) },
    sourcesRead: new Set(),
  })
  expect((await calls.call('broken', {})).content[0].text).toBe('Error: the proxy met an unexpected RangeError.')
  expect(JSON.stringify(logged)).not.toContain('company text')
})

describe('the relay', () => {
  test('shows a dead proxy as a dead server', async () => {
    const job = await start()
    const client = await job.connect()
    const closed = new Promise((resolve) => (client.onclose = () => resolve(true)))
    // Or the relay may still be sending the client's `initialized`, and die of that.
    await client.ping()
    process.kill(Number(job.state.pid), 'SIGKILL')
    await expect(client.listTools()).rejects.toThrow('not running')
    expect(await closed).toBe(true)
    await expect(job.connect()).rejects.toThrow('not running')
  })

  test('gives up on a frozen proxy, which post then ends', async () => {
    const job = await start()
    process.kill(Number(job.state.pid), 'SIGSTOP')
    const [post] = await Promise.all([job.post(), expect(job.connect()).rejects.toThrow('not running')])
    expect(post.code).toBe(1)
  })
})
