import { COMPANY_NAME } from '../basics.js'
import { bucket, type RateLimits, retryAfter } from '../rate-limits.js'
import { Refusal, type Reply, type ServiceRequest, type StandIn } from '../stand-in.js'
import type { Conversation, ConversationType } from './conversation.js'
import { countBefore, indexConversation, microseconds } from './conversation.js'
import { DEFAULT_USER, SLACK_URL, type SlackData, type SlackMessage, type SlackUser, TEAM_ID } from './data.js'

export interface SlackApp {
  token: string
  scopes: string[]
  /** Slack allows a distributed app 15 messages a request, and one request a minute. */
  capped: boolean
}

export const DEFAULT_SLACK_SCOPES = ['channels:read', 'channels:history', 'groups:read', 'groups:history', 'users:read']

const SCOPE_PREFIXES: Record<ConversationType, string> = {
  public_channel: 'channels',
  private_channel: 'groups',
  im: 'im',
  mpim: 'mpim',
}

type Form = Record<string, string | undefined>

function userObject(user: SlackUser): object {
  const { real_name } = user
  const name = real_name.toLowerCase().replaceAll(' ', '.')
  const flags = { deleted: false, is_bot: false, is_restricted: false, is_ultra_restricted: false }
  return { team_id: TEAM_ID, name, profile: { real_name, display_name: '' }, ...flags, ...user }
}

export function slackStandIn(data: SlackData, app: SlackApp, limits: RateLimits): StandIn {
  const conversations = (data.channels ?? []).map(indexConversation)
  const conversationsById = new Map(conversations.map((one) => [one.info.id, one]))
  const users = new Map([DEFAULT_USER, ...(data.users ?? [])].map((user) => [user.id, userObject(user)]))
  const limiters = new Map(Object.entries(limits.slack).map(([method, allowance]) => [method, bucket(allowance)]))
  const headers = { 'x-oauth-scopes': app.scopes.join(',') }
  const maxMessages = app.capped ? 15 : 999

  const failure = (error: string, more?: object): Refusal =>
    new Refusal({ status: 200, headers, body: { ok: false, error, ...more } })

  function needScope(needed: string): void {
    if (!app.scopes.includes(needed)) throw failure('missing_scope', { needed, provided: headers['x-oauth-scopes'] })
  }

  /** The bounds of one page in a list of `total` things, and the fields that lead to the next. */
  function page(form: Form, total: number, usual: number, most: number): [number, number, object] {
    const start = form.cursor ? Number(/^next:(\d+)$/.exec(Buffer.from(form.cursor, 'base64').toString())?.[1]) : 0
    if (Number.isNaN(start)) throw failure('invalid_cursor')
    const end = Math.min(total, start + Math.min(Number(form.limit) || usual, most))
    const next_cursor = end < total ? Buffer.from(`next:${end}`).toString('base64') : ''
    return [start, end, { has_more: end < total, response_metadata: { next_cursor } }]
  }

  const isVisible = ({ type, info }: Conversation): boolean => type === 'public_channel' || info.is_member

  function find(form: Form, access: 'read' | 'history'): Conversation {
    const conversation = conversationsById.get(form.channel ?? '')
    if (!conversation || !isVisible(conversation)) throw failure('channel_not_found')
    needScope(`${SCOPE_PREFIXES[conversation.type]}:${access}`)
    if (access === 'history' && !conversation.info.is_member) throw failure('not_in_channel')
    return conversation
  }

  function listChannels(form: Form, joinedOnly: boolean): object {
    const types = (form.types || 'public_channel').split(',').map((type) => type.trim() as ConversationType)
    if (!types.every((type) => type in SCOPE_PREFIXES)) throw failure('invalid_types')
    for (const type of types) needScope(`${SCOPE_PREFIXES[type]}:read`)
    const all = conversations
      .filter((one) => types.includes(one.type) && (joinedOnly ? one.info.is_member : isVisible(one)))
      .filter(({ info }) => !(info.is_archived && isTrue(form.exclude_archived)))
    const [start, end, next] = page(form, all.length, 100, 999)
    const channels = all.slice(start, end).map(({ info }) => (joinedOnly ? { ...info, is_member: undefined } : info))
    return { channels, ...next, has_more: undefined }
  }

  /** The positions between which the messages lie inside `oldest` and `latest`. */
  function window(messages: SlackMessage[], form: Form): [number, number] {
    const inclusive = isTrue(form.inclusive) ? 1 : 0
    const [oldest, latest] = (['oldest', 'latest'] as const).map((bound) => {
      if (form[bound] && !/^\d+(\.\d+)?$/.test(form[bound])) throw failure(`invalid_ts_${bound}`)
      return form[bound] ? microseconds(form[bound]) : undefined
    })
    const from = countBefore(messages, (oldest ?? 0) + 1 - inclusive)
    return [from, Math.max(from, countBefore(messages, (latest ?? Infinity) + inclusive))]
  }

  const methods: Record<string, (form: Form) => object> = {
    'auth.test': () => {
      return { url: SLACK_URL, team: COMPANY_NAME, team_id: TEAM_ID, user_id: 'U0CONTEXT', bot_id: 'B0CONTEXT' }
    },
    'conversations.list': (form) => listChannels(form, false),
    'users.conversations': (form) => listChannels(form, true),
    'conversations.info': (form) => ({ channel: find(form, 'read').info }),
    'conversations.history': (form) => {
      const { history } = find(form, 'history')
      const [from, to] = window(history, form)
      const [start, end, next] = page(form, to - from, 100, maxMessages)
      // With `oldest` alone, Slack starts from the old end.
      const fromOldEnd = form.oldest && !form.latest
      const messages = fromOldEnd ? history.slice(from + start, from + end) : history.slice(to - end, to - start)
      return { messages: messages.reverse(), ...next }
    },
    'conversations.replies': (form) => {
      const { byTs, replies } = find(form, 'history')
      const first = byTs.get(form.ts ?? '')
      if (!first) throw failure('thread_not_found')
      const all = replies.get(first.ts) ?? []
      const wanted = all.slice(...window(all, form))
      const [start, end, next] = page(form, wanted.length, 1000, app.capped ? maxMessages - 1 : 1000)
      // Whether Slack repeats the parent on later pages is unconfirmed, so the stand-in takes the harder case.
      return { messages: [first, ...wanted.slice(start, end)], ...next }
    },
    'users.info': (form) => {
      needScope('users:read')
      if (!users.has(form.user ?? '')) throw failure('user_not_found')
      return { user: users.get(form.user ?? '') }
    },
    'users.list': (form) => {
      needScope('users:read')
      const [start, end, next] = page(form, users.size, 1000, 1000)
      return { members: [...users.values()].slice(start, end), ...next, has_more: undefined }
    },
    'search.messages': () => {
      throw failure('not_allowed_token_type')
    },
  }

  function answer(request: ServiceRequest): Reply {
    const { authorization, 'content-type': contentType = '' } = request.headers
    const method = methods[request.operation]
    if (!method) throw failure('unknown_method')
    if (authorization !== `Bearer ${app.token}`) {
      return { status: 200, body: { ok: false, error: authorization ? 'invalid_auth' : 'not_authed' } }
    }
    if (request.body && !contentType.startsWith('application/x-www-form-urlencoded')) throw failure('invalid_arguments')
    const wait = limiters.get(request.operation)?.()
    if (wait) return { status: 429, headers: retryAfter(wait), body: { ok: false, error: 'ratelimited' } }
    const form = Object.fromEntries([...new URL(request.url).searchParams, ...new URLSearchParams(request.body)])
    return { status: 200, headers, body: { ok: true, ...method(form) } }
  }

  return { name: 'slack', operation: ({ pathname }) => pathname.replace('/api/', ''), answer }
}

function isTrue(value: string | undefined): boolean {
  return value === 'true' || value === '1'
}
