import { isFault } from '../../egress/service.js'
import { excerpt } from '../../search/excerpt.js'
import { type Term, termsOf } from '../../search/terms.js'
import type { Ranking } from '../../search/text-index.js'
import { type Answer, ToolError } from '../../server/tool.js'
import { within } from '../../server/within.js'
import { count, join } from '../../text/format.js'
import { showMarks } from '../marks.js'
import type { Message } from './archive.js'
import { itemOf, lookUpNames, marksOfMessage, showMessage, threadNote } from './display.js'
import type { Workspace } from './workspace.js'

const MOST_HITS = 10
const EXCERPT_LENGTH = { best: 320, other: 140, parent: 70 }
const WITH_PARENT = 3
/** The threads of the best few hits are fetched if they are missing, but only if that takes no long wait. */
const HIT_THREADS = { most: 3, patienceMs: 0, waitMs: 3000 }

export function rank(
  workspace: Workspace,
  terms: Term[],
  most: number,
  days?: number,
  keepWeak = false,
): Ranking<Message> {
  const since = workspace.since(days)
  const time = (message: Message): number => Number(message.ts)
  return workspace.archive.index.search(terms, {
    most,
    keepWeak,
    accept: (message) => time(message) >= since,
    tieBreak: time,
  })
}

/** Gives whether any thread was added. */
async function loadThreadsOf({ threads }: Workspace, hits: Message[]): Promise<boolean> {
  const missing = hits
    .filter((hit) => (hit.replyCount > 0 || hit.parentTs) && !threads.loaded(hit))
    .slice(0, HIT_THREADS.most)
  if (missing.length === 0) return false
  const reads = missing.map(({ channel, ts, parentTs }) =>
    threads.read(channel, parentTs ?? ts, HIT_THREADS.patienceMs),
  )
  await within(HIT_THREADS.waitMs, Promise.allSettled(reads))
  return missing.some((hit) => threads.loaded(hit))
}

/** A reply such as "Five, with jitter" means little without its question, which would cost the agent a call. */
function parentNote(workspace: Workspace, { channel, parentTs }: Message, days?: number): string | undefined {
  const parent = workspace.archive.get(channel, parentTs ?? '')
  if (!parent || Number(parent.ts) < workspace.since(days)) return undefined
  const start = excerpt(workspace.people.withNames(parent.text), [], EXCERPT_LENGTH.parent)
  return `reply to ${JSON.stringify(start)}${showMarks(marksOfMessage(workspace, parent))}`
}

/** Nothing having been read must never pass for nothing matching. */
function requireSomethingRead({ list, histories, archive }: Workspace, gaps: string[]): void {
  if (list.channels.length === 0) {
    throw new ToolError(
      join(['the Slack bot has joined no channel that this job may read. Invite it to one.', ...gaps], ' '),
    )
  }
  if (list.channels.some((channel) => !histories.gapOf(channel) || archive.messagesOf(channel).length > 0)) return
  const failure = list.channels
    .map((channel) => histories.failureOf(channel))
    .find((error) => isFault(error, 'rejected', 'denied'))
  throw failure ?? new ToolError(`nothing could be searched yet. ${gaps.join(' ')}`)
}

export async function search(workspace: Workspace, query: string, days?: number): Promise<Answer> {
  const terms = termsOf(query).map((term) => workspace.people.withAliases(term))
  let ranking = rank(workspace, terms, MOST_HITS, days)
  if (await loadThreadsOf(workspace, ranking.hits)) ranking = rank(workspace, terms, MOST_HITS, days)
  const { hits, total, isWhole } = ranking

  const gaps = workspace.searchGaps(days)
  const span = count(Math.min(days ?? Infinity, workspace.context.days), 'day')
  const covered = `${count(workspace.list.channels.length, 'channel')}, last ${span}`
  if (hits.length === 0) {
    requireSomethingRead(workspace, gaps)
    return {
      text: `No message matches (${covered}). Try fewer or other words. Replies in older threads may be missed.`,
      empty: true,
      gaps,
    }
  }

  // A question's answer is often the last reply under it, in words of its own.
  const [best] = hits as [Message]
  const lastReply = best.replyCount > 0 ? workspace.threads.loaded(best)?.at(-1) : undefined
  const shown =
    lastReply && !hits.includes(lastReply) && Number(lastReply.ts) >= workspace.since(days)
      ? hits.toSpliced(1, 0, lastReply)
      : hits
  const nameGaps = await lookUpNames(workspace, shown)
  const items = shown.map((message) => itemOf(workspace, message))
  const entries = shown.map((message, at) => {
    const notes = [
      `#${message.channel.name}`,
      hits.includes(message)
        ? (at < WITH_PARENT && parentNote(workspace, message, days)) || threadNote(message)
        : 'last reply to the above',
      items[at]?.link,
    ]
    const length = at === 0 || !hits.includes(message) ? EXCERPT_LENGTH.best : EXCERPT_LENGTH.other
    return showMessage(workspace, message, notes, (text) => excerpt(text, terms, length))
  })
  const found = total > hits.length ? `Best ${hits.length} of ${total} messages` : count(total, 'message')
  return {
    text: [`${found} (${covered})${isWhole ? '' : '; the best has only some of the words'}:`, ...entries].join('\n'),
    items,
    gaps: [...gaps, ...nameGaps],
  }
}
