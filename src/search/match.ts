import { LRUCache } from 'lru-cache'
import { stemmer } from 'stemmer'
import { REDACTED } from '../text/clean.js'
import { fold, keywordsOf, type Term, termsOf } from './terms.js'

const LONGEST_ENDING = 20
const CASED_LETTER = /[\p{Ll}\p{Lu}]/u

const stems = new LRUCache<string, string>({ max: 20_000, memoMethod: stemmer })

function isWordCharacter(text: string, at: number): boolean {
  const code = text.charCodeAt(at)
  return code > 127 ? CASED_LETTER.test(text.charAt(at)) : (code >= 97 && code <= 122) || (code >= 48 && code <= 57)
}

/** How well the term's needle, found at `at` in folded text, stands for its word: from 0, not at all, to 1. */
function quality(term: Term, text: string, at: number): number {
  if (term.kind === 'literal') return 1
  const startsWord = !isWordCharacter(text, at - 1)
  const hasWord = text.startsWith(term.word, at)
  if (startsWord && hasWord && !isWordCharacter(text, at + term.word.length)) return 1
  if (term.kind === 'exact') return 0
  if (!startsWord) return hasWord && term.word.length > 3 ? 0.45 : 0

  let end = at + term.needle.length
  while (isWordCharacter(text, end) && end < at + term.word.length + LONGEST_ENDING) end++
  if (stems.memo(text.slice(at, end)) === term.stem) return 0.9
  if (hasWord) return 0.6
  return term.needle.length >= 5 ? 0.4 : 0
}

/** Where the needle is next. Overlapping finds are skipped, or a long needle would be compared at every letter. */
function nextPlace({ needle }: Term, text: string, at: number): number {
  return text.indexOf(needle, at + Math.max(1, needle.length))
}

export function bestQuality(term: Term, text: string): number {
  let best = 0
  for (let at = text.indexOf(term.needle); at >= 0 && best < 1; at = nextPlace(term, text, at)) {
    best = Math.max(best, quality(term, text, at))
  }
  return best
}

/** The first few places in folded text where the term matches. */
export function places(term: Term, text: string, most: number): number[] {
  const found: number[] = []
  for (let at = text.indexOf(term.needle); at >= 0 && found.length < most; at = nextPlace(term, text, at)) {
    if (quality(term, text, at) > 0) found.push(at)
  }
  return found
}

/** The weight of the terms that a text has. */
export function weightIn(text: string, terms: Term[]): number {
  const folded = fold(text)
  return terms.reduce((sum, term) => sum + (places(term, folded, 1).length > 0 ? term.weight : 0), 0)
}

function isEveryTermIn(folded: string, terms: Term[]): boolean {
  return terms.every((term) => term.isBonus || places(term, folded, 1).length > 0)
}

export function hasEveryTerm(text: string, terms: Term[]): boolean {
  return isEveryTermIn(fold(text), terms)
}

/** Whether the text has each word of a query just as it was sent. Only a plain word may be there in another form. */
export function showsEveryWord(text: string, query: string): boolean {
  const folded = fold(text)
  const isShown = (word: string): boolean =>
    folded.includes(fold(word)) || (/^[a-z]+$/i.test(word) && isEveryTermIn(folded, termsOf(word)))
  return keywordsOf(query).every((word) => isShown(word.replace(/^["'`(]|["'`)]$/g, '')))
}

/**
 * A service searches text that we redact, so a hit could confirm a guess at a secret, a letter at a time. A hit with
 * a redaction is therefore shown only when its clean text explains it, which does not depend on the secret.
 */
export function couldConfirmGuess(cleanText: string, sentQuery: string): boolean {
  return cleanText.includes(REDACTED) && !showsEveryWord(cleanText, sentQuery)
}
