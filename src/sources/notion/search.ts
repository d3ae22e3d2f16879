import { uniqueBy } from '../../egress/cursor.js'
import { ignoring } from '../../egress/service.js'
import { couldConfirmGuess, hasEveryTerm, weightIn } from '../../search/match.js'
import { type Term, termsOf } from '../../search/terms.js'
import { type Answer, describeFailure } from '../../server/tool.js'
import { join } from '../../text/format.js'
import { showMarks } from '../marks.js'
import type { NotionApi } from './api.js'
import { titleOf } from './properties.js'
import { nodeFacts } from './read.js'
import type { Node } from './shapes.js'

const MOST_SHOWN = 10
const MOST_SINGLE_WORDS = 3
const TITLES_ONLY = 'Notion matches titles only, never body text.'

class TitleSearch {
  readonly failures: unknown[] = []
  /** Whether Notion has matches beyond those that were looked at. */
  hasMore = false

  constructor(
    private readonly api: NotionApi,
    private readonly query: string,
    private readonly terms: Term[],
  ) {}

  title(node: Node): string {
    return this.api.context.clean(titleOf(node, this.api.isScoped))
  }

  async candidates(query: string): Promise<Node[]> {
    const { results, has_more, request_status } = await this.api.search(query)
    this.hasMore ||= has_more || request_status?.type === 'incomplete'
    return results
  }

  /** How Notion combines words is not documented, so the longest few are also tried alone. */
  async candidatesByWord(): Promise<Node[]> {
    const words = this.terms.filter((term) => !term.isBonus).sort((a, b) => b.word.length - a.word.length)
    const found = await Promise.all(
      words.slice(0, MOST_SINGLE_WORDS).map(({ needle }) => this.candidates(needle).catch(this.noting)),
    )
    return found.flat().filter((node) => !node.parent || weightIn(this.title(node), this.terms) > 0)
  }

  /** The best that are in scope. Checking costs requests, so it stops once it has enough. */
  async best(candidates: Node[]): Promise<Node[]> {
    const weighed = uniqueBy(candidates, ({ id }) => id).map((node) => ({
      node,
      weight: weightIn(this.title(node), this.terms),
    }))
    const ranked = weighed.sort((a, b) => b.weight - a.weight).map(({ node }) => node)
    const hits: Node[] = []
    while (ranked.length > 0 && hits.length <= MOST_SHOWN) {
      const batch = ranked.splice(0, MOST_SHOWN + 1).map((node) => this.admitted(node).catch(this.noting))
      hits.push(...(await Promise.all(batch)).flat())
    }
    return hits
  }

  private async admitted(found: Node): Promise<Node[]> {
    const node = found.parent ? found : await this.api.node(found.object, found.id).catch(ignoring('missing'))
    return node && !couldConfirmGuess(this.title(node), this.query) && (await this.api.admits(node)) ? [node] : []
  }

  private readonly noting = (error: unknown): Node[] => {
    this.failures.push(error)
    return []
  }
}

export async function search(api: NotionApi, query: string): Promise<Answer> {
  const terms = termsOf(query)
  const titles = new TitleSearch(api, query, terms)
  let hits = await titles.best(await titles.candidates(query))
  const isAnswered = hits.some((node) => hasEveryTerm(titles.title(node), terms))
  if (!isAnswered) hits = await titles.best([...hits, ...(await titles.candidatesByWord())])

  // A failure must never read as "no results".
  if (hits.length === 0 && titles.failures.length > 0) throw titles.failures[0]
  const shown = hits.slice(0, MOST_SHOWN).map((node) => ({ node, item: api.item(node) }))
  const lines = shown.map(
    ({ node, item }) => `- ${titles.title(node)} (${nodeFacts(node)})${showMarks(item.marks)} ${item.link}`,
  )
  const hasUnchecked = titles.hasMore && hits.length <= MOST_SHOWN
  const closing =
    hits.length === 0
      ? 'No title matches. Try one distinctive word of the title.'
      : hits.length > MOST_SHOWN && 'These are the best matches.'
  return {
    text: [...lines, join([closing, TITLES_ONLY], ' ')].join('\n'),
    items: shown.map(({ item }) => item),
    empty: hits.length === 0,
    gaps: [
      ...titles.failures.map((error) => `some matches may be missing: ${describeFailure(error)}`),
      ...(hasUnchecked ? ["only Notion's first matches were looked at. Use a more distinctive word."] : []),
    ],
  }
}
