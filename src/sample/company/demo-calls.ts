import { notionLink } from '../notion/data.js'
import { DECISIONS } from './cast.js'

export interface DemoCall {
  question: string
  tool: string
  args: Record<string, string>
  /** The lines of the answer that the demo prints. */
  show: RegExp
}

/** What a reviewer of the first pull request asks. */
export const DEMO_CALLS: DemoCall[] = [
  {
    question: 'The change retries every failure ten times. What was asked for?',
    tool: 'pr_context',
    args: {},
    show: /^Pull request|^# |five attempts|Decision:|after PR opened|ten attempts/i,
  },
  {
    question: 'Has this code gone wrong before?',
    tool: 'linear_search',
    args: { query: 'customers charged twice root cause' },
    show: /ENG-101|Root cause/,
  },
  {
    question: 'Where must the queue live?',
    tool: 'notion_get_page',
    args: { id: notionLink(DECISIONS) },
    show: /Queues/,
  },
  {
    question: 'Do idempotency keys outlast the retries?',
    tool: 'slack_search',
    args: { query: 'when do idempotency keys expire?' },
    show: /./,
  },
  {
    question: 'What if someone pasted a key?',
    tool: 'slack_search',
    args: { query: 'sandbox vault' },
    show: /Dev Sample|redacted/,
  },
]
