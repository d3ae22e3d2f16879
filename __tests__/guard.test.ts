import { afterAll, beforeAll, describe, expect, test } from '@jest/globals'
import fc from 'fast-check'
import { createGuard } from '../src/egress/guard.js'
import { allowedRoute, GuardRefusal, isSingleQuery } from '../src/egress/rules.js'
import { SOURCES } from '../src/sources/index.js'
import { QUERIES } from '../src/sources/linear/queries.js'
import { LINEAR } from '../src/sources/linear/service.js'
import { type Services, startJob, testServices } from './support/index.js'

const ID = '0123456789abcdef0123456789abcdef'
const NOTION = 'https://api.notion.com/v1'
const SLACK = 'https://slack.com/api'
const GRAPHQL = 'https://api.linear.app/graphql'
const valid = { query: QUERIES.workspace }

const notion = (method, path, body?) => ['notion', method, `${NOTION}/${path}`, body]
const slack = (method, body = {}) => ['slack', 'POST', `${SLACK}/${method}`, body]
const graphql = (query) => ['linear', 'POST', GRAPHQL, { query }]

const REFUSED = [
  notion('POST', 'pages', { parent: {} }),
  notion('PATCH', `pages/${ID}`, { in_trash: true }),
  notion('PATCH', `pages/${ID}/markdown`),
  notion('POST', `pages/${ID}/markdown`),
  notion('POST', `pages/${ID}/move`),
  notion('DELETE', `blocks/${ID}`),
  notion('PATCH', `blocks/${ID}/children`),
  notion('POST', 'comments', { rich_text: [] }),
  notion('POST', 'comments'),
  notion('POST', 'databases'),
  notion('PATCH', `data_sources/${ID}`),
  notion('POST', 'file_uploads'),
  notion('POST', 'oauth/revoke'),
  notion('GET', 'users'),
  notion('get', 'users/me'),
  notion('GET', 'search'),
  notion('GET', 'users/me', { anything: 1 }),
  notion('POST', 'search', { query: 'x', parent: {} }),
  notion('GET', `pages/${ID}?filter_properties=title`),
  notion('GET', `comments?block_id=${ID}&_method=POST`),
  notion('GET', `comments?block_id=${ID}&block_id=${ID}`),
  notion('GET', `pages/${ID}/../../users`),
  notion('GET', 'users/x/../me'),
  notion('GET', `pages/${ID}/%2e%2e/${ID}`),
  notion('GET', `pages/${ID}%2fmarkdown`),
  notion('GET', 'users\\me'),
  notion('GET', '/users/me'),
  notion('GET', 'users/me/'),
  notion('GET', 'users/me#fragment'),
  notion('GET', 'users/me\n'),
  notion('GET', 'users/me HTTP/1.1\r\nX: y'),
  slack('chat.postMessage', { channel: 'C1', text: 'hi' }),
  slack('search.messages', { query: 'x' }),
  slack('chat.delete'),
  slack('conversations.join', { channel: 'C1' }),
  slack('auth.revoke'),
  slack('files.list'),
  slack('users.list'),
  slack('conversations.list'),
  slack('authXtest'),
  slack('auth.test/../chat.postMessage'),
  slack('auth.test?token=other'),
  slack('conversations.history', { channel: 'C1', token: 'other' }),
  ['slack', 'GET', `${SLACK}/auth.test`],
  ['slack', 'POST', 'http://slack.com/api/auth.test'],
  ['slack', 'POST', 'wss://slack.com/api/auth.test'],
  ['slack', 'POST', '//slack.com/api/auth.test'],
  ['slack', 'POST', 'https://slack.com:8443/api/auth.test'],
  ['slack', 'POST', 'https://slack.com:443/api/auth.test'],
  ['slack', 'POST', 'https://user:pass@slack.com/api/auth.test'],
  ['slack', 'POST', 'https://slack.com@other.example/api/auth.test'],
  ['slack', 'POST', 'https://slack.com.other.example/api/auth.test'],
  ['slack', 'POST', 'https://files.slack.com/api/auth.test'],
  ['slack', 'POST', 'https://slack.com./api/auth.test'],
  ['slack', 'POST', 'https://slock.com/api/auth.test'],
  ['slack', 'GET', `${NOTION}/users/me`],
  ['notion', 'POST', GRAPHQL, valid],
  ['linear', 'POST', `${SLACK}/auth.test`],
  ['github', 'GET', 'https://api.github.com/user'],
  ['linear', 'POST', 'https://uploads.linear.app/graphql', valid],
  ['linear', 'POST', 'https://api.linear.app/oauth/revoke', valid],
  ['linear', 'GET', GRAPHQL, valid],
  ['linear', 'POST', `${GRAPHQL}?query=mutation`, valid],
  ['linear', 'POST', GRAPHQL],
  ['linear', 'POST', GRAPHQL, { ...valid, operationName: 'Other' }],
  ['linear', 'POST', GRAPHQL, [valid, valid]],
  graphql('mutation Remove { issueDelete(id: "1") { success } }'),
  graphql('subscription Watch { issueUpdated { id } }'),
  graphql(`
    ${QUERIES.workspace}
    mutation Remove {
      issueDelete(id: "1") {
        success
      }
    }
  `),
  graphql('{ viewer { id } }'),
  graphql('query { viewer { id } }'),
  graphql('query Mine { viewer { email } }'),
  graphql(`
    ${QUERIES.workspace}
  `),
  graphql([QUERIES.workspace]),
]

describe('the guard', () => {
  let services: Services
  let send
  const environment = { ...process.env }

  beforeAll(async () => {
    services = await testServices({ company: {} })
    Object.assign(process.env, { https_proxy: services.origin, http_proxy: services.origin, no_proxy: '' })
    send = createGuard(
      SOURCES.map(({ service }) => service),
      services.tokens,
    )
  })
  afterAll(() => {
    process.env = environment
  })

  test('has a table of at least 50 refused requests', () => expect(REFUSED.length).toBeGreaterThanOrEqual(50))

  test.each(REFUSED.map(([source, method, url, body]) => ({ source, method, url, body })))(
    'refuses $source $method $url $body and sends nothing',
    async ({ source, ...request }) => {
      await expect(send(source, request, 5000)).rejects.toBeInstanceOf(GuardRefusal)
      expect([...services.tunnels, ...services.refused, ...services.requests]).toEqual([])
    },
  )

  test('opens a connection for an allowed request, so the silence above is the guard', async () => {
    // This process does not trust the stand-in's certificate, so the request ends at the handshake.
    await expect(send('slack', { method: 'POST', url: `${SLACK}/auth.test` }, 5000)).rejects.toThrow(
      'could not be reached',
    )
    expect(services.tunnels).toContain('slack.com:443')
    expect(services.requests).toEqual([])
  })
})

test.each([
  'mutation Remove { a }',
  'subscription Watch { a }',
  '{ a }',
  'query { a }',
  'query One { a } mutation Two { b }',
  'query One { a } query Two { b }',
  'query One { a(x: "{") } mutation Two { b(x: "}") }',
  'query One { a # {\n} mutation Two { b # }\n}',
])('refuses %j even if it were listed as a constant', (query) => {
  const service = { ...LINEAR, routes: [{ ...LINEAR.routes[0], documents: [query] }] }
  expect(() => allowedRoute(service, { method: 'POST', url: GRAPHQL, body: { query } })).toThrow(GuardRefusal)
})

test('every Linear document is a single query', () => {
  expect(Object.values(QUERIES).filter((query) => !isSingleQuery(query))).toEqual([])
})

test('no text in the place of an id leads to another route', () => {
  const notionService = SOURCES.find(({ service }) => service.name === 'notion').service
  const piece = fc.constantFrom('..', '/', '%2e', '%2F', '?', '#', '\\', '@', ID, 'users', ' ', '\n')
  const property = fc.property(fc.array(piece, { minLength: 1, maxLength: 6 }), (pieces) => {
    const url = `${NOTION}/pages/${pieces.join('')}`
    fc.pre(![ID, `${ID}?`].includes(pieces.join('')))
    expect(() => allowedRoute(notionService, { method: 'GET', url })).toThrow(GuardRefusal)
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

describe('through the built proxy', () => {
  test('each token goes only to its own host, and a Linear key goes without Bearer', async () => {
    const job = await startJob()
    await job.call('pr_context')
    const { linear, notion, slack } = job.services.tokens
    const seen = (service) => [...new Set(job.requests(service).map(({ headers }) => headers.authorization))]
    expect([seen('linear'), seen('notion'), seen('slack')]).toEqual([
      [linear],
      [`Bearer ${notion}`],
      [`Bearer ${slack}`],
    ])
    expect(job.services.refused).toEqual([])
  })

  test("the agent's text goes only into variables", async () => {
    const job = await startJob({ inputs: { enable: 'linear' } })
    const query = '") { id } } mutation X { issueDelete(id: "1'
    await job.call('linear_search', { query })
    const bodies = job.requests('linear').map(({ body }) => JSON.parse(body))
    expect(bodies.some(({ variables }) => variables.term === query)).toBe(true)
    expect(Object.values(QUERIES)).toEqual(expect.arrayContaining(bodies.map((body) => body.query)))
  })

  test('a redirect is refused, not followed', async () => {
    const job = await startJob({ inputs: { enable: 'notion', tools: 'notion_search' } })
    job.services.intercept(
      ({ operation }) => operation === 'search' && { status: 307, headers: { location: `${SLACK}/auth.test` } },
    )
    expect(await job.call('notion_search', { query: 'x' })).toMatchObject({
      isError: true,
      text: expect.stringContaining('redirect'),
    })
    expect(job.requests('slack')).toEqual([])
  })

  test('a reply is capped at 8 MiB after decompression', async () => {
    const job = await startJob({ inputs: { enable: 'notion', tools: 'notion_search' } })
    const body = { results: [], has_more: false, padding: 'x'.repeat(9 * 1024 * 1024) }
    job.services.intercept(({ operation }) => operation === 'search' && { status: 200, body })
    expect((await job.call('notion_search', { query: 'x' })).text).toMatch(/^Error: .*8 MiB/)
  })
})
