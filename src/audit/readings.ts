// What a run read: the items of its calls, once each, with what was opened apart from what a search only listed.

import type { CallLine, Item, Mark } from './log-format.js'

export interface Reading {
  source: string
  id: string
  kind: 'item' | 'thread' | 'history'
  /** Present only when it is safe to click. */
  link?: string
  /** Of a thread or a channel's history. */
  messages?: number
}

export interface MarkedReading extends Reading {
  marks: Mark[]
}

export interface Readings {
  opened: Reading[]
  /** The agent saw no more of these than an excerpt in a search. */
  listed: Reading[]
  marked: MarkedReading[]
}

/** Exactly the links that the proxy builds. */
const PROXY_LINKS = [
  /^https:\/\/linear\.app\/[\w-]{1,100}\/(issue|document|project)\/[\w-]{1,100}$/,
  /^https:\/\/www\.notion\.so\/[0-9a-f]{32}$/,
  /^https:\/\/([a-z0-9-]{1,63}\.){0,2}slack\.com\/archives\/\w{1,30}\/p\d{1,20}(\?thread_ts=[\d.]{1,21}&cid=\w{1,30})?$/,
]

export function readingOf({ source, id, link }: Item, verified: boolean): Reading {
  const clickable = verified && link !== undefined && PROXY_LINKS.some((pattern) => pattern.test(link))
  return { source, id, kind: 'item', link: clickable ? link : undefined }
}

const keyOf = ({ source, id }: Item): string => `${source} ${id}`

export function readingsOf(calls: CallLine[], offeredName: (tool: string) => string, verified: boolean): Readings {
  const opened = new Map<string, Reading>()
  const read = new Set<string>()
  const searched = new Map<string, Item>()
  const marked = new Map<string, MarkedReading>()

  for (const call of calls) {
    const tool = offeredName(call.tool)
    for (const item of call.items ?? []) {
      const key = keyOf(item)
      if (tool.endsWith('_search')) {
        searched.set(key, item)
      } else if (!read.has(key)) {
        read.add(key)
        open(opened, item, tool, verified)
      }
      if (item.marks.length > 0) {
        const marks = [...new Set([...(marked.get(key)?.marks ?? []), ...item.marks])]
        marked.set(key, { ...readingOf(item, verified), marks })
      }
    }
  }

  const markedEntries = [...marked].sort(([a], [b]) => Number(read.has(b)) - Number(read.has(a)))
  return {
    opened: [...opened.values()],
    listed: [...searched].filter(([key]) => !read.has(key)).map(([, item]) => readingOf(item, verified)),
    marked: markedEntries.map(([, reading]) => reading),
  }
}

/** Slack's items are single messages. A person thinks of them as a thread or a channel, so they are counted as one. */
function open(opened: Map<string, Reading>, item: Item, tool: string, verified: boolean): void {
  if (item.source !== 'slack') {
    opened.set(keyOf(item), readingOf(item, verified))
    return
  }
  const channel = item.id.split('/', 1)[0] ?? ''
  const parent = /[?&]thread_ts=([\d.]+)/.exec(item.link ?? '')?.[1]
  const kind = tool === 'slack_history' ? 'history' : 'thread'
  const id = kind === 'history' ? channel : parent === undefined ? item.id : `${channel}/${parent}`
  const key = keyOf({ ...item, id })
  const group = opened.get(key) ?? { ...readingOf(item, verified), id, kind }
  group.messages = (group.messages ?? 0) + 1
  opened.set(key, group)
}
