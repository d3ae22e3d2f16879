// One channel or one thread, whole.
import type { Collected } from '../../egress/cursor.js'
import { isFault } from '../../egress/service.js'
import { type Answer, ToolError } from '../../server/tool.js'
import { within } from '../../server/within.js'
import { count, join, listSome } from '../../text/format.js'
import { allMarks } from '../marks.js'
import type { Message } from './archive.js'
import type { Channel } from './channels.js'
import { itemOf, lookUpNames, marksOfMessage, showMessage, threadNote } from './display.js'
import type { MessageAddress } from './links.js'
import { notFound } from './service.js'
import type { Workspace } from './workspace.js'

/** More than a job's budget could page through. */
const MAX_HISTORY_MESSAGES = 10_000
const REPLIES_BEFORE_FOCUS = 3

/** A channel that is not in the list may only have been missed by a listing that failed. */
function requireChannel(workspace: Workspace, nameOrId: string, advice?: string): Channel {
  const channel = workspace.channel(nameOrId)
  if (channel) return channel
  if (workspace.list.cutShort)
    throw new ToolError(`Slack's channels could not all be listed: ${workspace.list.cutShort}`)
  throw advice ? new ToolError(`${notFound().message} ${advice}`) : notFound()
}

export async function readHistory(
  workspace: Workspace,
  name: string,
  days: number | undefined,
  deadline: number,
): Promise<Answer> {
  const { histories, archive, list } = workspace
  const readable =
    listSome(
      list.channels.map((each) => `#${each.name}`),
      40,
    ) || 'none'
  const channel = requireChannel(workspace, name, `The channels are: ${readable}.`)
  await within(deadline - Date.now(), workspace.loadNow(channel))

  const since = workspace.since(days)
  const all = archive.messagesOf(channel).filter((message) => message.isInChannel && message.activeAt >= since)
  const gaps = workspace.gaps([channel], days)
  if (all.length === 0 && histories.gapOf(channel)) throw new ToolError(gaps.join(' '))
  const messages = all.sort((a, b) => Number(b.ts) - Number(a.ts)).slice(0, MAX_HISTORY_MESSAGES)
  if (messages.length < all.length)
    gaps.push(`only the newest ${messages.length} messages are listed. slack_search covers all.`)
  gaps.push(...(await lookUpNames(workspace, messages)))

  const items = messages.map((message) => itemOf(workspace, message))
  const span = count(Math.min(days ?? Infinity, workspace.context.days), 'day')
  const top = `# #${channel.name}: ${count(all.length, 'message')} in the last ${span}, newest first. slack_get_thread reads replies.`
  const entries = messages.map((message, at) => showMessage(workspace, message, [threadNote(message), items[at]?.link]))
  return { text: [top, ...entries].join('\n'), items, gaps }
}

async function threadAt(
  workspace: Workspace,
  channel: Channel,
  { ts, parentTs }: MessageAddress,
  patienceMs?: number,
): Promise<Collected<Message>> {
  const known = workspace.archive.get(channel, ts)
  if (known && !known.parentTs && known.replyCount === 0) return { items: [known] }
  const rootTs = known?.parentTs ?? parentTs ?? ts
  const thread = await workspace.threads.read(channel, rootTs, patienceMs).catch((error: unknown) => {
    const held = [...new Set([workspace.archive.get(channel, rootTs), known])].flatMap((message) => message ?? [])
    if (held.length === 0 || !isFault(error, 'limited')) throw error
    return { items: held, cutShort: error.message }
  })
  // Asked for a reply, Slack gives that reply alone.
  const realRoot = thread.items[0]?.ts === rootTs ? thread.items[0].parentTs : undefined
  return realRoot && !thread.cutShort ? workspace.threads.read(channel, realRoot, patienceMs) : thread
}

export interface ThreadOptions {
  /** Leaves out the replies long before the linked one, for a result that has room for only the start. */
  focus?: boolean
  patienceMs?: number
}

export async function readThread(
  workspace: Workspace,
  address: MessageAddress,
  options: ThreadOptions = {},
): Promise<Answer> {
  const channel = requireChannel(workspace, address.channel)
  const { items: messages, cutShort } = await threadAt(workspace, channel, address, options.patienceMs)
  const [root, ...replies] = messages as [Message, ...Message[]]
  const skipped = options.focus
    ? Math.max(0, replies.findIndex(({ ts }) => ts === address.ts) - REPLIES_BEFORE_FOCUS)
    : 0
  const shown = [root, ...replies.slice(skipped)]
  const nameGaps = await lookUpNames(workspace, shown)

  const subject = {
    ...itemOf(workspace, root),
    marks: allMarks(shown.map((message) => marksOfMessage(workspace, message))),
  }
  const entries = shown.map((message) =>
    showMessage(workspace, message, [message !== root && message.ts === address.ts && 'linked']),
  )
  const top = join(
    [
      `# Thread in #${channel.name}`,
      threadNote({ ...root, replyCount: Math.max(root.replyCount, replies.length) }),
      subject.link,
    ],
    ' · ',
  )
  return {
    text: [top, ...entries].join('\n'),
    subject,
    gaps: [
      ...(cutShort ? [`replies are missing: ${cutShort}`] : []),
      ...(skipped > 0 ? [`the first ${skipped} replies are left out. slack_get_thread reads them.`] : []),
      ...nameGaps,
    ],
  }
}
