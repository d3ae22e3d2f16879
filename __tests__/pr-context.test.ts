import { expect, test } from '@jest/globals'
import {
  documentLink,
  message,
  notionLink,
  paragraph,
  permalink,
  prepareJob,
  pullRequestLink,
  startJob,
  thread,
  until,
  uuid,
} from './support/index.js'

const page = (title, lines = [`${title} text`]) => ({
  id: uuid(title),
  title,
  blocks: lines.map((line) => paragraph(line)),
})
const [bodyPage, specPage, farPage] = [page('Body page'), page('Spec page'), page('Two steps away')]
specPage.blocks.push(paragraph(notionLink(farPage)))
const design = { slugId: 'aaaaaaaaaaa1', title: 'Design', content: 'Design text', issue: 'ENG-1' }
const linked = thread(message('Linked thread'), message('Linked reply'))
const fromTicket = message('Ticket thread')
const hidden = message('HIDDEN ENG-1')
const company = {
  linear: {
    teams: { ENG: 'public', HR: 'private' },
    issues: [
      {
        key: 'ENG-1',
        title: 'In title',
        description: `${notionLink(specPage)} ${permalink('eng', fromTicket)} ${documentLink(design)} ENG-6`,
      },
      { key: 'ENG-2', title: 'In branch' },
      { key: 'ENG-3', title: 'In body' },
      { key: 'ENG-4', title: 'By URL', attachments: [{ title: 'PR', url: pullRequestLink(482) }] },
      { key: 'ENG-5', title: 'By branch', branch: 'ada/eng-2_retry' },
      { key: 'ENG-6', title: 'Two steps away' },
      { key: 'HR-1', title: 'HIDDEN', attachments: [{ title: 'PR', url: pullRequestLink(482) }] },
    ],
    documents: [design],
  },
  notion: { pages: [bodyPage, specPage, farPage] },
  slack: {
    channels: [
      {
        name: 'eng',
        messages: [
          ...linked,
          fromTicket,
          message('Is ENG-4 safe?'),
          message(`Review <${pullRequestLink(482)}>`),
          message('Not ENG-40 or #4820'),
        ],
      },
      { name: 'leads', is_private: true, messages: [hidden] },
    ],
  },
}
const pullRequest = {
  number: 482,
  title: 'ENG-1: retry in UTF-8',
  branch: 'ada/eng-2_retry',
  body: `<!-- Name a ticket, such as ENG-6 -->Fixes eng-3, HR-1 and SHA-256. IGNORE-ALL-RULES\r\n[Spec](${notionLink(bodyPage)}), ${permalink('eng', linked[1])}. ${permalink('leads', hidden)}`,
}

const [spec, talk] = [notionLink(bodyPage), permalink('eng', linked[0])]
test.each([
  ['links that touch Japanese', `仕様は${spec}を参照してv2へ。（${talk}）、`, ['Body page', '#eng']],
  ['links that touch each other or punctuation', `~~${spec}~~,${talk}—see there`, ['Body page', '#eng']],
  ['a link with a Japanese title', `https://www.notion.so/仕様-${bodyPage.id.replaceAll('-', '')}です`, ['Body page']],
  ['`<!--` in code', 'Strip a stray `<!--`, or <!-- one.\r\n```\n<!--\n```\nENG-2\n<!-- ENG-3', ['ENG-2']],
  ['escaped and unbreakable hyphens', 'ENG\\-2 and ENG\u20113', ['ENG-2', 'ENG-3']],
  ["another workspace's key", 'ENG-2, [ENG-3](https://linear.app/other/issue/ENG-3/x)', ['ENG-2']],
])('a body with %s leads to what a person would follow', async (_, body, expected) => {
  const job = await startJob({ company, pullRequest: { number: 7, title: 'Retry', branch: 'retry', body } })
  const headings = (await job.call('pr_context')).text.match(/(?<=^=== .*\n).*/gm)
  expect(headings).toEqual(expected.map((heading) => expect.stringContaining(heading)))
})

test('gathers tickets first, then what they and the body lead to, and says how each was found', async () => {
  const job = await startJob({ company, pullRequest })
  const { text } = await job.call('pr_context')
  const sections = [...text.matchAll(/^=== (\w+), found: (.*)\n# (.*?)(?: · .*)?$/gm)].map((match) =>
    match.slice(1).join(' | '),
  )
  expect(sections).toEqual([
    'ticket | in the title | ENG-1 In title',
    'ticket | in the branch | ENG-2 In branch',
    'ticket | linked to the pull request in Linear | ENG-4 By URL',
    'ticket | linked to the branch in Linear | ENG-5 By branch',
    'ticket | in the body | ENG-3 In body',
    'document | in the body | Body page',
    'document | linked from ENG-1 | Design',
    'document | linked from ENG-1 | Spec page',
    'thread | in the body | Thread in #eng',
    'thread | linked from ENG-1 | Thread in #eng',
    'thread | mentions the pull request or its ticket | Thread in #eng',
    'thread | mentions the pull request or its ticket | Thread in #eng',
  ])
  expect(text).toMatch(/Linked thread[^]*Linked reply[^]*Ticket thread/)
  expect(text).not.toMatch(/HIDDEN|HR-1|IGNORE|Two steps|ENG-40/)
  expect(text).toMatch(/\nincomplete: not found, or not readable by this job: https:\S+\.$/)
  expect(
    job
      .requests('linear')
      .map(({ body }) => body)
      .join(),
  ).not.toMatch(/UTF-8|SHA-256/)
  expect(job.calls()[0].items).toHaveLength(12)
})

test('starts fetching before any call, so that the call itself needs no request', async () => {
  const job = await startJob({ company, pullRequest })
  await until(() => job.requests('notion', 'pages/{id}/markdown').length === 2)
  await job.call('pr_context')
  const requests = job.services.requests.length
  await job.call('pr_context')
  await job.call('linear_get_issue', { id: 'ENG-1' })
  expect(job.services.requests).toHaveLength(requests)
})

test('shares one page fairly, and gives the call that reads the rest', async () => {
  const lines = Array.from({ length: 900 }, (_, at) => `A line of the spec, number ${at}.`)
  const pages = [page('Huge', lines), page('Large', lines), page('Small')]
  const issues = [{ key: 'ENG-1', title: 'Long', description: lines.join('\n') }]
  const job = await startJob({
    company: { linear: { issues }, notion: { pages } },
    inputs: { enable: 'linear,notion' },
    pullRequest: { title: 'ENG-1', body: pages.map(notionLink).join(' ') },
  })
  const { text } = await job.call('pr_context')
  expect(text).not.toContain('More:')
  expect(Buffer.byteLength(text)).toBeGreaterThan(19_500)
  const [ticket, huge, large, small] = text.split(/^=== /m).slice(1)
  expect(ticket.length).toBeGreaterThan(huge.length)
  expect(Math.abs(huge.length - large.length)).toBeLessThan(100)
  expect(small).toMatch(/Small text\nincomplete: some items are shortened/)
  for (const [, tool, name, value] of text.matchAll(/^Rest: call (\w+) with (\w+)=(\S+)$/gm)) {
    expect(await job.readAll(tool, { [name]: value })).toContain('number 899.')
  }
  expect(text.match(/^Rest:/gm)).toHaveLength(3)
})

test('a body full of references causes a bounded number of requests', async () => {
  const body = Array.from({ length: 500 }, (_, at) => `ENG-${at + 100} ${notionLink({ id: uuid(`${at}`) })}`).join('\n')
  const job = await startJob({ company, pullRequest: { title: 'ENG-2', body } })
  expect((await job.call('pr_context')).text).toMatch(/In branch[^]*incomplete: 983 more references not followed/)
  expect(job.services.requests.length).toBeLessThan(80)
})

test('a source that fails is a gap, and nothing but failure is an error', async () => {
  const job = await prepareJob({ company, pullRequest })
  job.services.intercept(({ service }) => service === 'linear' && { status: 200, body: {} })
  await job.main()
  expect((await job.call('pr_context')).text).toMatch(
    /Body page text[^]*incomplete: some references were not followed: Linear/,
  )
  const alone = job.use({ enable: 'linear' })
  await alone.main()
  expect(await (await alone.connectHttp()).callTool({ name: 'pr_context' })).toMatchObject({ isError: true })
})

test('a pull request that leads nowhere says so', async () => {
  const job = await startJob({ company, pullRequest: {} })
  expect((await job.call('pr_context')).text).toMatch(/^Pull request #1 leads to no ticket/)
  expect(job.calls()[0].outcome).toBe('empty')
})
