import { z } from 'zod'
import {
  rateLimited,
  type Reply,
  safeCode,
  type Service,
  ServiceError,
  tokenRejected,
  unusable,
} from '../../egress/service.js'

const LABEL = 'Notion'
const ID = '[0-9a-f]{32}'

const Failure = z.object({
  code: z.string(),
  message: z.string().optional(),
  additional_data: z.object({ rate_limit_reason: z.unknown().optional() }).optional(),
})

/** What is out of scope gets this too, so that an agent cannot learn that it exists. */
export function notFound(): ServiceError {
  return new ServiceError(
    'missing',
    'not found in Notion. It does not exist, is not shared with the connection, or this job may not read it.',
  )
}

function interpret(reply: Reply): unknown {
  if (reply.status === 200 && reply.json !== undefined) return reply.json
  const failure = Failure.safeParse(reply.json).data
  const code = safeCode(failure?.code)
  if (failure?.additional_data?.rate_limit_reason === 'public_api_request_blocked') {
    throw new ServiceError('broken', 'Notion has blocked this connection. Waiting does not clear that.')
  }
  if (reply.status === 429 || reply.status === 529) throw rateLimited(LABEL, reply)
  if (reply.status === 401) throw tokenRejected(LABEL, code)
  if (!failure || reply.status >= 500) throw unusable(LABEL, reply)
  // An id does not say what it names, so asking for the wrong kind is an ordinary miss.
  if (code === 'object_not_found' || /is an? [a-z_ ]{1,20}, not an? /.test(failure.message ?? '')) throw notFound()
  if (reply.status === 403)
    throw new ServiceError('denied', `the Notion connection lacks the capability for this (${code}).`)
  throw new ServiceError(reply.status === 409 ? 'passing' : 'broken', `Notion answered with an error (${code}).`, {
    code,
  })
}

export const NOTION: Service = {
  name: 'notion',
  label: LABEL,
  host: 'api.notion.com',
  headers: { 'notion-version': '2026-03-11' },
  routes: [
    { method: 'GET', path: /^\/v1\/users\/me$/ },
    { method: 'GET', path: new RegExp(`^/v1/(?:pages|blocks|databases|data_sources)/${ID}$`) },
    { method: 'GET', path: new RegExp(`^/v1/pages/${ID}/markdown$`) },
    { method: 'GET', path: /^\/v1\/comments$/, query: ['block_id', 'page_size', 'start_cursor'] },
    // Notion takes these two reads as POST.
    { method: 'POST', path: /^\/v1\/search$/, json: ['query', 'sort', 'page_size'] },
    { method: 'POST', path: new RegExp(`^/v1/data_sources/${ID}/query$`), json: ['page_size', 'start_cursor'] },
  ],
  interpret,
}
