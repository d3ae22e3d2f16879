const ELLIPSIS = '…'

export function byteLength(text: string): number {
  return Buffer.byteLength(text)
}

/** The longest start of `text` that fits in `maxBytes`, never ending inside a character. */
export function fit(text: string, maxBytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, maxBytes))).read)
}

export function clip(text: string, maxBytes: number): string {
  return byteLength(text) <= maxBytes ? text : fit(text, maxBytes - byteLength(ELLIPSIS)) + ELLIPSIS
}

/** For names and titles, whose line breaks could otherwise pass for lines of the result's own. */
export function oneLine(text: string): string {
  // A full-width space is part of how Japanese and Chinese text looks.
  return text.replace(/[\s\u0085]+/g, (spaces) => (spaces === '\u3000' ? spaces : ' ')).trim()
}

/** For a body under a heading line: once indented, none of its lines can pass for another heading. */
export function indent(text: string, by = '  '): string {
  return text.replace(/^(?=.)/gm, by)
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`
}

/** The first few names, and how many more there are. */
export function listSome(names: string[], shown = 5): string {
  return names.slice(0, shown).join(', ') + (names.length > shown ? ` and ${names.length - shown} more` : '')
}

/** Joins the parts that are there. */
export function join(parts: (string | false | null | undefined)[], separator: string): string {
  return parts.filter(Boolean).join(separator)
}

/** UTC, to the minute. */
export function timestamp(time: string | number): string {
  return new Date(time).toISOString().slice(0, 16).replace('T', ' ')
}

/** Splits a list as people type it: commas or new lines, stray spaces, YAML dashes, brackets or quotes. */
export function splitList(text: string): string[] {
  const entries = text.split(/[,\r\n]/).map((entry) =>
    entry
      .trim()
      .replace(/^(?:- +|\[ *)?["']?/, '')
      .replace(/["']? ?\]?$/, ''),
  )
  return [...new Set(entries.filter(Boolean))]
}
