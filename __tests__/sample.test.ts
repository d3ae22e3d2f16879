// The stand-ins must refuse what the real services refuse, or every other test proves too little.

import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, test } from '@jest/globals'
import { fetch, ProxyAgent } from 'undici'
import type { ServiceOptions } from '../src/sample/services.js'
import { QUERIES } from '../src/sources/linear/queries.js'
import {
  ACTION_ROOT,
  bullet,
  channelId,
  dataSourceId,
  daysAgo,
  DEFAULT_USER,
  message,
  onCleanup,
  paragraph,
  prepareJob,
  pullRequestLink,
  REPOSITORY,
  testServices,
  thread,
  toggle,
  uuid,
} from './support/index.js'

async function open(options?: ServiceOptions) {
  const services = await testServices(options)
  const dispatcher = new ProxyAgent({ uri: services.origin, requestTls: { ca: services.certificate } })
  onCleanup(() => dispatcher.destroy())
  const { tokens } = services

  async function send(url: string, headers: Record<string, string>, body?: string | object) {
    const isJson = typeof body === 'object'
    const response = await fetch(url, {
      dispatcher,
      method: body === undefined ? 'GET' : 'POST',
      headers: { 'content-type': isJson ? 'application/json' : 'application/x-www-form-urlencoded', ...headers },
      body: isJson ? JSON.stringify(body) : body,
    })
    return { status: response.status, headers: response.headers, body: JSON.parse(await response.text()) }
  }

  return {
    services,
    send,
    linear: (query: string, variables = {}, authorization = tokens.linear) =>
      send('https://api.linear.app/graphql', { authorization }, { query, variables }),
    notion: (path: string, body?: object, version = '2026-03-11') =>
      send(
        `https://api.notion.com/v1/${path}`,
        { authorization: `Bearer ${tokens.notion}`, 'notion-version': version },
        body,
      ),
    slack: (method: string, form: Record<string, string> = {}) =>
      send(
        `https://slack.com/api/${method}`,
        { authorization: `Bearer ${tokens.slack}` },
        new URLSearchParams(form).toString(),
      ),
  }
}

const times = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, index) => make(index))

describe('the network', () => {
  test('refuses and records any other target', async () => {
    const { services, send } = await open({ company: {} })
    await expect(send('https://other.example/', {})).rejects.toThrow()
    await expect(send('https://slack.com:8443/api/auth.test', {})).rejects.toThrow()
    expect(services.refused).toEqual(['other.example:443', 'slack.com:8443'])
    expect(services.tunnels).toEqual([])
  })

  test('records requests, compresses replies, and lets a test step in', async () => {
    const { services, slack } = await open({ company: {} })
    const stop = services.intercept(({ operation }) => operation === 'auth.test' && { status: 503, body: {} })
    expect((await slack('auth.test')).status).toBe(503)
    stop()
    const { headers, body } = await slack('auth.test')
    expect([body.ok, headers.get('content-encoding')]).toEqual([true, 'gzip'])
    expect(services.requests.map(({ service, operation }) => `${service} ${operation}`)).toEqual(
      times(2, () => 'slack auth.test'),
    )
  })
})

describe('Linear', () => {
  const linear = {
    teams: { SEC: 'private' as const },
    issues: [
      ...times(100, (index) => ({ key: `SEC-${index}`, title: 'Crowded word' })),
      { key: 'ENG-1', title: 'One', description: 'crowded', branch: 'one', project: 'p1', previousKeys: ['OLD-9'] },
      {
        key: 'ENG-2',
        title: 'Two',
        parent: 'ENG-1',
        relations: [{ type: 'blocks' as const, to: 'ENG-1' }],
        attachments: [{ title: 'PR', url: pullRequestLink(1) }],
        comments: times(130, (index) => ({ body: `Note ${index}` })),
      },
    ],
    documents: [{ slugId: 'd1', title: 'One plan', cycle: 'ENG' }],
    projects: [{ slugId: 'p1', name: 'One project', teams: ['ENG'] }],
  }

  test.each(Object.entries(QUERIES))("answers the product's query %s", async (name, query) => {
    const api = await open({ company: { linear } })
    const id = name.startsWith('document') ? 'd1' : name.startsWith('project') ? 'p1' : 'ENG-1'
    const variables = { id, term: 'one', keys: ['ENG'], after: 'cursor-0', url: pullRequestLink(1), branch: 'one' }
    const { status, body } = await api.linear(query, variables)
    expect([status, body.errors]).toEqual([200, undefined])
    expect(Object.values(body.data)).not.toContain(null)
  })

  test('refuses Bearer before a key, unknown fields, writes and costly queries', async () => {
    const api = await open({ company: { linear } })
    const failure = async (query: string, authorization?: string) => {
      const { status, body } = await api.linear(query, {}, authorization)
      return `${status} ${body.errors[0].extensions.code} ${body.errors[0].message}`
    }
    expect(await failure('{ viewer { id } }', `Bearer ${api.services.tokens.linear}`)).toMatch(/^401 AUTHENTICATION/)
    expect(await failure('{ viewer { invented } }')).toMatch(/^400 GRAPHQL_VALIDATION_FAILED/)
    expect(await failure('mutation { issueDelete }')).toMatch(/^400/)
    expect(await failure('{ issue(id: "ENG-404") { id } }')).toMatch(/^200 INPUT_ERROR Entity not found/)
    const costly = '{ issue(id: "ENG-1") { children(first: 250) { nodes { comments { nodes { id } } } } } }'
    expect(await failure(costly)).toMatch(/too complex/)
  })

  test('pages comments newest first, and follows old keys and relations', async () => {
    const api = await open({ company: { linear } })
    const query = `query ($after: String) { issue(id: "ENG-2") {
      comments(first: 100, after: $after) { nodes { body } pageInfo { hasNextPage endCursor } } } }`
    const first = (await api.linear(query)).body.data.issue.comments
    const second = (await api.linear(query, { after: first.pageInfo.endCursor })).body.data.issue.comments
    expect([...first.nodes, ...second.nodes]).toEqual(times(130, (index) => ({ body: `Note ${129 - index}` })))
    expect([first.pageInfo.hasNextPage, second.pageInfo.hasNextPage]).toEqual([true, false])
    const moved = await api.linear('{ issue(id: "OLD-9") { inverseRelations { nodes { issue { identifier } } } } }')
    expect(moved.body.data.issue.inverseRelations.nodes).toEqual([{ issue: { identifier: 'ENG-2' } }])
  })

  test('filters a search after capping its candidates, and limits its rate with HTTP 400', async () => {
    const api = await open({ company: { linear }, rateLimits: { linearSearch: 2 } })
    const search = (term: string) =>
      api.linear(`{ searchIssues(term: "${term}", includeComments: true,
        filter: { team: { visibility: { eq: public } } }) { totalCount nodes { identifier } } }`)
    expect((await search('crowded')).body.data.searchIssues).toEqual({ totalCount: 100, nodes: [] })
    expect((await search('129 not')).body.data.searchIssues.nodes).toEqual([{ identifier: 'ENG-2' }])
    const { status, headers, body } = await search('one')
    expect([status, body.errors[0].extensions.code]).toEqual([400, 'RATELIMITED'])
    expect(Number(headers.get('x-ratelimit-endpoint-requests-reset'))).toBeGreaterThan(Date.now())
  })
})

describe('Notion', () => {
  const [page, hidden, database, row, bookmark] = ['page', 'hidden', 'database', 'row', 'bookmark'].map(uuid)
  const blocks = [toggle('Outer', bullet('Inner')), { id: bookmark, type: 'bookmark', url: 'https://example.com/' }]
  const notion = {
    pages: [
      { id: page, title: 'Retry spec', blocks: [...blocks, ...times(120, (index) => paragraph(`Line ${index}`))] },
      { id: hidden, title: 'Hidden spec', parent: page, shared: false },
      { id: row, title: 'Row', parent: dataSourceId(database), properties: { Count: 3 } },
    ],
    databases: [{ id: database, title: 'Decisions', parent: page }],
  }

  test('gives a page as Markdown, with its gaps, and block by block', async () => {
    const api = await open({ company: { notion } })
    const { body } = await api.notion(`pages/${page.replaceAll('-', '')}/markdown`)
    expect(body.markdown).toMatch(/^<details>\n<summary>Outer<\/summary>\n\t- Inner\n<\/details>\n<unknown .*bookmark/)
    expect(body).toMatchObject({ truncated: true, unknown_block_ids: [bookmark, hidden] })
    expect((await api.notion(`blocks/${bookmark}`)).body.bookmark.url).toBe('https://example.com/')
    const first = (await api.notion(`blocks/${page}/children`)).body
    const second = (await api.notion(`blocks/${page}/children?start_cursor=${first.next_cursor}`)).body
    expect([first.results.length, first.results[0].has_children, second.has_more]).toEqual([100, true, false])
    expect(second.results[0].paragraph.rich_text[0].plain_text).toBe('Line 98')
  })

  test('searches only shared titles, and reaches rows through a data source', async () => {
    const api = await open({ company: { notion } })
    const ids = async (query: string) => (await api.notion('search', { query })).body.results.map(({ id }) => id)
    expect([await ids('spec'), await ids('Inner'), await ids('decisions')]).toEqual([
      [page],
      [],
      [dataSourceId(database)],
    ])
    const [source] = (await api.notion(`databases/${database}`)).body.data_sources
    expect((await api.notion(`data_sources/${source.id}/query`, {})).body.results).toMatchObject([
      { id: row, parent: { type: 'data_source_id', database_id: database }, properties: { Count: { number: 3 } } },
    ])
  })

  test('refuses what Notion refuses', async () => {
    const api = await open({ company: { notion }, notionComments: false, rateLimits: { notion: 3 } })
    expect((await api.notion('users/me', undefined, '')).body.code).toBe('missing_version')
    expect((await api.notion('pages', {})).body.code).toBe('invalid_request_url')
    expect((await api.notion(`pages/${database}`)).body.message).toContain('is a database, not a page')
    expect((await api.notion(`pages/${hidden}`)).status).toBe(404)
    expect((await api.notion(`comments?block_id=${page}`)).status).toBe(403)
    const { status, headers } = await api.notion('users/me')
    expect([status, headers.has('retry-after')]).toEqual([429, true])
  })
})

describe('Slack', () => {
  const [parent, reply] = thread(message('parent', { at: daysAgo(40) }), message('reply'))
  const recent = times(20, (index) => message(`${index}`, { at: daysAgo(20 - index) }))
  const channels = [
    { name: 'eng', messages: [reply, ...recent, parent] },
    { name: 'unjoined', is_member: false },
    { name: 'secret', is_private: true },
  ]
  const channel = channelId('eng')
  const texts = ({ body }) => body.messages.map(({ text }) => text)

  test('pages history newest first without replies, but from the old end when only oldest is given', async () => {
    const { slack } = await open({ company: { slack: { channels } } })
    const first = await slack('conversations.history', { channel, limit: '19' })
    const cursor = first.body.response_metadata.next_cursor
    const second = await slack('conversations.history', { channel, cursor })
    expect([...texts(first), ...texts(second)]).toEqual([...times(20, (index) => `${19 - index}`), 'parent'])
    expect(second.body.messages[1]).toMatchObject({ thread_ts: parent.ts, reply_count: 1, latest_reply: reply.ts })
    expect(texts(await slack('conversations.history', { channel, oldest: parent.ts, limit: '2' }))).toEqual(['1', '0'])
    const one = { channel, latest: recent[5].ts, inclusive: 'true', limit: '1' }
    expect(texts(await slack('conversations.history', one))).toEqual(['5'])
  })

  test("gives a thread for its parent's ts, and only the reply for a reply's", async () => {
    const { slack } = await open({ company: { slack: { channels } } })
    expect(texts(await slack('conversations.replies', { channel, ts: parent.ts }))).toEqual(['parent', 'reply'])
    expect(texts(await slack('conversations.replies', { channel, ts: reply.ts }))).toEqual(['reply'])
  })

  test('refuses what Slack refuses', async () => {
    const slackScopes = ['channels:read', 'channels:history']
    const { services, send, slack } = await open({ company: { slack: { channels } }, slackScopes })
    const authorization = `Bearer ${services.tokens.slack}`
    const replies = await Promise.all([
      send('https://slack.com/api/auth.test', { authorization: 'Bearer wrong' }, ''),
      send('https://slack.com/api/conversations.info', { authorization }, { channel }),
      slack('search.messages'),
      slack('conversations.history', { channel: channelId('unjoined') }),
      slack('conversations.history', { channel: channelId('secret') }),
      slack('users.conversations', { types: 'public_channel,private_channel' }),
      slack('users.info', { user: DEFAULT_USER.id }),
    ])
    expect(replies.map(({ body }) => body.error)).toEqual([
      ...['invalid_auth', 'invalid_arguments', 'not_allowed_token_type', 'not_in_channel'],
      ...times(3, () => 'missing_scope'),
    ])
    expect((await slack('auth.test')).headers.get('x-oauth-scopes')).toBe(slackScopes.join())
  })

  test('gives a distributed app 15 messages, once a minute', async () => {
    const { slack } = await open({ company: { slack: { channels } }, slackCapped: true })
    const { body } = await slack('conversations.history', { channel, limit: '999' })
    expect([body.messages.length, body.has_more]).toEqual([15, true])
    const { status, headers } = await slack('conversations.history', { channel })
    expect([status, headers.has('retry-after')]).toEqual([429, true])
  })
})

describe('GitHub', () => {
  test('describes a pull request of a private repository only to its token', async () => {
    const { services, send } = await open({ company: { github: { pullRequests: [{ number: 7, fork: 'else/shop' }] } } })
    const url = `https://api.github.com/repos/${REPOSITORY}/pulls/7`
    expect((await send(url, {})).status).toBe(404)
    const { body } = await send(url, { authorization: `Bearer ${services.tokens.github}` })
    expect([body.head.repo.full_name, body.base.repo.private]).toEqual(['else/shop', true])
  })

  test('the runner carries inputs, state, outputs and paths between steps, and takes an upload', async () => {
    const toolkit = (name: string) =>
      JSON.stringify(pathToFileURL(join(ACTION_ROOT, 'node_modules', '@actions', name, 'lib', `${name}.js`)))
    const files = {
      'action.yml': 'inputs: { size: { default: "3" } }\nruns: { main: main.mjs, post: post.mjs }',
      'main.mjs': `import * as core from ${toolkit('core')}
        core.setOutput('text', core.getInput('size') + '\\n<<lines'); core.setOutput('empty', '')
        core.saveState('name', 'log'); core.exportVariable('SEEN', 'yes'); core.addPath('/added')
        core.setSecret('hush'); core.warning('50%\\nleft', { title: 'Low' })`,
      'post.mjs': `import client from ${toolkit('artifact')}
        const upload = () => client.uploadArtifact(process.env.STATE_name, ['a.txt'], '.', { retentionDays: 2 })
        await upload(); await upload().catch((error) => console.log(error.message))`,
    }
    const action = await prepareJob({ company: {}, files })
    const { services } = action
    const job = await prepareJob({ services, actionRoot: action.workspace, files: { 'a.txt': 'text' }, git: true })

    expect(await job.main()).toMatchObject({ code: 0, masks: ['hush'], annotations: [{ message: '50%\nleft' }] })
    expect(job.outputs).toEqual({ text: '3\n<<lines', empty: '' })
    const { stdout } = await job.run('echo "$SEEN ${PATH%%:*} [$INPUT_SIZE$ACTIONS_RUNTIME_TOKEN] $(git ls-files)"')
    expect(stdout).toBe('yes /added [] a.txt\n')
    expect((await job.post()).stdout).toContain('(409) Conflict')
    expect(services.artifacts).toMatchObject([{ name: 'log', retentionDays: 2, files: { 'a.txt': 'text' } }])
  })
})
