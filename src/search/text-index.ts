// Ranks texts as BM25 does, but by how well a term matches rather than how often: whole word, word form, part of a word.
import { bestQuality } from './match.js'
import { fold, type Term } from './terms.js'
import { TrigramFilter } from './trigram-filter.js'

/** A hit this far below the best is noise that would only cost the agent bytes. */
const MIN_SHARE_OF_BEST = 0.3

export interface Ranking<T> {
  hits: T[]
  /** How many documents match well, those in `hits` included. */
  total: number
  /** Whether the best hit has every term. */
  isWhole: boolean
}

export interface SearchOptions<T> {
  most: number
  /** Keeps the hits far below the best, too. */
  keepWeak?: boolean
  accept?: (document: T) => boolean
  /** Among equal scores, the larger comes first. */
  tieBreak?: (document: T) => number
}

export class TextIndex<T> {
  private readonly documents: T[] = []
  private readonly folded: string[] = []
  private readonly filter = new TrigramFilter()
  private totalLength = 0

  add(document: T, text: string): void {
    const folded = fold(text)
    this.documents.push(document)
    this.folded.push(folded)
    this.filter.add(folded)
    this.totalLength += folded.length
  }

  search(terms: Term[], { most, keepWeak, accept = () => true, tieBreak = () => 0 }: SearchOptions<T>): Ranking<T> {
    const size = this.documents.length
    const scores = new Float32Array(size)
    const termsFound = new Uint8Array(size)
    const candidates: number[] = []
    for (const term of terms) {
      const matches = this.matches(term)
      const rarity = Math.log(1 + (size - matches.size + 0.5) / (matches.size + 0.5)) + 0.1
      for (const [at, fit] of matches) {
        scores[at] = (scores[at] ?? 0) + term.weight * rarity * fit
        if (term.isBonus) continue
        if (termsFound[at] === 0 && accept(this.documents[at] as T)) candidates.push(at)
        termsFound[at] = (termsFound[at] ?? 0) + 1
      }
    }

    // BM25's length factor, softened: having more of the terms must count for more than being short.
    const needed = terms.filter((term) => !term.isBonus).length
    let best = 0
    for (const at of candidates) {
      const length = Math.min((this.folded[at]?.length ?? 0) / (this.totalLength / size), 4)
      scores[at] = ((scores[at] ?? 0) * (1 + (termsFound[at] ?? 0) / needed)) / (1 + 0.1 * length)
      best = Math.max(best, scores[at])
    }
    const good = candidates.filter((at) => keepWeak || (scores[at] ?? 0) >= best * MIN_SHARE_OF_BEST)
    const order = (a: number, b: number): number =>
      (scores[b] ?? 0) - (scores[a] ?? 0) || tieBreak(this.documents[b] as T) - tieBreak(this.documents[a] as T)
    // An alert that fires all day must not fill the list, so its repeats come after every other text.
    const distinct = new Map<string | undefined, number>()
    for (const at of good) {
      const earlier = distinct.get(this.folded[at])
      if (earlier === undefined || order(at, earlier) < 0) distinct.set(this.folded[at], at)
    }
    const top = firstInOrder([...distinct.values()], most, order)
    const repeats = top.length < most ? good.filter((at) => !top.includes(at)) : []
    top.push(...firstInOrder(repeats, most - top.length, order))
    return {
      hits: top.map((at) => this.documents[at] as T),
      total: good.length,
      isWhole: termsFound[top[0] ?? -1] === needed,
    }
  }

  /** The best match of the term in each document that has it. */
  private matches(term: Term): Map<number, number> {
    const best = new Map<number, number>()
    const aliases = (term.aliases ?? []).map((needle): Term => ({ ...term, needle, kind: 'literal' }))
    for (const sought of [term, ...aliases]) {
      for (const at of this.filter.candidates(sought.needle)) {
        const fit = bestQuality(sought, this.folded[at] ?? '')
        if (fit > 0) best.set(at, Math.max(fit, best.get(at) ?? 0))
      }
    }
    return best
  }
}

/** As `sort` then `slice`, without ordering the thousands that a common word finds. */
function firstInOrder(values: number[], most: number, order: (a: number, b: number) => number): number[] {
  const top: number[] = []
  for (const value of values) {
    if (top.length === most && order(value, top[most - 1] as number) >= 0) continue
    top.push(value)
    top.sort(order).splice(most)
  }
  return top
}
