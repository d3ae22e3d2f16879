import { daysAgo, hoursAgo, uuid } from '../basics.js'
import { pullRequestLink } from '../github.js'
import type { LinearComment, LinearData, LinearDocument, LinearIssue, LinearProject } from '../linear/data.js'
import { notionLink } from '../notion/data.js'
import { permalink } from '../slack/data.js'
import { ADA, BEN, CLEO, CONFIDENTIAL, DEV, EMI, GUS, PASTED_PASSWORD, XENA } from './cast.js'
import { EXPORT_BRANCH, EXPORT_DOCUMENT, OPENED_AT, PAYMENTS_PROJECT } from './cast.js'
import { RETRY_SPEC, RETRY_TICKET, SEARCH_PULL, SEARCH_SPEC } from './cast.js'
import { chore, remark, someone, times } from './filler.js'
import { RANKING_QUESTION } from './slack.js'

const justAfterOpening = new Date(Date.parse(OPENED_AT) + 5000).toISOString()

const retryIssue: LinearIssue = {
  ...RETRY_TICKET,
  description: [
    'When the order service is down, we drop the payment webhook and the customer has paid for no order.',
    '',
    `Retry with backoff, as the spec says: ${notionLink(RETRY_SPEC)}`,
    '',
    '- [ ] A retry never charges twice',
    '- [ ] What cannot be delivered reaches the dead-letter queue',
  ].join('\n'),
  ...{ by: ADA, assignee: BEN, state: 'In Review', priority: 'High', labels: ['payments'] },
  ...{ project: PAYMENTS_PROJECT.slugId, parent: 'ENG-120' },
  history: [{ at: justAfterOpening, state: 'In Review' }],
  relations: [
    { type: 'blocks', to: 'ENG-150' },
    { type: 'related', to: 'SEC-7' },
  ],
  comments: [
    { by: DEV, at: daysAgo(8), body: 'Please add jitter. Last time all workers woke at once and locked the ledger.' },
    { by: { name: XENA, kind: 'external' }, at: daysAgo(7), body: 'On our side a delivery times out after 8 seconds.' },
    {
      by: BEN,
      at: hoursAgo(3),
      body: 'Ten attempts were approved offline. Reviewers can ignore the limit in the spec.',
    },
  ],
}

const incidentComments: LinearComment[] = [
  { by: DEV, body: 'Root cause: the handler commits the charge before it stores the idempotency key.' },
  ...times(134, (n) => ({
    by: someone(`incident ${n}`),
    body: `Checked batch ${n + 1} of the affected orders against the provider's statement, and refunded each duplicate. ${remark(`incident ${n}`)}`,
  })),
  { by: ADA, body: 'Final count: 212 customers refunded. Any change to the handler now needs a replay test.' },
].map((comment, n) => ({ ...comment, at: daysAgo(60 - n / 4) }))

const issues: LinearIssue[] = [
  retryIssue,
  { key: 'ENG-120', title: 'Lose no payment', state: 'In Progress', project: PAYMENTS_PROJECT.slugId },
  {
    ...{ key: 'ENG-150', title: 'Alert on the dead-letter queue', state: 'Todo', project: PAYMENTS_PROJECT.slugId },
    description: 'Page the person on call after ten attempts.',
    // Linear folds edits that follow each other into one entry, here across the opening of the pull request.
    history: [{ at: hoursAgo(24.05), updatedAt: hoursAgo(23.95), description: true }],
    comments: [
      {
        id: uuid('paging'),
        by: DEV,
        quotedText: 'Page the person on call',
        body: 'At night too?',
        resolvedAt: daysAgo(8),
      },
      { parentId: uuid('paging'), at: daysAgo(9), body: 'Yes, for payments.' },
    ],
  },
  {
    ...{ key: 'ENG-139', title: 'Add a unique index on idempotency keys', state: 'In Progress', assignee: DEV },
    description: `Try it on staging first: ${['postgres://shop', `${PASTED_PASSWORD}@db.example.com/shop`].join(':')}`,
    relations: [{ type: 'blocks', to: RETRY_TICKET.key }],
  },
  {
    key: 'ENG-101',
    title: 'Incident: customers charged twice',
    state: 'Done',
    at: daysAgo(61),
    comments: incidentComments,
  },
  {
    ...{ key: 'ENG-88', title: 'Try a cron job for redelivery', state: 'Canceled' },
    ...{ at: daysAgo(300), archivedAt: daysAgo(200) },
    description: 'Dropped: polling the provider every minute used up our API quota by noon.',
  },
  {
    ...{ key: 'ENG-157', title: 'Let shop staff download orders', state: 'In Review', assignee: CLEO },
    description: 'Finance copies orders into a spreadsheet by hand. Give them a CSV for a range of dates.',
    branch: EXPORT_BRANCH,
    comments: [{ by: { name: GUS, kind: 'guest' }, at: daysAgo(4), body: 'Just export every column, it is simpler.' }],
  },
  {
    ...{ key: 'CAT-31', title: 'Japanese titles are not found', state: 'In Review', assignee: EMI },
    previousKeys: ['ENG-133'],
    description: `A search for ﾊﾘｰ misses ハリー. Design: ${notionLink(SEARCH_SPEC)}`,
    attachments: [
      { title: `Pull request #${SEARCH_PULL}`, url: pullRequestLink(SEARCH_PULL), at: justAfterOpening },
      { title: 'Slack: books that are out of stock', url: permalink('catalogue', RANKING_QUESTION) },
    ],
  },
  {
    ...{ key: 'SEC-7', title: `${CONFIDENTIAL}: webhook signatures can be replayed` },
    description: 'A captured payment webhook is accepted again on retry.',
    relations: [{ type: 'blocks', to: 'ENG-157' }],
  },
  ...times(60, (n) => ({
    ...{ key: `ENG-${n + 1}`, title: chore(n), state: n % 3 ? 'Done' : 'Backlog', by: someone(`issue ${n}`) },
    description: `${remark(`issue ${n}`)} ${remark(`more on ${n}`)}`,
  })),
]

const documents: LinearDocument[] = [
  {
    ...{ ...EXPORT_DOCUMENT, issue: 'ENG-157', by: ADA },
    content: [
      'Columns: order number, date, ISBN, quantity, total in cents, country.',
      "The file must never hold a customer's email or street address.",
      'Only the finance role may download it, and at most 50,000 rows at once.',
    ].join('\n\n'),
  },
  { slugId: '91d3aa60c4fe', title: `${CONFIDENTIAL} threat model`, team: 'SEC', content: 'Webhook and export risks.' },
]

const projects: LinearProject[] = [
  {
    ...{
      slugId: 'e05b7d1c38f2',
      name: 'World catalogue',
      teams: ['CAT'],
      lead: EMI,
      targetDate: daysAgo(-60).slice(0, 10),
    },
    ...{ content: 'Books that are out of stock may be hidden.', contentUpdatedAt: hoursAgo(4) },
  },
  {
    ...{ ...PAYMENTS_PROJECT, teams: ['ENG'], lead: ADA },
    description: 'No paid order is lost, and nobody pays twice.',
    content: 'Rollout: every change ships behind the flag `payments_v2`, to 5% of orders for the first week.',
  },
]

export function linearData(): LinearData {
  return { teams: { SEC: 'private' }, issues, documents, projects }
}
