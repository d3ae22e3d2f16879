import type { Item } from '../../audit/log-format.js'
import { excerpt } from '../../search/excerpt.js'
import { couldConfirmGuess, showsEveryWord, weightIn } from '../../search/match.js'
import { keywordsOf, type Term, termsOf } from '../../search/terms.js'
import { type Answer, describeFailure, ToolError } from '../../server/tool.js'
import { join, oneLine } from '../../text/format.js'
import { allMarks, showMarks } from '../marks.js'
import { type LinearApi, linearItem } from './api.js'
import { commentEntries } from './authorship.js'
import { findByKey, FINDERS, type Hit } from './hits.js'
import type { Kind } from './links.js'

const MOST_SHOWN = { issue: 10, document: 4, project: 3 }
const EXCERPT_LENGTH = 180
const NO_MATCH =
  'No issue, document or project matches. Try fewer or other words: an item that holds a redacted secret shows only if it has them all.'

interface Shown {
  lines: string
  item: Item
}

/** Linear gives no snippet, so this finds the part that matches: the text, or else a comment. `sent` is what found it. */
async function show(api: LinearApi, hit: Hit, terms: Term[], sent?: string): Promise<Shown[]> {
  const { context } = api
  const [title, text] = [context.clean(hit.title), context.clean(hit.text)]
  let comments = commentEntries(context, hit.comments.nodes)
  const everything = (): string => [title, text, ...comments.map((comment) => comment.text)].join('\n')
  const mayHaveMore = hit.kind === 'project' || hit.comments.pageInfo?.hasNextPage
  if (mayHaveMore && !showsEveryWord(everything(), sent ?? '')) {
    const all = await api.allComments(hit.kind, hit.id, hit.comments)
    // Comments that were not read may hold a secret, or the match: nothing true can be said of this hit.
    if (all.cutShort) throw new ToolError(all.cutShort)
    comments = commentEntries(context, all.items)
  }
  if (sent !== undefined && couldConfirmGuess(everything(), sent)) return []

  const weights = comments.map((comment) => weightIn(comment.text, terms))
  const most = weights.reduce((a, b) => Math.max(a, b), 0)
  const comment = most > weightIn(text, terms) ? comments[weights.indexOf(most)] : undefined
  const item = linearItem(await api.urlKey(), hit.kind, hit.id, allMarks([hit.marks, comment?.marks ?? []]))
  const top = join(
    [`- ${oneLine(`${title} (${hit.state})`)}${showMarks(hit.marks)}`, hit.kind !== 'issue' && item.link],
    ' ',
  )
  const by = comment ? `comment by ${oneLine(comment.author)}${showMarks(comment.marks)}: ` : ''
  return [{ lines: join([top, by + excerpt(comment?.text ?? text, terms, EXCERPT_LENGTH)], '\n  '), item }]
}

async function searchOnce(api: LinearApi, query: string, keys: string[]): Promise<Answer> {
  const terms = termsOf(query)
  const gaps: string[] = []
  const failures: unknown[] = []
  let hasMore = false
  const noting =
    (what: string) =>
    (error: unknown): [] => {
      failures.push(error)
      gaps.push(`${what}: ${describeFailure(error)}`)
      return []
    }
  const showAll = async (hits: Hit[], sent?: string): Promise<Shown[]> =>
    (await Promise.all(hits.map((hit) => show(api, hit, terms, sent).catch(noting('a match is left out'))))).flat()
  const showKind = async (kind: Kind): Promise<Shown[]> => {
    const { hits, hasUnchecked } = await FINDERS[kind](api, query)
    // Showing a hit can cost requests, so the next few are tried only if some of these are withheld.
    const shown: Shown[] = []
    while (hits.length > 0 && shown.length < MOST_SHOWN[kind]) {
      shown.push(...(await showAll(hits.splice(0, MOST_SHOWN[kind] - shown.length), query)))
    }
    if (shown.length === MOST_SHOWN[kind]) hasMore = true
    else if (hasUnchecked) gaps.push(`only Linear's first matches among ${kind}s were looked at. Add words.`)
    return shown
  }
  const lists = await Promise.all([
    ...keys.map((key) => findByKey(api, key).then(showAll, noting(`${key} was not read`))),
    ...(Object.keys(FINDERS) as Kind[]).map((kind) => showKind(kind).catch(noting(`${kind}s were not searched`))),
  ])
  const shown = lists.flat().filter(({ item }, at, all) => all.findIndex((other) => other.item.id === item.id) === at)
  // A failure must never read as "no results".
  if (shown.length === 0 && failures.length > 0) throw failures[0]
  if (shown.length === 0) return { text: NO_MATCH, empty: true, gaps }
  return {
    text: join(
      [...shown.map(({ lines }) => lines), hasMore && 'These are the best matches. Add words to find others.'],
      '\n',
    ),
    items: shown.map(({ item }) => item),
    gaps,
  }
}

/** `keys` are the issues that the query names. A whole question that finds nothing is asked again as keywords. */
export async function search(api: LinearApi, query: string, keys: string[]): Promise<Answer> {
  const answer = await searchOnce(api, query, keys)
  const keywords = keywordsOf(query)
  const hasStopWords = keywords.length > 0 && keywords.length < query.trim().split(/\s+/).length
  return answer.empty && hasStopWords ? searchOnce(api, keywords.join(' '), keys) : answer
}
