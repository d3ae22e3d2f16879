// What a run read: the items of its calls, once each, with what was opened apart from what was only listed.

import type { CallLine, Item, Mark } from './log-format.js'

export interface Reading {
  source: string
  id: string
  /** Present only when it is safe to click. */
  link?: string
  /** Present when this is a Slack channel's history. */
  messages?: number
}

export interface MarkedReading extends Reading {
  marks: Mark[]
}

export interface Readings {
  opened: Reading[]
  /** The agent saw no more of these than a search's excerpt or a database's row. */
  listed: Reading[]
  marked: MarkedReading[]
}

/** Exactly the links that the proxy builds. */
const PROXY_LINKS = [
  /^https:\/\/linear\.app\/\w[\w%-]{0,99}\/(issue|document|project)\/[\w-]{1,100}$/,
  /^https:\/\/www\.notion\.so\/[0-9a-f]{32}$/,
  /^https:\/\/([a-z0-9-]{1,63}\.){0,2}slack\.com\/archives\/\w{1,30}\/p\d{1,20}(\?thread_ts=[\d.]{1,21}(&cid=\w{1,30})?)?$/,
]

export function readingOf({ source, id, link }: Item, verified: boolean): Reading {
  const clickable = verified && link !== undefined && PROXY_LINKS.some((pattern) => pattern.test(link))
  return { source, id, link: clickable ? link : undefined }
}

const keyOf = ({ source, id }: Item): string => `${source} ${id}`

/** A search lists its hits. A Notion database, which is logged first, lists its rows. */
const isOnlyListed = (tool: string, place: number): boolean =>
  tool.endsWith('_search') || (tool === 'notion_get_page' && place > 0)

export function readingsOf(calls: CallLine[], verified: boolean): Readings {
  const opened = new Map<string, Reading>()
  const inHistory = new Set<string>()
  const listed = new Map<string, Item>()
  const marked = new Map<string, MarkedReading>()

  /** A page of history is up to 150 messages, so a channel's messages count as one reading. */
  function addToHistory(message: Item): void {
    if (inHistory.has(keyOf(message))) return
    inHistory.add(keyOf(message))
    const channel = { ...message, id: message.id.split('/', 1)[0] ?? '' }
    const history = opened.get(keyOf(channel)) ?? readingOf(channel, verified)
    history.messages = (history.messages ?? 0) + 1
    opened.set(keyOf(channel), history)
  }

  for (const { tool, items = [] } of calls) {
    for (const [place, item] of items.entries()) {
      const key = keyOf(item)
      if (isOnlyListed(tool, place)) listed.set(key, item)
      else if (tool === 'slack_history') addToHistory(item)
      else opened.set(key, readingOf(item, verified))

      if (item.marks.length > 0) {
        const marks = [...new Set([...(marked.get(key)?.marks ?? []), ...item.marks])]
        marked.set(key, { ...readingOf(item, verified), marks })
      }
    }
  }

  const wasRead = (key: string): boolean => opened.has(key) || inHistory.has(key)
  return {
    opened: [...opened.values()],
    listed: [...listed].filter(([key]) => !wasRead(key)).map(([, item]) => readingOf(item, verified)),
    marked: [...marked].sort(([a], [b]) => Number(wasRead(b)) - Number(wasRead(a))).map(([, reading]) => reading),
  }
}
