import { z } from 'zod'
import {
  rateLimited,
  type Reply,
  type Route,
  safeCode,
  type Service,
  ServiceError,
  tokenRejected,
  unusable,
} from '../../egress/service.js'

const LABEL = 'Slack'
const REJECTED = [
  'not_authed',
  'invalid_auth',
  'account_inactive',
  'token_revoked',
  'token_expired',
  'not_allowed_token_type',
]
const MISSING = [
  'channel_not_found',
  'not_in_channel',
  'thread_not_found',
  'message_not_found',
  'user_not_found',
  'user_not_visible',
]
const PASSING = ['internal_error', 'fatal_error', 'service_unavailable', 'request_timeout']

/** Every method that can be called, with its parameters. None lists a whole workspace. */
const METHODS = {
  'auth.test': [],
  'users.conversations': ['types', 'exclude_archived', 'limit', 'cursor'],
  'conversations.history': ['channel', 'oldest', 'latest', 'limit', 'cursor'],
  'conversations.replies': ['channel', 'ts', 'limit', 'cursor'],
  'users.info': ['user'],
}

export type Method = keyof typeof METHODS

const Envelope = z.object({ ok: z.boolean(), error: z.string().optional(), needed: z.string().optional() })

/** What is out of scope gets this too, so that an agent cannot learn that it exists. */
export function notFound(): ServiceError {
  return new ServiceError('missing', 'not found in Slack. It does not exist, or this job may not read its channel.')
}

/** Failures come as HTTP 200 with `ok: false`, and must never read as an empty list. */
function interpret(reply: Reply): unknown {
  const { ok, error, needed = '' } = Envelope.safeParse(reply.json).data ?? {}
  const code = safeCode(error)
  if (reply.status === 429 || code === 'ratelimited' || code === 'rate_limited') throw rateLimited(LABEL, reply)
  if (REJECTED.includes(code)) throw tokenRejected(LABEL, code)
  if (ok === undefined || reply.status !== 200) throw unusable(LABEL, reply)
  if (ok) return reply.json
  if (MISSING.includes(code)) throw new ServiceError('missing', notFound().message, { code })
  if (code === 'missing_scope') {
    const scope = /^[a-z:.,_]{1,80}$/.test(needed) ? ` ${needed}` : ''
    throw new ServiceError('denied', `the Slack app lacks the scope${scope}. Add it and reinstall the app.`, { code })
  }
  throw new ServiceError(PASSING.includes(code) ? 'passing' : 'broken', `Slack answered with an error (${code}).`, {
    code,
  })
}

export const SLACK: Service = {
  name: 'slack',
  label: LABEL,
  host: 'slack.com',
  routes: Object.entries(METHODS).map(([method, form]): Route => ({
    method: 'POST',
    path: new RegExp(`^/api/${method.replace('.', '\\.')}$`),
    form,
  })),
  interpret,
}
