import { daysAgo, DEFAULT_AUTHOR, hexOf, SLUG } from '../basics.js'

export const TEAM_ID = 'T0EXAMPLE'
export const SLACK_URL = `https://${SLUG}.slack.com/`

/** In Slack's own shape. The stand-in adds a parent's `thread_ts`, `reply_count` and `latest_reply`. */
export interface SlackMessage {
  ts: string
  thread_ts?: string
  text?: string
  user?: string
  subtype?: string
  [field: string]: unknown
}

export interface SlackChannel {
  name: string
  /** By default `channelId(name)`. */
  id?: string
  /** Top-level messages and replies, in any order. */
  messages?: SlackMessage[]
  /** Whether the bot has joined it. True by default. */
  is_member?: boolean
  is_private?: boolean
  is_ext_shared?: boolean
  is_im?: boolean
  is_mpim?: boolean
  is_archived?: boolean
  [field: string]: unknown
}

/** In Slack's own shape. A guest has `is_restricted`; someone from another company has another `team_id`. */
export interface SlackUser {
  id: string
  real_name: string
  [field: string]: unknown
}

export interface SlackData {
  channels?: SlackChannel[]
  /** The default author is always known. */
  users?: SlackUser[]
}

export function channelId(name: string): string {
  return `C0${hexOf(name, 9).toUpperCase()}`
}

export function slackUser(name: string, fields: Record<string, unknown> = {}): SlackUser {
  return { id: `U0${hexOf(name, 9).toUpperCase()}`, real_name: name, ...fields }
}

export const DEFAULT_USER = slackUser(DEFAULT_AUTHOR)

let serial = 0

/** Each call gives another `ts`. Of two for the same second, the later call's is the later. */
function slackTs(time: string): string {
  serial = (serial + 1) % 1_000_000
  return `${Math.floor(Date.parse(time) / 1000)}.${String(serial).padStart(6, '0')}`
}

/** `at` is an ISO time, three days ago by default. Other fields go on the wire as they are. */
export function message(text: string, fields: Partial<SlackMessage> & { at?: string } = {}): SlackMessage {
  const { at = daysAgo(3), ...wire } = fields
  const author = 'bot_id' in wire ? {} : { user: DEFAULT_USER.id, team: TEAM_ID }
  return { type: 'message', ts: slackTs(at), text, ...author, ...wire }
}

/** Makes the replies part of the parent's thread, in place, and gives all of them. */
export function thread(parent: SlackMessage, ...replies: SlackMessage[]): SlackMessage[] {
  for (const reply of replies) Object.assign(reply, { thread_ts: parent.ts, parent_user_id: parent.user })
  return [parent, ...replies]
}

/** `channel` is a channel, or the name of one that has the default id. */
export function permalink(channel: string | SlackChannel, { ts, thread_ts = ts }: SlackMessage): string {
  const id = typeof channel === 'string' ? channelId(channel) : (channel.id ?? channelId(channel.name))
  const query = thread_ts === ts ? '' : `?thread_ts=${thread_ts}&cid=${id}`
  return `${SLACK_URL}archives/${id}/p${ts.replace('.', '')}${query}`
}
