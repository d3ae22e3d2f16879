import { byteLength, clip, count, fit, join, oneLine } from '../text/format.js'
import { refusal } from './tool.js'

const WARN_AT_CALLS_LEFT = 10

/** Room for the calls-left note and the `More:` line. It is fixed, so that pages do not shift between calls. */
const NOTE_BYTES = 72

export interface Paged {
  pages: string[]
  gaps: string[]
}

/** How much text fits on one page beside the notes. */
export function pageRoom(gaps: string[], maxBytes: number): number {
  return maxBytes - NOTE_BYTES - gapLines(gaps, maxBytes).reduce((sum, line) => sum + byteLength(line) + 1, 0)
}

/** Every page repeats these, so they get at most half of it. */
function gapLines(gaps: string[], maxBytes: number): string[] {
  const all = [...new Set(gaps)]
  const most = Math.min(8, Math.ceil(maxBytes / 256))
  const shown =
    all.length > most ? [...all.slice(0, most - 1), `and ${all.length - most + 1} more: ${all[most - 1]}`] : all
  const bytesEach = Math.min(400, Math.floor(maxBytes / 2 / shown.length))
  return shown.map((gap) => clip(`incomplete: ${oneLine(gap)}`, bytesEach))
}

/** Cuts between lines. Only a line longer than a whole page is cut inside, and then between characters. */
export function cutPages(text: string, room: number): string[] {
  const pages: string[] = []
  for (let start = 0; ;) {
    const fitting = fit(text.slice(start, start + room + 1), room)
    if (start + fitting.length === text.length) return [...pages, fitting]
    const lineEnd = text[start + fitting.length] === '\n' ? fitting.length : fitting.lastIndexOf('\n')
    const nextLine = text.slice(start + lineEnd + 1, start + lineEnd + 2 + room).split('\n', 1)[0] ?? ''
    const cutsLine = lineEnd < 0 || (lineEnd < fitting.length && byteLength(nextLine) > room)
    pages.push(cutsLine ? fitting : fitting.slice(0, lineEnd))
    start += cutsLine ? fitting.length : lineEnd + 1
  }
}

export function paginate(text: string, gaps: string[], maxBytes: number): Paged {
  return { pages: cutPages(text, pageRoom(gaps, maxBytes)), gaps: gapLines(gaps, maxBytes) }
}

function callsLeftNote(callsLeft: number): string {
  return callsLeft <= WARN_AT_CALLS_LEFT ? `${count(callsLeft, 'call')} left.` : ''
}

export function renderPage(paged: Paged, page: number, pageArgument: string, callsLeft: number): string {
  const body = paged.pages[page - 1]
  if (body === undefined)
    throw refusal(`there is no page ${page}: this result has ${count(paged.pages.length, 'page')}.`)
  const more = page < paged.pages.length && `More: call again with ${pageArgument}=${page + 1}`
  return join([body, ...paged.gaps, callsLeftNote(callsLeft), more], '\n')
}

/** Some agents drop `isError`, so the text says it too. */
export function renderError(message: string, maxBytes: number, callsLeft = Infinity): string {
  return join([clip(`Error: ${message}`, maxBytes - NOTE_BYTES), callsLeftNote(callsLeft)], '\n')
}
