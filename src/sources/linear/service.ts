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
import { QUERIES } from './queries.js'

const LABEL = 'Linear'
const PASSING_TYPES = ['internal error', 'lock timeout', 'network error']

const Envelope = z.object({
  data: z.unknown().optional(),
  errors: z
    .array(
      z.object({
        message: z.string().optional(),
        path: z.array(z.unknown()).nullish(),
        extensions: z.object({ code: z.unknown().optional(), type: z.string().optional() }).nullish(),
      }),
    )
    .nullish(),
})

/** What is out of scope gets this too, so that an agent cannot learn that it exists. */
export function notFound(): ServiceError {
  return new ServiceError('missing', 'not found in Linear. It does not exist, or this job may not read it.')
}

/** The wait until the limit that ran out resets. Linear gives the time in epoch milliseconds. */
function resetWait({ headers }: Reply): number | undefined {
  const header = (limit: string, part: string): number => Number(headers[`x-ratelimit-${limit}-${part}`])
  const isSpent = (limit: string): boolean => header(limit, 'remaining') < (limit === 'complexity' ? 10_000 : 1)
  const resets = ['endpoint-requests', 'requests', 'complexity'].filter(isSpent).map((limit) => header(limit, 'reset'))
  return resets.some(Boolean) ? Math.max(...resets.filter(Boolean)) - Date.now() : undefined
}

/** Errors come at any status, and a rate limit as HTTP 400. */
function interpret(reply: Reply): unknown {
  const { data, errors } = Envelope.safeParse(reply.json).data ?? {}
  const has = (code: string, type: string): boolean =>
    errors?.some(({ extensions }) => extensions?.code === code || extensions?.type === type) ?? false

  if (reply.status === 429 || has('RATELIMITED', 'ratelimited')) throw rateLimited(LABEL, reply, resetWait(reply))
  if (reply.status === 401 || has('AUTHENTICATION_ERROR', 'authentication error'))
    throw tokenRejected(LABEL, 'authentication error')
  const [error] = errors ?? []
  if (reply.status >= 500 || !(error || (data && reply.status === 200))) throw unusable(LABEL, reply)
  if (!error) return data
  // Deeper in the reply, it is about something related, not the item that was asked for.
  if (errors?.every(({ message, path }) => message?.startsWith('Entity not found') && (path?.length ?? 0) <= 1))
    throw notFound()

  const code = safeCode(error.extensions?.code)
  if (has('FORBIDDEN', 'forbidden'))
    throw new ServiceError('denied', 'Linear refused the read. The token needs Read permission.')
  const isPassing = code === 'INTERNAL_SERVER_ERROR' || PASSING_TYPES.includes(error.extensions?.type ?? '')
  throw new ServiceError(isPassing ? 'passing' : 'broken', `Linear answered with an error (${code}).`)
}

export const LINEAR: Service = {
  name: 'linear',
  label: LABEL,
  host: 'api.linear.app',
  bareTokenPrefix: 'lin_api_',
  routes: [{ method: 'POST', path: /^\/graphql$/, json: ['query', 'variables'], documents: Object.values(QUERIES) }],
  interpret,
}
