import { pageRoom } from '../../server/pages.js'
import type { Answer } from '../../server/tool.js'
import type { Clean } from '../../text/clean.js'
import { byteLength, count, fit, listSome } from '../../text/format.js'
import type { BuiltInTool } from '../built-in-tool.js'
import { SECTION_PREFIX } from '../layout.js'
import type { PullRequest, Reader } from '../source.js'
import { type Found, gather } from './gather.js'
import { share } from './share.js'

const WEIGHTS = { ticket: 3, document: 2, thread: 1 }
/** Less than this says nothing, so a very small page runs on to a second one instead. */
const MIN_SECTION_BYTES = 400
const SHORTENED = 'some items are shortened to share the page. Each ends with the call that reads it whole.'

export interface PullRequestContext {
  readers: Reader[]
  pullRequest: PullRequest
  clean: Clean
  maxResponseBytes: number
}

function wholeSection({ reference, how, answer }: Found, clean: Clean): string {
  return `${SECTION_PREFIX}${reference.kind}, found: ${how.join('; ')}\n${clean(answer.text)}`
}

/** Cuts between lines where that wastes little, and else between words. */
function shorten(section: string, bytes: number, { reference: { call } }: Found): string {
  if (byteLength(section) <= bytes) return section
  const rest = `\nRest: call ${call.tool} with ${call.argument}=${call.value}`
  const start = fit(section, bytes - byteLength(rest) - byteLength(' …'))
  const cutAt = (separator: string): number =>
    start.lastIndexOf(separator) > start.length * 0.7 ? start.lastIndexOf(separator) : 0
  return (cutAt('\n') ? start.slice(0, cutAt('\n')) : `${start.slice(0, cutAt(' ') || undefined)} …`) + rest
}

/** One line for each reason, with the items that have it. */
function itemGaps(found: Found[]): string[] {
  const idsWith = (gap: string): string[] =>
    found.flatMap(({ answer }) => (answer.gaps?.includes(gap) ? (answer.subject?.id ?? []) : []))
  return [...new Set(found.flatMap(({ answer }) => answer.gaps ?? []))].map(
    (gap) => `${listSome(idsWith(gap), 3)}: ${gap}`,
  )
}

async function readContext({ readers, pullRequest, clean, maxResponseBytes }: PullRequestContext): Promise<Answer> {
  const { found, gaps: ownGaps, failure } = await gather(readers, pullRequest)
  // A failure must never read as "nothing found".
  if (found.length === 0 && failure) throw failure as Error
  if (found.length === 0) {
    const text = `Pull request #${pullRequest.number} leads to no ticket, spec or thread that this job can read. Try the search tools.`
    return { text, empty: true, gaps: ownGaps }
  }

  const kinds = Object.keys(WEIGHTS).map((kind) =>
    count(found.filter(({ reference }) => reference.kind === kind).length, kind),
  )
  // This saves the call for a ticket that the agent sees named, without saying whether it exists.
  const rest = ownGaps.length === 0 ? ' Any other ticket that it names cannot be read here.' : ''
  const top = `Pull request #${pullRequest.number} leads to ${kinds.join(', ')}.${rest}`
  const sections = found.map((each) => wholeSection(each, clean))
  const needs = sections.map(byteLength)
  const gaps = [...ownGaps, ...itemGaps(found)].map(clean)
  const roomWith = (notes: string[]): number => pageRoom(notes, maxResponseBytes) - byteLength(top) - 2 * found.length
  const fits = needs.reduce((sum, need) => sum + need, 0) <= roomWith(gaps)
  if (!fits) gaps.unshift(SHORTENED)
  const shares = share(
    roomWith(gaps),
    needs,
    found.map(({ reference }) => WEIGHTS[reference.kind]),
  )
  const shown = found.map((each, at) => shorten(sections[at] ?? '', Math.max(shares[at] ?? 0, MIN_SECTION_BYTES), each))
  return { text: [top, ...shown].join('\n\n'), items: found.flatMap(({ answer }) => answer.subject ?? []), gaps }
}

export const prContext: BuiltInTool<PullRequestContext> = {
  name: 'pr_context',
  description:
    'Start here. Gives all that this pull request leads to, in one call: its tickets, their specs and documents, and the Slack threads about it.',
  run: readContext,
}

/** Fills the sources' caches while the agent is still starting. */
export function prefetch(context: PullRequestContext): void {
  readContext(context).catch(() => {})
}
