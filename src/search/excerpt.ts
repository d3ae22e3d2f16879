import { oneLine } from '../text/format.js'
import { places } from './match.js'
import { fold, type Term } from './terms.js'

/** How far a cut may move to fall between words, so that no link is printed in part. */
const LONGEST_WORD = 200

/** Folding can change a text's length, as `ﬁ` becomes `fi`. */
function unfoldedPlace(text: string, folded: string, place: number): number {
  if (text.length === folded.length) return place
  let [low, high, foldedLow] = [0, text.length, 0]
  while (high - low > 8) {
    const middle = (low + high) >> 1
    const foldedMiddle = foldedLow + fold(text.slice(low, middle)).length
    if (foldedMiddle <= place) [low, foldedLow] = [middle, foldedMiddle]
    else high = middle
  }
  return low
}

/** Where the stretch that has the most terms begins. */
function densestPlace(text: string, terms: Term[], span: number): number {
  const folded = fold(text)
  const found = terms.map((term) => ({ weight: term.weight, at: places(term, folded, 12) }))
  const weightFrom = (start: number): number =>
    found.reduce(
      (sum, { weight, at }) => sum + (at.some((place) => place >= start && place < start + span) ? weight : 0),
      0,
    )
  const starts = found.flatMap(({ at }) => at).sort((a, b) => a - b)
  const weights = starts.map(weightFrom)
  return unfoldedPlace(text, folded, starts[weights.indexOf(Math.max(...weights))] ?? 0)
}

/** About `length` characters on one line, around the terms. The text must be clean, or a cut could expose part of a secret. */
export function excerpt(cleanText: string, terms: Term[], length: number): string {
  const text = oneLine(cleanText)
  if (text.length <= length * 1.2) return text
  let start = Math.max(
    0,
    Math.min(densestPlace(text, terms, length * 0.7) - Math.floor(length / 4), text.length - length),
  )
  let end = start + length
  const wordStart = text.lastIndexOf(' ', start) + 1
  const wordEnd = `${text} `.indexOf(' ', end)
  const isSpaced = (from: number, to: number): boolean =>
    to - from < LONGEST_WORD && /^[!-\u2fff]*$/.test(text.slice(from, to))
  if (isSpaced(wordStart, start)) start = wordStart
  if (isSpaced(end, wordEnd)) end = wordEnd
  const cut = text.slice(start, end).replace(/^\p{Cs}|\p{Cs}$/gu, '')
  return `${start > 0 ? '… ' : ''}${cut}${end < text.length ? ' …' : ''}`
}
