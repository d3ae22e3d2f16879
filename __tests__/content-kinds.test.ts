// Content that the services keep in less obvious places, in the shapes that their SDKs and other clients record.
import { beforeAll, describe, expect, test } from '@jest/globals'
import {
  channelId,
  daysAgo,
  message,
  notionLink,
  paragraph,
  permalink,
  slackUser,
  startJob,
  TEAM_ID,
  type TestJob,
  uuid,
} from './support/index.js'

describe('Slack', () => {
  const words = (text: string) => ({ type: 'mrkdwn', text })
  const section = (text: string) => ({ type: 'section', text: words(text) })
  const byBot = (fields: object) => message('', { bot_id: 'B1', bot_profile: { name: 'Deploys' }, ...fields })
  const [dana, guest] = [slackUser('Dana Sample'), slackUser('Gus Sample', { is_restricted: true })]
  const appUser = slackUser('Boss Sample', { is_bot: true })
  const throughApp = (text: string, { id }: { id: string }) =>
    message(text, { user: id, team: TEAM_ID, bot_id: 'B2', bot_profile: { name: 'Helper' } })
  const original = message('The original')
  const forward = (channel: string, word: string) => ({
    is_share: true,
    channel_id: channelId(channel),
    from_url: permalink(channel, original),
    files: [{ title: `${word} plan` }],
    message_blocks: [{ message: { blocks: [section(`${word} detail`)] } }],
    actions: [{ type: 'button', text: `${word} button` }],
  })
  const cells = (...texts: string[]) => texts.map((text) => ({ type: 'raw_text', text }))
  const messages = [
    original,
    byBot({ blocks: [{ type: 'container', title: words('Canary'), child_blocks: [section('zebra rolled back')] }] }),
    byBot({ blocks: [{ type: 'card', title: words('Incident'), subtitle: words('sev1'), body: words('okapi down') }] }),
    byBot({ blocks: [{ type: 'data_table', caption: 'Errors', rows: [cells('giraffe', '4')] }] }),
    byBot({ blocks: [{ type: 'layout', label: 'Status', rows: [{ items: [{ block: section('lemur') }] }] }] }),
    byBot({
      blocks: [{ type: 'plan', title: 'Plan', tasks: [{ type: 'task_card', title: 'tapir', status: 'error' }] }],
    }),
    byBot({
      attachments: [{ text: 'ibis', actions: [{ type: 'button', text: 'Open', url: 'https://ci.example.com/7' }] }],
    }),
    message('Forwarded', { attachments: [forward('eng', 'heron'), forward('leads', 'HIDDEN')] }),
    throughApp('Ship the walrus', dana),
    throughApp('Ship the narwhal', guest),
    throughApp('Ship the pelican', appUser),
  ]
  let job: TestJob
  let history: string
  const search = async (query: string) => (await job.call('slack_search', { query })).text
  beforeAll(async () => {
    const channels = [
      { name: 'eng', messages },
      { name: 'leads', is_private: true },
    ]
    job = await startJob({
      company: { slack: { users: [dana, guest, appUser], channels } },
      inputs: { enable: 'slack' },
    })
    history = await job.readAll('slack_history', { channel: 'eng' })
  })

  test.each([
    ['zebra', 'Canary zebra rolled back'],
    ['okapi', 'Incident sev1 okapi down'],
    ['giraffe', 'Errors giraffe | 4'],
    ['lemur', 'Status lemur'],
    ['tapir', 'Plan tapir error'],
    ['ibis', 'ibis Open (https://ci.example.com/7)'],
  ])('%s is found in its block', async (query, text) => {
    expect(await search(query)).toContain(text)
  })

  test('a forwarded message has its blocks, files and link, unless its channel is out of scope', () => {
    expect(history).toContain(
      `> heron detail\n  > file: heron plan\n  > heron button\n  > ${permalink('eng', original)}`,
    )
    expect(history).not.toContain('HIDDEN')
    expect(history).not.toContain(channelId('leads'))
  })

  test("a person who posts through an app is named and marked, but an app's own user stays a bot", async () => {
    expect(history).toMatch(/- Dana Sample via Helper, [\d: -]{16} .*\n {2}Ship the walrus/)
    expect(history).toMatch(/- Gus Sample via Helper, [\d: -]{16} \[external\].*\n {2}Ship the narwhal/)
    expect(history).toMatch(/- Helper \(bot\), .*\n {2}Ship the pelican/)
    expect(await search('dana')).toMatch(/^1 message [^]*walrus/)
  })
})

test('Notion: a link preview gives its target, and a mention that cannot be read is reported', async () => {
  const [page, mentions] = [uuid('page'), uuid('mentions')]
  const preview = { type: 'link_preview', url: 'https://design.example.com/refunds' }
  const mention = (url: string, alt: string) => `<unknown_mention url="${url}" alt="${alt}"/>`
  const instance = `${notionLink({ id: mentions })}#${uuid('instance').replaceAll('-', '')}`
  const markdown = `${mention('notion://custom_emoji/1/2', 'custom_emoji')}See ${mention(instance, 'external_object_instance')}.`
  const pages = [
    { id: page, title: 'Spec', blocks: [paragraph('Design:'), preview] },
    { id: mentions, title: 'Notes', markdown },
  ]
  const job = await startJob({ company: { notion: { pages } }, inputs: { enable: 'notion' } })
  expect(await job.readAll('notion_get_page', { id: page })).toMatch(/Design:\nhttps:\/\/design.example.com\/refunds$/)
  expect(await job.readAll('notion_get_page', { id: mentions })).toMatch(
    /\nSee \[external_object_instance not shown\]\.\nincomplete: 1 block /,
  )
})

describe('Linear', () => {
  const [PROJECT, PRIVATE] = ['aaaaaaaaaaa1', 'aaaaaaaaaaa2']
  const KEY = ['AKIA', 'QWERTYUIOP123456'].join('')
  const archivedAt = daysAgo(3)
  const linear = {
    teams: { HR: 'private' as const },
    issues: [
      { key: 'ENG-1', title: 'Epic', project: PROJECT },
      {
        key: 'ENG-2',
        title: 'Done',
        parent: 'ENG-1',
        project: PROJECT,
        archivedAt,
        comments: [{ body: 'We chose five.' }],
      },
      { key: 'ENG-3', title: 'Deleted', parent: 'ENG-1', project: PROJECT, archivedAt, trashed: true },
      ...Array.from({ length: 100 }, (_, at) => ({ key: `HR-${at + 1}`, title: 'Refund' })),
      { key: 'ENG-4', title: 'Policy', description: 'Refund rules' },
    ],
    projects: [
      {
        ...{ slugId: PROJECT, name: 'Retries', teams: ['ENG'], comments: [{ body: 'On the overview.' }] },
        discussion: [
          { body: `Jitter it is. ${KEY}` },
          ...Array.from({ length: 120 }, (_, at) => ({ body: `Note ${at}.` })),
        ],
      },
      { slugId: PRIVATE, name: 'Pay', teams: ['HR'], discussion: [{ body: 'HIDDEN' }] },
    ],
  }
  const start = () => startJob({ company: { linear }, inputs: { enable: 'linear' } })
  let job: TestJob
  beforeAll(async () => {
    job = await start()
  })

  test('archived issues are listed and keep their comments, but trashed ones are not listed', async () => {
    expect(await job.readAll('linear_get_issue', { id: 'ENG-1' })).toMatch(/^Children: ENG-2 Done/m)
    expect(await job.readAll('linear_get_issue', { id: 'ENG-2' })).toContain('We chose five.')
    expect((await job.readAll('linear_get_document', { id: PROJECT })).match(/ENG-\d/g)).toEqual(['ENG-1', 'ENG-2'])
  })

  test("a project's discussion is read and searched, and cannot confirm a guess at a secret", async () => {
    expect(await job.readAll('linear_get_document', { id: PROJECT })).toContain('## Comments (122, oldest first)')
    expect(await job.readAll('linear_search', { query: 'jitter' })).toMatch(/^- Retries .*\n.*Jitter it is/)
    expect(await job.readAll('linear_search', { query: KEY })).toMatch(/^No issue/)
  })

  test("another project's comments stay out, even if Linear ignores the filter", async () => {
    const job = await start()
    job.services.intercept(
      (request) => void (request.body = request.body.replace('eq: $id', 'eq: null, in: [$id, \\"aaaaaaaaaaa2\\"]')),
    )
    const text = await job.readAll('linear_get_document', { id: PROJECT })
    expect(text).toContain('Jitter it is')
    expect(text).not.toContain('HIDDEN')
  })

  test('a discussion that fails is reported', async () => {
    const job = await start()
    job.services.intercept(({ operation }) => operation === 'ProjectDiscussion' && { status: 200, body: { data: {} } })
    expect(await job.readAll('linear_get_document', { id: PROJECT })).toMatch(
      /On the overview\.\nincomplete: .*comments are missing: Linear sent a malformed reply/,
    )
  })

  test('issues out of scope do not crowd out those in scope unsaid', async () => {
    expect(await job.readAll('linear_search', { query: 'refund' })).toMatch(
      /^incomplete: .* among issues .* Add words/m,
    )
    expect(await job.readAll('linear_search', { query: 'refund rules' })).toMatch(
      /^- ENG-4 Policy .*\n {2}Refund rules$/,
    )
  })
})
