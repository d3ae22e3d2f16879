import { beforeAll, describe, expect, test } from '@jest/globals'
import { front, httpShop, printed, stdioShop, TRANSPORTS } from './gateway/servers.js'
import { ask, startJob, type TestJob, until } from './support/index.js'
import { childrenOf, isRunning } from './support/processes.js'

const SECRET = 'shop-secret-0123456789'

describe.each(TRANSPORTS)('a server on %s', (_, startShop) => {
  let shop: Awaited<ReturnType<typeof startShop>>
  let job: TestJob
  const tools = ['echo', 'Get-Order', 'say', 'raw', 'fail', 'raise', 'lines', 'huge']

  beforeAll(async () => {
    shop = await startShop()
    const secret =
      'url' in shop.endpoint ? { headers: { Authorization: `Bearer ${SECRET}` } } : { env: { KEY: SECRET } }
    job = await front(
      { shop: { ...shop.endpoint, ...secret, tools, arguments: { echo: { region: 'eu', limit: 5 } } } },
      { inputs: { 'max-calls': 200, 'max-response-bytes': 1000 } },
    )
  })

  test('offers the listed tools to an agent, without hints or fixed arguments', async () => {
    const client = await job.connect()
    const listed = (await client.listTools()).tools
    expect(listed.map(({ name }) => name)).toEqual(tools.map((name) => `shop__${name}`))
    expect(listed[0]).toEqual({
      name: 'shop__echo',
      description: 'The echo tool.',
      inputSchema: { type: 'object', properties: { text: { type: 'string' }, page: expect.any(Object) } },
    })
    expect(await ask(client, 'shop__Get-Order')).toEqual({ text: 'order 7', isError: false })
    expect(job.outputs.tools).toBe(listed.map(({ name }) => name).join(','))
    expect(job.steps[0]!.annotations).toEqual([])
  })

  test.each(['shop__unlisted', 'Shop__echo', ' shop__echo', 'shop__get_order', 'echo'])('refuses %j', async (name) => {
    const before = shop.received().length
    expect((await job.call(name)).text).toMatch(/^Error: there is no tool named/)
    expect(shop.received()).toHaveLength(before)
  })

  test("sets `arguments` over every spelling of the model's, scrubs secrets, and logs the model's own", async () => {
    const { text } = await job.call('shop__echo', { text: `key ${SECRET}`, region: 'us', REGION: 'us', page: '1' })
    expect(text).toMatch(/^incomplete: an argument held a value that this job keeps secret/m)
    expect(shop.received().at(-1)!.args).toEqual({ text: 'key [redacted]', region: 'eu', limit: 5 })
    expect(job.calls().at(-1)!.arguments).toEqual({ text: 'key [redacted]', region: 'us', REGION: 'us', page: '1' })
  })

  test('masks its secret, and cleans it and hidden characters from a result', async () => {
    const { text } = await job.call('shop__say', { text: `a ${SECRET.slice(0, 9)}\u200b${SECRET.slice(9)} \u202eb` })
    expect(text).toBe('a [redacted] b')
    expect(job.steps[0]!.masks).toContain(SECRET)
    expect(printed(job) + JSON.stringify([job.log(), job.outputs, job.state])).not.toContain(SECRET)
  })

  test('pages a long result from one send, beside a `page` of its own', async () => {
    const before = shop.received().length
    const args = { count: 80, page: 3 }
    expect((await job.call('shop__lines', args)).text).toMatch(/^line 0 of page 3\n[^]*with result_page=2$/)
    expect((await job.call('shop__lines', { ...args, result_page: 2 })).text).toMatch(/line 79 of page 3$/)
    expect((await job.call('shop__lines', { count: 81, result_page: 2 })).text).toMatch(/none was sent/)
    expect(shop.received().slice(before)).toEqual([{ name: 'lines', args }])
  })

  test.each(['shop__fail', 'shop__raise'])(
    'gives the model the error of %s, but keeps it out of the log',
    async (name) => {
      const { text, isError } = await job.call(name)
      expect([text, isError]).toEqual([expect.stringMatching(/^Error: shop answered with an error: .*no luck/), true])
      expect(job.calls().at(-1)).toMatchObject({ outcome: 'error', error: 'shop answered with an error.' })
    },
  )

  test('passes on text, and a note for the rest', async () => {
    const content = [
      { type: 'text', text: 'hello' },
      { type: 'image', data: 'AAAA', mimeType: 'image/png' },
      { type: 'resource', resource: { uri: 'file:///a', text: 'embedded' } },
      { type: 'resource_link', uri: 'file:///b', name: 'b' },
    ]
    expect((await job.call('shop__raw', { result: { content } })).text).toBe(
      'hello\n\n[image (image/png) left out]\n\nembedded\n\nLink: b file:///b\n' +
        'incomplete: 1 part of the result left out: only text is passed on',
    )
    const structured = { name: 'shop__raw', arguments: { result: { content: [], structuredContent: { total: 3 } } } }
    expect(await (await job.client()).callTool(structured)).toEqual({
      content: [{ type: 'text', text: '{"total":3}' }],
    })
  })

  test.each([
    [['Found 2'], { chats: [1, 2] }, 'Found 2\n\n{"chats":[1,2]}'],
    [['{ "b": 2, "a": 1 }'], { a: 1, b: 2 }, '{ "b": 2, "a": 1 }'],
    [['plain'], { result: 'plain' }, 'plain'],
    [['{"n":1}', '{"n":2}'], { result: [{ n: 1 }, { n: 2 }] }, '{"n":1}\n\n{"n":2}'],
    [
      [String.raw`{"a":"x\udb40\udc41\u200b\u671f\u003c\/\\u003c\u0022"}`],
      undefined,
      String.raw`{"a":"x期</\\u003c\""}`,
    ],
    [[String.raw`const a = "\u200b"`], undefined, String.raw`const a = "\u200b"`],
  ])('gives %j with the structured %j once, and clean', async (texts, structuredContent, expected) => {
    const content = texts.map((text) => ({ type: 'text', text }))
    expect((await job.call('shop__raw', { result: { content, structuredContent } })).text).toBe(expected)
  })

  test('refuses a reply over 8 MiB, and goes on', async () => {
    expect((await job.call('shop__huge')).text).toBe('Error: shop sent a reply over the limit of 8 MiB.')
    expect((await job.call('shop__Get-Order')).text).toBe('order 7')
  })

  test('keeps parallel calls apart', async () => {
    const words = Array.from({ length: 20 }, (_, n) => `word ${n}`)
    const answers = await Promise.all(words.map((text) => job.call('shop__say', { text })))
    expect(answers.map(({ text }) => text)).toEqual(words)
  })
})

test.each(TRANSPORTS)('`finish` cancels a running call on %s', async (_, startShop) => {
  const shop = await startShop()
  const job = await front({ shop: { ...shop.endpoint, tools: ['hang'] } })
  const call = job.call('shop__hang')
  await until(() => shop.received().length > 0)
  await job.run('context-proxy finish')
  expect((await call).text).toMatch(/the job ended while this call was running/)
  expect(await until(() => shop.entries().find(({ cancelled }) => cancelled))).toEqual({ cancelled: 'hang' })
})

test("a server's own budget is apart from the job's", async () => {
  const [own, shared] = [await httpShop(), await httpShop()]
  const job = await front(
    { own: { ...own.endpoint, 'max-calls': 3 }, shared: shared.endpoint },
    { inputs: { 'max-calls': 1 } },
  )
  for (let round = 0; round < 4; round++) await Promise.all([job.call('own__echo'), job.call('shared__echo')])
  expect([own.received().length, shared.received().length]).toEqual([3, 1])
  expect((await job.call('own__echo')).text).toMatch(/budget of 3 calls to own is used up/)
  expect(job.outputs.prompt).toContain('1 call and 3 more calls to own')
})

describe('a stdio server', () => {
  test('gets its own variables and PATH, and no other', async () => {
    const shop = stdioShop()
    const job = await front({ shop: { ...shop.endpoint, env: { KEY: SECRET, MODE: 'test' }, tools: ['environment'] } })
    const env = JSON.parse((await job.call('shop__environment')).text)
    expect(env).toEqual({ KEY: '[redacted]', MODE: 'test', PATH: expect.any(String) })
    expect(shop.entries()[0]!.cwd).toBe(job.workspace)
  })

  test('is not started again once it has died', async () => {
    const shop = stdioShop()
    const job = await front({ shop: { ...shop.endpoint, tools: ['die', 'echo'] } })
    expect((await job.call('shop__die')).text).toBe('Error: shop ended (exit code 3), so the call may have run.')
    expect((await job.call('shop__echo')).text).toMatch(/ended \(exit code 3\) earlier, and is never started again/)
    expect(shop.entries().filter(({ pids }) => pids)).toHaveLength(1)
  })

  test.each(['post', 'SIGKILL'])('ends with the proxy, as do its children and the extensions, on %s', async (how) => {
    const shop = stdioShop('stubborn')
    const files = { 'gate.mjs': 'export function register() { setInterval(() => {}, 1000) }' }
    const job = await front({ shop: shop.endpoint }, { files, inputs: { extensions: 'gate.mjs' } })
    const { pids = [], proxyPid } = shop.entries()[0]!
    const children = childrenOf(proxyPid!)
    const all = [...new Set([...pids, ...children])]
    // The server, its child, the extension, and a watcher for the first and the last.
    expect(all.filter(isRunning)).toHaveLength(5)
    if (how === 'post') expect((await job.post()).code).toBe(0)
    else process.kill(proxyPid!, 'SIGKILL')
    await until(() => !all.some(isRunning))
  })
})

test('without servers, the proxy starts no child', async () => {
  const job = await startJob()
  const pid = Number(/"pid":(\d+)/.exec(Object.values(job.state).join())![1])
  expect(isRunning(pid)).toBe(true)
  expect(childrenOf(pid)).toEqual([])
})
