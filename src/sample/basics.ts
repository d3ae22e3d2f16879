import { createHash } from 'node:crypto'

/** The fictional company's name in the addresses of all four services. */
export const SLUG = 'example-books'
export const COMPANY_NAME = 'Example Books'
export const DEFAULT_AUTHOR = 'Ada Sample'

export function daysAgo(days: number): string {
  return new Date(Date.now() - days * 86_400_000).toISOString()
}

export function hoursAgo(hours: number): string {
  return daysAgo(hours / 24)
}

/** Whatever names no time was written well before the default pull request opened, one day ago. */
export const DEFAULT_TIME = daysAgo(10)

/** The same seed always gives the same digits. */
export function hexOf(seed: string, length: number): string {
  return createHash('sha256').update(seed).digest('hex').slice(0, length)
}

export function dashed(id: string): string {
  return id.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12})$/, '$1-$2-$3-$4-$5')
}

/** A UUID for a Notion page, block or database, or for anything else that needs one. */
export function uuid(seed: string): string {
  return dashed(hexOf(seed, 32))
}

export function slugOf(title: string): string {
  return (title.match(/[A-Za-z0-9]+/g) ?? []).join('-')
}

/** Whether every word of the query, in any order and case, is somewhere in the text. */
export function hasWords(text: string, query: string): boolean {
  const lower = text.toLowerCase()
  return wordsOf(query).every((word) => lower.includes(word))
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
}

export function groupBy<T>(items: T[], keyOf: (item: T) => string | undefined): Map<string | undefined, T[]> {
  const groups = new Map<string | undefined, T[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (groups.has(key)) groups.get(key)?.push(item)
    else groups.set(key, [item])
  }
  return groups
}
