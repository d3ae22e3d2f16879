// Turns a query, from one word to a whole question, into the terms to look for.
import { stemmer } from 'stemmer'

const MAX_TERMS = 24

const STOP_WORDS = new Set(
  `a about after all also am an and any anyone anything are as at be because been before being but by can could did do does
  doing for from get got had has have he her here his how i if in into is it its just me my no not of on or our please said say
  says she should so some someone than that the their them then there these they this those to too us was we were what when
  where which who whom whose why will with would you your`.split(/\s+/),
)

const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}`
const UNSPACED_RUN = new RegExp(`(?:(?=[\\p{L}\\p{M}])[${UNSPACED}])+`, 'gu')
const CHUNK = /[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}]|[-_./:@#]{1,2}(?=[\p{L}\p{N}]))*/gu
const PART_BORDER = /[-_./:@#]+|(?<=\p{Ll})(?=\p{Lu})/u
const LINK = /(?:https?:\/\/|\b(?=(?:[a-z0-9-]+\.)+[a-z]{2,}\/))(?:www\.)?([^\s<>|)"']+)/gi

export interface Term {
  /** Folded. */
  word: string
  /** What every form of the word starts with. */
  needle: string
  stem: string
  /** `literal` matches anywhere, as in scripts without spaces. `exact` matches only a whole word, as a ticket key must. */
  kind: 'word' | 'literal' | 'exact'
  weight: number
  /** Other texts that stand for the word, such as the mention of a person of that name. */
  aliases?: string[]
  /** Adds to the rank of a text that has the other terms, such as the whole query as a phrase. */
  isBonus?: boolean
}

/** Case, width and Latin accents do not matter to a search. */
export function fold(text: string): string {
  if (!/[^\0-\x7f]/.test(text)) return text.toLowerCase()
  // In pieces, since normalizing a run of combining marks takes quadratic time.
  return text
    .replace(/[^]{1,200}/gu, (piece) =>
      piece
        .normalize('NFKD')
        .replace(/[\u0300-\u036f]/g, '')
        .normalize('NFC'),
    )
    .toLowerCase()
}

export function exactTerm(text: string, weight = 1): Term {
  const word = fold(text)
  return { word, needle: word, stem: word, kind: 'exact', weight }
}

function wordTerm(text: string, weight: number): Term {
  const term = exactTerm(text, weight)
  if (term.word.length < 3 || /^\d{1,4}$/.test(term.word)) return term
  const stem = /^[a-z]+$/.test(term.word) ? stemmer(term.word) : term.word
  let shared = 0
  while (shared < stem.length && stem[shared] === term.word[shared]) shared++
  // The stem of `retries` is `retri`, which `retry` does not start with.
  const needle = term.word.slice(0, Math.max(3, shared === stem.length && stem.endsWith('i') ? shared - 1 : shared))
  return { ...term, needle, stem, kind: 'word' }
}

/** Overlapping pairs stand in for words where a script has no spaces. */
function unspacedTerms(run: string): Term[] {
  const characters = [...run]
  const pairs = characters.length < 3 ? [run] : characters.slice(1).map((second, at) => characters[at] + second)
  return pairs.map((pair) => ({ ...exactTerm(pair, pairs.length > 1 ? 0.6 : 1), kind: 'literal' }))
}

function chunkTerms(chunk: string): Term[] {
  if (/^[a-z][a-z0-9]*-\d+$|^v?[\d.:/-]+$/i.test(chunk) && /\D/.test(chunk)) return [exactTerm(chunk)]
  const parts = chunk.split(PART_BORDER).filter((part) => !STOP_WORDS.has(fold(part)))
  if (!PART_BORDER.test(chunk)) return parts.map((part) => wordTerm(part, 1))
  // `retry_budget` should find `retryBudget` and `retry budget` too, but itself first.
  return [
    { ...wordTerm(chunk, 1), isBonus: true },
    ...parts.map((part) => wordTerm(part, 1.5 / Math.max(parts.length, 1.5))),
  ]
}

/** A link's query, fragment or tab of a pull request does not change what it names. */
function withoutTail(link: string): string {
  return link.replace(/[?#].*|[/.,;!]{1,8}$/g, '').replace(/(?<=\/pull\/\d{1,9})\/.*/, '')
}

/** The query less its stop words, for a service that may want every word that it is given. */
export function keywordsOf(query: string): string[] {
  const words = query.split(/\s+/).map((word) => word.replace(/[?!.,]$/, ''))
  return words.filter((word) => word && !STOP_WORDS.has(fold(word)))
}

export function termsOf(query: string): Term[] {
  const text = query.normalize('NFKC')
  const links = [...text.matchAll(LINK)].map(([, link = '']) => exactTerm(withoutTail(link), 2))
  const prose = text.replace(LINK, ' ').replace(/(?<=\p{L})['’](?:s|t|ll|re|ve|d|m)\b/giu, '')
  const chunks = prose.replace(UNSPACED_RUN, ' ').match(CHUNK) ?? []
  const terms = [...links, ...chunks.flatMap(chunkTerms), ...(prose.match(UNSPACED_RUN) ?? []).flatMap(unspacedTerms)]
  const unique = [...new Map(terms.filter(({ word }) => word).map((term) => [term.word, term])).values()].slice(
    0,
    MAX_TERMS,
  )
  const phrase = exactTerm(text.trim())
  // Accents alone fold to nothing, which a scan would find at one place for ever.
  if (phrase.word === '') return []
  // A query of only stop words or symbols is looked for as it stands.
  if (unique.every((term) => term.isBonus)) return [{ ...phrase, kind: chunks.length > 0 ? 'exact' : 'literal' }]
  return /\s/.test(phrase.word) && chunks.length <= 6 ? [...unique, { ...phrase, isBonus: true }] : unique
}
