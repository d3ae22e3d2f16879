// The parts that every source's results share. Their lines are the proxy's own, and no service's text can pass for one.
import type { Mark } from '../audit/log-format.js'
import { indent, join, oneLine, timestamp } from '../text/format.js'
import { removeInvisible } from '../text/invisible.js'
import { showMarks } from './marks.js'

export const SECTION_PREFIX = '=== '

const OWN_LINE =
  /^(?=[ \t]{0,3}(?:incomplete:|More: call|Rest: call|=== |#{1,6}\s{1,9}Comments\s{0,9}\(|\d+ calls? left\.))/gim

/** A document's own text. */
export function body(text: string | null | undefined): string {
  return removeInvisible(text ?? '')
    .trim()
    .replace(OWN_LINE, '\\')
}

export interface Entry {
  author: string
  time: string | number
  marks: Mark[]
  notes?: (string | false | null | undefined)[]
  text: string
}

/** A comment or a message: one line that says who wrote it and when, then its text, indented. */
export function entry({ author, time, marks, notes = [], text }: Entry): string {
  const heading = join([`${author}, ${timestamp(time)}${showMarks(marks)}`, ...notes], ' · ')
  return join([`- ${oneLine(heading)}`, indent(removeInvisible(text).trim())], '\n')
}

export function commentSection(comments: Entry[], which = 'oldest first'): string {
  return comments.length > 0 ? `## Comments (${comments.length}, ${which})\n${comments.map(entry).join('\n')}` : ''
}

export function heading(title: string, marks: Mark[]): string {
  return `# ${oneLine(title)}${showMarks(marks)}`
}

export function facts(parts: (string | false | null | undefined)[]): string {
  return oneLine(join(parts, ' · '))
}

export function list(label: string, lines: string[]): string {
  const items = lines.map(oneLine)
  if (items.length < 2) return items.length === 0 ? '' : `${label}: ${items[0]}`
  return `${label}:\n${items.map((item) => `- ${item}`).join('\n')}`
}
