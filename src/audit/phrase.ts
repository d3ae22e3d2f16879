// The one way that a log's text reaches a reader. A bare string in a phrase is our own wording; all else is quoted.

export type Span = string | { quote: string; link?: string }
export type Phrase = Span[]

const UNSEEN = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu
/** A runner obeys `::name::` at the start of a line, and `##[name]` anywhere in one. */
const WORKFLOW_COMMAND = /^(\s*):(?=:)|#(?=#\[)/g

const unicodeEscape = (text: string): string =>
  text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)

/** One line in which controls, invisible characters and workflow commands are spelled out, as JSON would. */
export function printable(text: string): string {
  return text
    .replace(UNSEEN, unicodeEscape)
    .replace(WORKFLOW_COMMAND, (match, indent: string = '') => indent + unicodeEscape(match.slice(-1)))
}

export function clipped(text: string, length: number): string {
  const line = text.slice(0, length).replace(/\s+/g, ' ').trim()
  return text.length > length ? `${line.replace(/\p{Cs}$/u, '')}…` : line
}

export const quote = (text: string, length: number, link?: string): Span => ({
  quote: clipped(text, length) || '""',
  link,
})

/** Our own wording, with its `backticks` as quotes. */
export const prose = (text: string): Phrase =>
  text.split('`').map((part, index) => (index % 2 ? { quote: part } : part))

export const joined = (phrases: Phrase[], separator: string): Phrase =>
  phrases.flatMap((phrase, index) => (index === 0 ? phrase : [separator, ...phrase]))

export const toText = (phrase: Phrase): string =>
  printable(phrase.map((span) => (typeof span === 'string' ? span : span.quote)).join(''))

/** Also escapes what Markdown acts on, in case a reader takes the HTML for Markdown. */
export const escapeHtml = (text: string): string =>
  printable(text).replace(/[&<>"'`|[\]]/g, (character) => `&#${character.charCodeAt(0)};`)

/** GitHub leaves the inside of `code` and `a` alone: no mention, issue link, emoji, autolink or math. */
export function toHtml(phrase: Phrase): string {
  const spanHtml = (span: Span): string => {
    if (typeof span === 'string') return escapeHtml(span)
    const text = escapeHtml(span.quote)
    return span.link === undefined ? `<code>${text}</code>` : `<a href="${escapeHtml(span.link)}">${text}</a>`
  }
  return phrase.map(spanHtml).join('')
}
