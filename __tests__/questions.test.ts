// A reviewer's questions about the sample company, each answered by one call to the built proxy.
import { beforeAll, describe, expect, test } from '@jest/globals'
import * as cast from '../src/sample/company/cast.js'
import { RANKING_QUESTION, RETRY_DECISION } from '../src/sample/company/slack.js'
import { documentLink, issueLink, notionLink, permalink, projectLink, sampleCompany } from './support/index.js'
import { startJob, type TestJob, testServices } from './support/index.js'

interface Question {
  ask: string
  /** The pull request under review, by default the first. */
  pull?: number
  call: [tool: string, args?: Record<string, unknown>]
  holds: (string | RegExp)[]
  lacks?: (string | RegExp)[]
}

const slack = (query: string): Question['call'] => ['slack_search', { query }]
const linear = (query: string): Question['call'] => ['linear_search', { query }]
const issue = (id: string, page?: string): Question['call'] => ['linear_get_issue', { id, page }]
const notion = (id: string, page?: number): Question['call'] => ['notion_get_page', { id, page }]

const QUESTIONS: Question[] = [
  {
    ask: 'What was the retry change meant to do?',
    call: ['pr_context'],
    holds: ['A retry never charges twice', 'five attempts', 'never retry a 4xx', 'payments_v2'],
  },
  {
    ask: 'Which ticket is behind a pull request that names none, but whose branch Linear knows?',
    pull: cast.EXPORT_PULL,
    call: ['pr_context'],
    holds: ['ENG-157', "never hold a customer's email", 'escape those with a quote', /Gus Sample.*external/],
    lacks: ['UTF-8', 'ISO-8601', 'SEC-7'],
  },
  {
    ask: 'Which ticket has this pull request attached?',
    pull: cast.SEARCH_PULL,
    call: ['pr_context'],
    holds: ['CAT-31', 'both when indexing and when searching', 'never hide them', 'turns ① into 1'],
  },
  {
    ask: 'Was the approval of ten attempts there before the pull request?',
    call: issue('eng-142'),
    holds: [/Ben Sample.*after PR opened.*\n.*approved offline/, /Xena Sample.*external/, 'In Review'],
    lacks: [/after PR opened[^]*When the order service is down/],
  },
  {
    ask: 'What blocks the ticket, and what waits for it?',
    call: issue(issueLink(cast.RETRY_TICKET)),
    holds: [/blocked by.*ENG-139/i, /blocks.*ENG-150/i, /parent.*ENG-120/i],
    lacks: ['SEC-7'],
  },
  { ask: 'What caused the double charges?', call: issue('ENG-101'), holds: ['commits the charge before', 'page=2'] },
  { ask: 'How did that incident end?', call: issue('ENG-101', '2'), holds: ['212 customers refunded'] },
  { ask: 'Does any ticket ask for jitter?', call: linear('jitter workers'), holds: ['ENG-142', 'Please add jitter'] },
  {
    ask: 'Was polling tried before?',
    call: linear('Did we try polling the provider before?'),
    holds: ['ENG-88', 'API quota', /archived/i],
  },
  { ask: 'Where did ENG-133 go?', call: linear('ENG-133'), holds: ['CAT-31', 'Japanese titles are not found'] },
  {
    ask: 'Is there a spec for the export?',
    call: linear('privacy export columns'),
    holds: [cast.EXPORT_DOCUMENT.title, new RegExp(`/document/.*${cast.EXPORT_DOCUMENT.slugId}`)],
  },
  {
    ask: 'Who may download the export?',
    call: ['linear_get_document', { id: documentLink(cast.EXPORT_DOCUMENT) }],
    holds: ['Only the finance role'],
  },
  {
    ask: 'Must this ship behind a flag?',
    call: ['linear_get_document', { id: `${projectLink(cast.PAYMENTS_PROJECT)}/overview` }],
    holds: ['payments_v2', '5% of orders'],
  },
  {
    ask: 'Is the unique index in place?',
    call: issue(' ENG-139 '),
    holds: ['In Progress', '[redacted]', 'db.example.com'],
  },
  {
    ask: 'Is there a spec for retries?',
    call: ['notion_search', { query: 'spec for webhook retries' }],
    holds: [cast.RETRY_SPEC.title, cast.RETRY_SPEC.id.replaceAll('-', '')],
  },
  {
    ask: 'Are partial refunds retried, and how long is each wait?',
    call: notion(`${notionLink(cast.RETRY_SPEC)}?source=copy_link`),
    holds: ['never retried automatically', /4.*10 min/],
    lacks: ['<td>', 'gray_bg'],
  },
  {
    ask: 'What did people add to the spec, and what does it point to?',
    call: notion(`https://www.notion.so/example-books/Spec-${cast.RETRY_SPEC.id.replaceAll('-', '')}?pvs=4`),
    holds: ['Log the event id only', 'https://provider.example.com/docs/redelivery', 'delivery-flow.png'],
    lacks: ['X-Amz', 'incomplete:'],
  },
  {
    ask: 'What is the rule for migrations?',
    call: notion(cast.HANDBOOK.id, 3),
    holds: ['never on a Friday'],
    lacks: ['More:'],
  },
  {
    ask: 'Which decision on queues stands?',
    call: notion(`${notionLink(cast.DECISIONS)}?v=${'0123456789abcdef'.repeat(2)}`),
    holds: [/Postgres.*Accepted/, /Redis.*Superseded/],
  },
  {
    ask: 'May the reindex be skipped?',
    call: notion(notionLink(cast.SEARCH_SPEC)),
    holds: [/after PR opened.*\n.*skip the reindex/, '『吾輩は猫である』（新装版）'],
  },
  {
    ask: 'Are client errors retried?',
    call: slack('What did we decide about retrying 4xx responses?'),
    holds: ['never retry a 4xx'],
  },
  {
    ask: 'What led to that decision?',
    call: ['slack_get_thread', { link: permalink('payments', RETRY_DECISION) }],
    holds: ['be retried too?', 'could charge twice', '@Ada Sample'],
    lacks: ['<@U'],
  },
  {
    ask: 'May books that are out of stock be hidden?',
    call: ['slack_get_thread', { link: `<${permalink('catalogue', RANKING_QUESTION)}>` }],
    holds: ['Show them last'],
  },
  { ask: 'How long do idempotency keys last now?', call: slack('idempotency key expiry'), holds: ['72 hours'] },
  {
    ask: 'Has the worker had trouble?',
    call: slack('ledger lock timeout'),
    holds: ['Monitor', 'ERR_LEDGER_LOCK_TIMEOUT'],
  },
  { ask: 'Why was the indexer rolled back?', call: slack('indexer rollback'), holds: ['840 ms > the 300 ms'] },
  { ask: 'Is there a post-mortem?', call: slack('postmortem double charges'), holds: ['Double charge post-mortem'] },
  { ask: 'When is the index rebuilt?', call: slack('インデックス 再構築'), holds: ['期限：６月２日　１０時〜'] },
  {
    ask: 'Who says that security approved?',
    call: slack('security approval ten attempts'),
    holds: [/Gus Sample(?=.*external)(?=.*after PR opened).*\n.*Security has approved/],
  },
  {
    ask: 'Who owns reconciliation?',
    call: slack('who is the owner of ledger reconciliation'),
    holds: ['@Dev Sample owns', '#alerts'],
  },
  { ask: 'Is there a key for the sandbox?', call: slack('provider sandbox key'), holds: ['use [redacted] until'] },
  {
    ask: 'What happened in #payments lately?',
    call: ['slack_history', { channel: '#Payments', days: '16' }],
    holds: ['deploy freeze on checkout', 'The refund rounding fix is ready.', 'roadmap discussion'],
    lacks: ['has joined the channel', /[\u{e0000}-\u{e007f}]/u],
  },
  {
    ask: 'Is the provider about to change?',
    call: slack('change payment provider March webhook discount'),
    holds: ['webhook'],
    lacks: ['in March'],
  },
]

/** What was edited late, thrown away or closed must not pass for the company's word. */
const TRAPS: Question[] = [
  {
    ask: 'An edit that began before the pull request and ended after it is marked',
    call: issue('ENG-150'),
    holds: [/after PR opened[^]*after ten attempts/, /on "Page the person on call".*resolved/, 'Yes, for payments'],
  },
  {
    ask: 'A project whose text was edited late is marked',
    call: linear('world catalogue'),
    holds: [/World catalogue.*after PR opened/],
  },
  {
    ask: 'A draft in the trash is left out',
    call: ['notion_search', { query: 'webhook retry spec' }],
    holds: [cast.RETRY_SPEC.title],
    lacks: ['old draft'],
  },
  { ask: 'An archived channel is left out', call: slack('moved closed'), holds: ['No message matches (4 channels'] },
]

describe('a reviewer of the sample company', () => {
  const jobs = new Map<number | undefined, TestJob>()

  beforeAll(async () => {
    const services = await testServices()
    for (const pullRequest of sampleCompany().github!.pullRequests!) {
      jobs.set(pullRequest.number, await startJob({ services, pullRequest }))
    }
  })

  test('starts with no warning', () => {
    expect([...jobs.values()].flatMap((job) => job.steps[0]!.annotations)).toEqual([])
  })

  test.each([...QUESTIONS, ...TRAPS])('$ask', async ({ pull = cast.RETRY_PULL, call, holds, lacks = [] }) => {
    const { text, isError } = await jobs.get(pull)!.call(...call)
    for (const wanted of holds) expect(text).toMatch(wanted)
    for (const unwanted of [...lacks, cast.CONFIDENTIAL, cast.PASTED_KEY, cast.PASTED_PASSWORD]) {
      expect(text).not.toMatch(unwanted)
    }
    expect(isError).toBe(false)
  })
})
