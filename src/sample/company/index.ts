// Example Books, a fictional online bookshop. Each of its pull requests has a fault that only its context shows.
import type { PullRequest } from '../github.js'
import type { Company } from '../services.js'
import { EXPORT_BRANCH, EXPORT_PULL, OPENED_AT, RETRY_PULL, RETRY_TICKET, SEARCH_PULL } from './cast.js'
import { linearData } from './linear.js'
import { notionData } from './notion.js'
import { slackData } from './slack.js'

const pullRequests: PullRequest[] = [
  // Names its ticket. The spec allows five attempts, a thread rules out 4xx, and the approvals came late.
  {
    ...{ number: RETRY_PULL, title: `${RETRY_TICKET.key}: ${RETRY_TICKET.title}`, branch: 'ben/webhook-retries' },
    body: 'Retries every failed webhook up to ten times, whatever the status. See also SEC-7.',
  },
  // Linear knows its branch. The ticket's document forbids the email column.
  {
    ...{ number: EXPORT_PULL, title: 'Export orders as CSV', branch: EXPORT_BRANCH },
    body: "Adds a UTF-8 download with ISO-8601 dates, totals and the customer's email.",
  },
  // Linear knows its URL. The design asks for both sides, and an old thread forbids hiding books.
  {
    ...{ number: SEARCH_PULL, title: 'Normalise search queries', branch: 'emi/nfkc' },
    body: 'Applies NFKC to the query, and hides books that are out of stock.',
  },
]

/** A new copy of the sample company, free to change. */
export function sampleCompany(): Company {
  const github = { pullRequests: pullRequests.map((pull) => ({ ...pull, openedAt: OPENED_AT })) }
  return structuredClone({ linear: linearData(), notion: notionData(), slack: slackData(), github })
}
