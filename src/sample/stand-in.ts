import type { IncomingHttpHeaders } from 'node:http'
import { parseJson } from '../text/json.js'

export type ServiceName = 'linear' | 'notion' | 'slack' | 'github' | 'artifacts'

export interface ServiceRequest {
  service: ServiceName
  /** Linear's operation name, Slack's method, or a path with its id left out, such as `pages/{id}/markdown`. */
  operation: string
  method: string
  url: string
  headers: IncomingHttpHeaders
  body: string
  /** Absent until the request is answered. */
  status?: number
}

export interface Reply {
  status: number
  headers?: Record<string, string>
  /** Sent as JSON. */
  body?: unknown
}

export interface StandIn {
  name: ServiceName
  operation(url: URL, body: string): string
  answer(request: ServiceRequest, bytes: Buffer): Reply | Promise<Reply>
}

/** Thrown to end a request with an error reply. */
export class Refusal extends Error {
  constructor(readonly reply: Reply) {
    super(`HTTP ${reply.status}`)
  }
}

export function parseObject(text: string): Record<string, unknown> | undefined {
  const value = parseJson(text)
  return value && typeof value === 'object' && !Array.isArray(value) ? (value as Record<string, unknown>) : undefined
}
