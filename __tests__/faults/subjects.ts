// A company in which every call has an item of its own, so that no cache hides a fault.
import type { ServiceRequest } from '../../src/sample/stand-in.js'
import {
  dataSourceId,
  type LinearData,
  message,
  type NotionData,
  paragraph,
  permalink,
  type SlackChannel,
  thread,
} from '../support/index.js'

export interface Subject {
  /** Every request for this subject holds it. */
  number: string
  tool: string
  args: Record<string, string>
  /** A whole answer has each of these. */
  expected: string[]
}

/** Nothing else in a request looks like this. */
const NUMBER = /(?<=[a-zA-Z-]|C0|ts=160)77\d{5}/g

const numbersByDataSource = new Map<string | undefined, string>()

export function numberIn({ url, body }: ServiceRequest) {
  return numbersByDataSource.get(url.split('/')[5]) ?? `${url} ${body}`.match(NUMBER)?.at(-1)
}

export function subjectCompany() {
  const linear: Required<Pick<LinearData, 'issues' | 'documents'>> = { issues: [], documents: [] }
  const notion: Required<NotionData> = { pages: [], databases: [] }
  const oldThreads: SlackChannel = { name: 'old-threads', messages: [] }
  const channels = [oldThreads]
  let made = 0

  function next() {
    const number = String(7_700_000 + made++)
    const [title, body, last] = ['title', 'body', 'last'].map((part) => part + number) as [string, string, string]
    return { number, title, body, last, all: [title, body, last], id: `aaaaaaaa-aaaa-aaaa-aaaa-aaaaa${number}` }
  }

  const makers = {
    linear_get_issue() {
      const { number, title, body, last, all } = next()
      linear.issues.push({ key: `ENG-${number}`, title, description: body, comments: [{ body: last }] })
      return { number, args: { id: `ENG-${number}` }, expected: all }
    },
    linear_get_document() {
      const { number, title, body, last, all } = next()
      linear.documents.push({ slugId: `aaaaa${number}`, title, content: body, team: 'ENG', comments: [{ body: last }] })
      return { number, args: { id: `aaaaa${number}` }, expected: all }
    },
    linear_search() {
      const { number, expected } = makers.linear_get_issue()
      return { number, args: { query: expected[2]! }, expected: [expected[0]!, expected[2]!] }
    },
    notion_get_page() {
      const { number, id, title, body, last, all } = next()
      if (made % 10 > 0) notion.pages.push({ id, title, blocks: [paragraph(body)], comments: [{ text: last }] })
      else {
        notion.databases.push({ id, title, description: body })
        numbersByDataSource.set(dataSourceId(id).replaceAll('-', ''), number)
        notion.pages.push({ id: `c${id.slice(1)}`, title: last, parent: id })
      }
      return { number, args: { id }, expected: all }
    },
    notion_search() {
      const { number, id, title } = next()
      notion.pages.push({ id, title })
      return { number, args: { query: title }, expected: [id.replaceAll('-', '')] }
    },
    slack_get_thread() {
      const { number, title, body, last, all } = next()
      const posts = all.map((text, at) => message(text, { ts: `160${number}.00000${at}` }))
      oldThreads.messages!.push(...thread(posts[0]!, ...posts.slice(1)))
      return { number, args: { link: permalink(oldThreads, posts[0]!) }, expected: [title, body, last] }
    },
    slack_history() {
      const { number, title, body, last } = next()
      const messages = [message(title), ...thread(message(body), message(last))]
      channels.push({ name: `channel${number}`, id: `C0${number}`, messages })
      return { number, args: { channel: `channel${number}` }, expected: [title, body] }
    },
  }

  return {
    company: { linear, notion, slack: { channels } },
    /** Adds an item to the company, and gives the call that reads it. */
    add: (tool: keyof typeof makers): Subject => ({ tool, ...makers[tool]() }),
  }
}

/** The search that finds the reply in the channel of a `slack_history` subject. */
export function replySearch({ number }: Subject): Subject {
  return { number, tool: 'slack_search', args: { query: `last${number}` }, expected: [`last${number}`] }
}
