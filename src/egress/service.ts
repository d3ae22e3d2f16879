import { ToolError } from '../server/tool.js'

/** One kind of request that may be sent. Every route is a read. */
export interface Route {
  method: 'GET' | 'POST'
  /** Matched against the whole path, as written. */
  path: RegExp
  query?: string[]
  /** The fields allowed in the body, under the encoding that it is sent in. */
  json?: string[]
  form?: string[]
  /** For GraphQL: the only values that the body's `query` may have. */
  documents?: readonly string[]
}

export interface Service {
  /** The source's name, which chooses the token. */
  name: string
  label: string
  host: string
  routes: Route[]
  headers?: Record<string, string>
  /** A token that starts so is sent without `Bearer`. */
  bareTokenPrefix?: string
  /** Gives a reply's data, or throws the `ServiceError` that it amounts to. */
  interpret(reply: Reply): unknown
}

export interface Request {
  method: string
  url: string
  body?: Record<string, unknown>
}

export interface Reply {
  status: number
  headers: Record<string, string | string[] | undefined>
  /** Undefined when the body is not JSON. */
  json: unknown
}

/**
 * `passing` and `limited` are worth another try. `missing` and `denied` are the service's own answer.
 * `rejected` is about the token, and `broken` is a reply that cannot be used.
 */
export type Fault = 'passing' | 'limited' | 'missing' | 'denied' | 'rejected' | 'broken'

/** Its message never quotes a reply, since it goes into the log. */
export class ServiceError extends ToolError {
  constructor(
    readonly fault: Fault,
    message: string,
    readonly detail: { code?: string; waitMs?: number } = {},
  ) {
    super(message)
  }
}

export function isFault(error: unknown, ...faults: Fault[]): error is ServiceError {
  return error instanceof ServiceError && faults.includes(error.fault)
}

/** For `catch`: turns these faults into `undefined`, and lets any other through. */
export function ignoring(...faults: Fault[]): (error: unknown) => undefined {
  return (error) => {
    if (!isFault(error, ...faults)) throw error
    return undefined
  }
}

/** A service's error code, if it looks like one and so is safe to show. */
export function safeCode(code: unknown): string {
  return typeof code === 'string' && /^[A-Za-z_]{1,40}$/.test(code) ? code : 'unknown error'
}

export function rateLimited(label: string, { headers }: Reply, otherWaitMs?: number): ServiceError {
  // Seconds, or a date.
  const retryAfter = String(headers['retry-after'])
  const waitMs = [Number(retryAfter) * 1000, Date.parse(retryAfter) - Date.now()].find(Number.isFinite) ?? otherWaitMs
  return new ServiceError('limited', `${label}'s rate limit was reached.`, { waitMs })
}

export function tokenRejected(label: string, code: string): ServiceError {
  return new ServiceError('rejected', `${label} rejected the token (${code}).`, { code })
}

/** For a reply that is not in the service's own form. */
export function unusable(label: string, { status }: Reply): ServiceError {
  if (status >= 500 || status === 408) return new ServiceError('passing', `${label} is failing (HTTP ${status}).`)
  return new ServiceError('broken', `${label} sent a malformed reply (HTTP ${status}).`)
}
