import { describeFailure } from '../server/tool.js'

export interface CursorPage<T> {
  items: T[]
  next?: string | null
  /** What the service says, which may not come with a cursor. */
  hasMore?: boolean | null
}

export const NO_CURSOR = 'the service has more, but gave no cursor for it.'

export interface Collected<T> {
  items: T[]
  /** Why the list stops short, if it does. */
  cutShort?: string
}

/** Follows a cursor from `first`. A failure, a repeated cursor or `maxPages` ends it with what was read, and says so. */
export async function followCursor<T>(
  first: CursorPage<T>,
  readPage: (cursor: string) => Promise<CursorPage<T>>,
  maxPages: number,
): Promise<Collected<T>> {
  const pages = [first.items]
  const seen = new Set<string>()
  const stop = (cutShort?: string): Collected<T> => ({ items: pages.flat(), cutShort })
  let page = first
  for (let cursor = page.next; cursor; cursor = page.next) {
    if (seen.has(cursor)) return stop('the service repeated a page.')
    if (pages.length >= maxPages) return stop(`at most ${maxPages} pages are read.`)
    seen.add(cursor)
    try {
      page = await readPage(cursor)
      pages.push(page.items)
    } catch (error) {
      return stop(describeFailure(error))
    }
  }
  return stop(page.hasMore ? NO_CURSOR : undefined)
}

/** A service that repeats a page repeats its items. */
export function uniqueBy<T>(items: T[], key: (item: T) => string): T[] {
  return [...new Map(items.map((item) => [key(item), item])).values()]
}
