import { groupBy } from '../basics.js'
import { channelId, type SlackChannel, type SlackMessage, TEAM_ID } from './data.js'

export type ConversationType = 'public_channel' | 'private_channel' | 'im' | 'mpim'

export interface Conversation {
  type: ConversationType
  /** As `conversations.info` gives it. */
  info: { id: string; is_member: boolean; is_archived: boolean }
  /** What the channel shows, oldest first. */
  history: SlackMessage[]
  /** By the parent's `ts`, oldest first, without the parent. */
  replies: Map<string | undefined, SlackMessage[]>
  byTs: Map<string, SlackMessage>
}

/** Exact in a double until the year 2255. */
export function microseconds(ts: string): number {
  const [seconds = '', fraction = ''] = ts.split('.')
  return Number(seconds) * 1e6 + Number(fraction.padEnd(6, '0').slice(0, 6))
}

/** The number of messages, in a list that is oldest first, that are older than the time. */
export function countBefore(messages: SlackMessage[], time: number): number {
  let [low, high] = [0, messages.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (microseconds((messages[middle] as SlackMessage).ts) < time) low = middle + 1
    else high = middle
  }
  return low
}

const isReply = ({ ts, thread_ts = ts }: SlackMessage): boolean => thread_ts !== ts

function withThreadFields(parent: SlackMessage, replies: SlackMessage[] | undefined): SlackMessage {
  if (!replies) return parent
  const reply_users = [...new Set(replies.flatMap(({ user }) => user ?? []))]
  const counts = { reply_count: replies.length, reply_users_count: reply_users.length }
  return { thread_ts: parent.ts, ...counts, reply_users, latest_reply: replies.at(-1)?.ts, ...parent }
}

export function indexConversation({ messages = [], ...channel }: SlackChannel): Conversation {
  const { is_im = false, is_mpim = false, is_private = is_mpim, is_ext_shared = false } = channel
  const sorted = messages.toSorted((a, b) => a.ts.length - b.ts.length || (a.ts < b.ts ? -1 : 1))
  const replies = groupBy(sorted.filter(isReply), ({ thread_ts }) => thread_ts)
  const all = sorted.map((one) => withThreadFields(one, replies.get(one.ts)))
  const info = {
    ...{ id: channelId(channel.name), is_channel: !is_im, is_member: true, is_archived: false },
    ...{ is_im, is_mpim, is_private, is_ext_shared, is_shared: is_ext_shared, is_pending_ext_shared: false },
    ...{ is_org_shared: false, context_team_id: TEAM_ID, topic: { value: '' }, purpose: { value: '' } },
    ...channel,
    ...(is_im && { name: undefined, is_private: undefined }),
  }
  return {
    type: is_im ? 'im' : is_mpim ? 'mpim' : is_private ? 'private_channel' : 'public_channel',
    info,
    history: all.filter((one) => !isReply(one) || one.subtype === 'thread_broadcast'),
    replies,
    byTs: new Map(all.map((one) => [one.ts, one])),
  }
}
