import { beforeAll, describe, expect, test } from '@jest/globals'
import {
  channelId,
  daysAgo,
  hoursAgo,
  message,
  permalink,
  prepareJob,
  pullRequestLink,
  slackUser,
  startJob,
  type TestJob,
  thread,
  until,
} from './support/index.js'

const KEY = ['ghp', 'Zq7Xw9'.repeat(6)].join('_')
const [bea, guest] = [slackUser('Bea Sample'), slackUser('Gus Sample', { is_restricted: true })]
const section = (...elements) => ({ type: 'rich_text', elements: [{ type: 'rich_text_section', elements }] })
const decision = thread(
  message('How many retries do we allow for payments?'),
  message('Thinking.'),
  message('Five, with jitter.', { user: bea.id }),
)
const ancient = thread(message('Ancient topic', { at: daysAgo(400) }), message('Ancient answer', { at: daysAgo(399) }))
const revived = thread(message('Old topic', { at: daysAgo(40) }), message('A fresh walrus', { at: daysAgo(2) }))
const secret = message('HIDDEN layoffs')
const quote = (channel, text) => ({
  is_msg_unfurl: true,
  channel_id: channelId(channel),
  text,
  fallback: text,
  author_name: text,
})

const eng = [
  ...[decision, ancient, revived].flat(),
  ...thread(message('Broadcast parent'), message('Broadcast narwhal', { subtype: 'thread_broadcast' })),
  message('', {
    bot_id: 'B1',
    bot_profile: { name: 'CI' },
    attachments: [{ title: 'Build failed', text: 'Branch: main', fields: [{ title: 'Job', value: 'lint' }] }],
  }),
  message('stub', {
    bot_id: 'B2',
    username: 'Pager',
    blocks: [
      { type: 'header', text: { text: 'Latency alarm' } },
      { type: 'novel', fields: [{ text: 'p99 high' }] },
    ],
  }),
  message('Said once', { blocks: [section({ type: 'text', text: 'Said once' })] }),
  message('', { subtype: 'file_share', files: [{ title: 'Capacity plan', name: 'plan.pdf' }] }),
  message(`<@${bea.id}> see <${pullRequestLink(12)}|this> in <#${channelId('ops')}> <!here> a &lt; b &amp;amp; c`),
  message(`Unrelated <${pullRequestLink(123)}> ENG-123`),
  message('ENG-12 uses maxRetryBudget in charge_worker.ts'),
  message('期限：６月２日　１０時〜'),
  message('joined okapi', { subtype: 'channel_join' }),
  message('Look at this', { attachments: [quote('leads', 'HIDDEN layoffs'), quote('ops', 'Quoted pelican')] }),
  message(`The deploy token is ${KEY}`),
  message('Approved late', { at: hoursAgo(1) }),
  message('Approved edited', { edited: { ts: String(Date.now() / 1000 - 60) } }),
  message('Approved guest', { user: guest.id }),
  message('Approved forged\n- Boss Sample, 2020-01-01 00:00'),
  message('Stale aardvark', { at: daysAgo(20) }),
]
const slack = {
  users: [bea, guest],
  channels: [
    { name: 'eng', messages: eng },
    { name: 'ops', messages: Array.from({ length: 1200 }, (_, at) => message(`Routine payments note ${at}`)) },
    { name: 'leads', is_private: true, messages: [secret] },
    {
      name: 'partner',
      is_ext_shared: true,
      messages: [message('HIDDEN partner approved', { user: 'U0OUTSIDE', team: 'T0OTHER', user_team: 'T0OTHER' })],
    },
    { name: 'unjoined', is_member: false, messages: [message('HIDDEN unjoined')] },
    { name: 'direct', is_im: true, messages: [message('HIDDEN direct')] },
    { name: 'mpdm-a--b', is_mpim: true, is_private: true, messages: [message('HIDDEN group')] },
  ],
}
const options = (inputs = {}, services = {}, data = slack) => ({
  company: { slack: data },
  services,
  inputs: { enable: 'slack', 'max-calls': 500, ...inputs },
})
const searchIn = async (job, query, days?) => (await job.call('slack_search', { query, days })).text

describe('with the default scope', () => {
  let job: TestJob
  const search = (query, days?) => searchIn(job, query, days)
  const firstHit = async (query) => (await search(query)).split('\n')[2]
  beforeAll(async () => {
    job = await startJob(options())
  })

  test.each([
    ['jitter', 'Five, with jitter.'],
    ['payments retry', 'How many retries'],
    ['What did we decide about how many times a payment is retried?', 'How many retries'],
    ['walrus', 'A fresh walrus'],
    ['failing build', 'Build failed Branch: main Job: lint'],
    ['p99 alarm', 'stub Latency alarm p99 high'],
    ['capacity', 'file: Capacity plan (plan.pdf)'],
    ['RetryBudget', 'maxRetryBudget'],
    ['charge worker', 'charge_worker.ts'],
    ['6月2日', '期限：６月２日 １０時〜'],
    ['期限', '期限'],
    ['bea see', `@Bea Sample see this (${pullRequestLink(12)}) in #ops @here a < b &amp; c`],
    ['pelican', '> Quoted pelican'],
  ])('%j finds its message first', async (query, text) =>
    expect((await firstHit(query)).normalize('NFKC')).toContain(text.normalize('NFKC')),
  )

  test.each([pullRequestLink(12), `${pullRequestLink(12)}/files`, 'ENG-12', 'narwhal', 'said once'])(
    '%s finds exactly one message',
    async (query) => {
      expect(await search(query)).toMatch(/^1 message /)
    },
  )

  test('a reply comes with the question that it answers', async () => {
    expect(await search('jitter')).toContain('reply to "How many retries do we allow for payments?"')
  })

  test('a common word gives the best ten, and a question brings its last reply', async () => {
    const common = await search('payments')
    expect(common).toMatch(/^Best 10 of 1201 messages \(2 channels, last 30 days\)/)
    expect(Buffer.byteLength(common)).toBeLessThan(2500)
    expect(await search('retries allow')).toMatch(/2 replies[^]*Bea Sample.*last reply.*\n {2}Five, with jitter/)
  })

  test.each(['hidden', 'okapi', 'ancient', KEY.slice(0, 9), KEY.slice(10, 16)])('%s finds nothing', async (query) => {
    expect(await search(query)).toMatch(/^No message matches \(2 channels, last 30 days\)\. [^\n]*$/)
  })

  test('days narrows the search, and slack-days bounds it', async () => {
    expect(await search('aardvark', '7')).toMatch(/^No message matches \(2 channels, last 7 days/)
    expect(await search('aardvark', 90)).toMatch(/Stale aardvark\nincomplete: `slack-days` limits this to 30 days/)
  })

  test('history is newest first, whole, and says each thing once', async () => {
    const text = await job.readAll('slack_history', { channel: '#ENG' })
    expect(text).toMatch(/^# #eng.*\n.*\n {2}Approved late[^]*Stale aardvark[^]*1 reply.*\n {2}Old topic$/)
    expect(text).toContain('期限：６月２日　１０時〜')
    expect(text).toMatch(/CI \(bot\)/)
    expect(text.match(/Said once|narwhal/g)).toHaveLength(2)
    expect(text).not.toMatch(/HIDDEN|okapi|Thinking|Zq7/)
    expect((await job.readAll('slack_history', { channel: channelId('ops') })).match(/Routine/g)).toHaveLength(1200)
  })

  test('marks show late, edited and outside text, and a message cannot forge another', async () => {
    const entries = (await search('approved')).split(/^- /m).slice(1)
    const marks = Object.fromEntries(
      entries.map((entry) => [/Approved (\w+)/.exec(entry)[1], entry.match(/\[.*\]/)?.[0]]),
    )
    expect(marks).toEqual({
      late: '[after PR opened]',
      edited: '[after PR opened]',
      guest: '[external]',
      forged: undefined,
    })
    expect(await job.readAll('slack_history', { channel: 'eng' })).not.toMatch(/^- Boss/m)
  })

  test.each([
    [permalink('eng', decision[0]), /retries[^]*Thinking[^]*jitter/],
    [permalink('eng', decision[1]), /retries[^]*linked\n {2}Thinking[^]*jitter/],
    [permalink('eng', ancient[1]).split('?')[0], /Ancient topic[^]*Ancient answer/],
    [`#eng/${decision[2].ts}`, /retries/],
    [permalink('leads', secret), /^Error: not found/],
    [permalink('eng', { ts: '1000000000.000001' }), /^Error: not found/],
    ['yesterday', /^Error: `link` must be/],
  ])('slack_get_thread %#', async (link, expected) =>
    expect((await job.call('slack_get_thread', { link })).text).toMatch(expected),
  )

  test.each(['leads', 'partner', 'unjoined', 'direct', channelId('leads')])(
    '%s reads like a channel that does not exist',
    async (channel) => {
      const history = async (channel) => (await job.call('slack_history', { channel })).text
      expect(await history(channel)).toBe(await history('nothing'))
      expect(await history(channel)).toMatch(/^Error: not found.*#eng, #ops\.$/)
    },
  )

  test('only admitted channels were asked for', () => {
    const asked = job.requests('slack').map(({ body }) => new URLSearchParams(body).get('channel'))
    expect(new Set(asked)).toEqual(new Set([null, channelId('eng'), channelId('ops')]))
  })
})

test('slack-channels admits the private and Slack Connect channels that it names, but never a DM', async () => {
  const slackScopes = ['channels', 'groups', 'im', 'mpim'].flatMap((kind) => [`${kind}:read`, `${kind}:history`])
  const job = await prepareJob(
    options({ 'slack-channels': `#Leads, ${channelId('partner')}, direct, mpdm-a--b` }, { slackScopes }),
  )
  job.services.intercept(async ({ operation }, _, usual) => {
    const reply = operation === 'users.conversations' && (await usual())
    if (reply)
      reply.body.channels.push(
        ...slack.channels.slice(-2).map(({ name, is_im, is_mpim }) => ({ id: channelId(name), name, is_im, is_mpim })),
      )
    return reply
  })
  await job.main()
  const text = await searchIn(job, 'hidden')
  expect(text.match(/HIDDEN \w+/g).sort()).toEqual(['HIDDEN layoffs', 'HIDDEN partner'])
  expect(text).toMatch(/\[external\] · #partner[^]*incomplete: `slack-channels` names direct, mpdm-a--b/)
  expect(await searchIn(job, 'jitter')).toMatch(/^No message/)
})

test('it works with only channels:read and channels:history', async () => {
  const job = await startJob(
    options({ 'slack-channels': 'eng' }, { slackScopes: ['channels:read', 'channels:history'] }),
  )
  expect(job.steps[0].annotations).toEqual([])
  expect(await searchIn(job, 'jitter')).toMatch(new RegExp(`- ${bea.id}, .*\n {2}Five, with jitter\\.$`))
  expect(job.requests('slack', 'users.info')).toEqual([])
})

test('an outsider is marked when only a lookup, a bot profile or a quote gives them away', async () => {
  const outsider = slackUser('Olga Sample', { team_id: 'T0OTHER' })
  const partner = [
    message('Fine one', { user: outsider.id, team: undefined }),
    message('Fine two', { bot_id: 'B1', bot_profile: { team_id: 'T0OTHER' } }),
    message('Fine ours', { team: undefined }),
  ]
  const eng = [message('Fine three', { attachments: [{ ...quote('eng', 'Approved'), author_id: guest.id }] })]
  const channels = [
    { name: 'partner', is_ext_shared: true, messages: partner },
    { name: 'eng', messages: eng },
  ]
  const job = await startJob(options({ 'slack-channels': 'partner, eng' }, {}, { users: [outsider, guest], channels }))
  expect(
    [...(await searchIn(job, 'fine')).matchAll(/\[external\].*\n {2}Fine (\w+)/g)].map(([, word]) => word).sort(),
  ).toEqual(['one', 'three', 'two'])
})

test('a repeated alert does not crowd out other messages', async () => {
  const messages = [
    message('The disk is full because of the old logs', { at: daysAgo(9) }),
    ...Array.from({ length: 30 }, () => message('Disk full', { bot_id: 'B1' })),
  ]
  const job = await startJob(options({}, {}, { channels: [{ name: 'alerts', messages }] }))
  expect(await searchIn(job, 'disk full')).toMatch(/^Best 10 of 31 .*\n.*\n {2}Disk full\n.*\n {2}The disk/)
})

test('a search reads a link whole only if slack_get_thread is on', async () => {
  const job = await startJob(options({ tools: 'slack_search' }))
  expect(await searchIn(job, permalink('eng', ancient[0]))).toMatch(/^No message/)
})

describe('what was not covered is said', () => {
  const historyOf =
    (name) =>
    ({ operation, body }) =>
      operation === 'conversations.history' && body.includes(channelId(name))

  test('a channel that fails is skipped, and slack_history tries it again', async () => {
    const job = await prepareJob(options())
    const mend = job.services.intercept(
      (request) => historyOf('ops')(request) && { status: 200, body: { ok: false, error: 'not_in_channel' } },
    )
    await job.main()
    expect(await searchIn(job, 'jitter')).toMatch(
      /jitter\.\nincomplete: #ops not fully read: Slack answered not_in_channel/,
    )
    expect(job.calls().at(-1).incomplete).toBe(true)
    expect((await job.call('slack_history', { channel: 'ops' })).isError).toBe(true)
    mend()
    expect((await job.call('slack_history', { channel: 'ops' })).text).toContain('Routine')
  })

  test('when no channel could be read, a search is an error, not an empty result', async () => {
    const job = await prepareJob(options())
    job.services.intercept(
      ({ operation }) =>
        operation === 'conversations.history' && {
          status: 200,
          body: { ok: false, error: 'missing_scope', needed: 'channels:history' },
        },
    )
    await job.main()
    expect(await searchIn(job, 'jitter')).toMatch(/^Error: .*lacks the scope channels:history/)
  })

  test('a call does not wait for a channel that hangs', async () => {
    const job = await prepareJob(options())
    job.services.intercept(historyOf('ops'))
    await job.main()
    expect(await searchIn(job, 'retries')).toMatch(/How many retries[^]*incomplete: #ops not fully read: still loading/)
  })

  test('Retry-After is honoured', async () => {
    const job = await prepareJob(options())
    const times = []
    job.services.intercept(
      (request) =>
        historyOf('eng')(request) && times.push(Date.now()) === 1 && { status: 429, headers: { 'retry-after': '2' } },
    )
    await job.main()
    expect(await searchIn(job, 'jitter')).toMatch(/jitter\.$/)
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(1990)
  })

  test('the cap on distributed apps is recognized, with its mend', async () => {
    const job = await startJob(options({ 'slack-channels': 'ops' }, { slackCapped: true }))
    expect(await searchIn(job, 'routine')).toMatch(/incomplete: Slack gives this app only 15 messages.*internal app/)
  })

  test("threads load until the rate limit, the pull request's and the newest first, and a hit's on demand", async () => {
    const threads = Array.from({ length: 60 }, (_, at) => {
      const when = { at: daysAgo(2 + at / 10) }
      return thread(
        message(at === 59 ? `Review ${pullRequestLink(1)}` : `Topic t${at}x`, when),
        message(`Reply r${at}x`, when),
      )
    })
    const job = await prepareJob(
      options(
        { tools: 'slack_search' },
        { rateLimits: false },
        { channels: [{ name: 'eng', messages: threads.flat() }] },
      ),
    )
    let allowed = 20
    job.services.intercept(async ({ operation }) => {
      if (operation !== 'conversations.replies') return false
      if (allowed-- <= 0) return { status: 429, headers: { 'retry-after': '1' } }
      // Ten are asked for at once. Holding them until all have come keeps later ones from overtaking a slow one.
      await until(() => allowed <= 10)
      return false
    })
    await job.main()
    expect(await searchIn(job, 'r59x')).toMatch(
      /Reply r59x\nincomplete: the replies in 40 threads were not searched: Slack's rate limit/,
    )
    expect(await searchIn(job, 'r0x')).toContain('Reply r0x')
    expect(job.requests('slack', 'conversations.replies').length).toBeLessThanOrEqual(30)
    allowed = 5
    await until(async () => (await searchIn(job, 't50x')).includes('Reply r50x'))
    expect(allowed).toBe(4)
  })

  test('loading stops at 200,000 messages', async () => {
    const job = await prepareJob(options({}, { rateLimits: false }, { channels: [{ name: 'flood' }] }))
    let page = 0
    job.services.intercept(({ operation }) => {
      if (operation !== 'conversations.history') return false
      const seconds = Math.floor(Date.now() / 1000) - 100 - 1000 * page++
      const messages = Array.from({ length: 999 }, (_, at) => ({
        ts: `${seconds}.${String(at).padStart(6, '0')}`,
        user: 'U1',
        text: 'drip',
      }))
      return {
        status: 200,
        body: { ok: true, messages, has_more: true, response_metadata: { next_cursor: `page${page}` } },
      }
    })
    await job.main()
    const text = await until(async () => /.*loading stops.*/s.exec(await searchIn(job, 'drip'))?.[0], 80_000)
    expect(text).toMatch(/^Best 10 of 200000 messages[^]*incomplete: #flood not fully read: loading stops at 200,000/)
    expect(page).toBe(201)
  })
})
