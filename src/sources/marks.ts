import { type Mark, MARKS } from '../audit/log-format.js'
import type { PullRequest } from './source.js'

/** `writtenAt` is the last time at which the text changed, in milliseconds. */
export function marksOf(pullRequest: PullRequest | undefined, writtenAt: number, isExternal = false): Mark[] {
  const isLate = writtenAt > Date.parse(pullRequest?.createdAt ?? '')
  return MARKS.filter((mark) => (mark === 'external' ? isExternal : isLate))
}

/** The latest of some ISO times, in milliseconds. */
export function latest(...times: (string | null | undefined)[]): number {
  return Math.max(0, ...times.map((time) => Date.parse(time ?? '') || 0))
}

export function allMarks(marks: Mark[][]): Mark[] {
  return MARKS.filter((mark) => marks.some((some) => some.includes(mark)))
}

/** To follow a name or a title. */
export function showMarks(marks: Mark[]): string {
  return marks.map((mark) => ` [${mark}]`).join('')
}
