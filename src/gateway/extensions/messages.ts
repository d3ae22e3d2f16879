// What the proxy and an extension's host say to each other.
import type { Arguments, Caller } from '../extension-api.js'

export type Question =
  | { type: 'check'; server: string; tool: string; args: Arguments; caller: Caller }
  /** `checkId` is the id of the check that returned the function. */
  | { type: 'outgoing'; checkId: number; gated: Arguments }
  | { type: 'ping' }

export type ToHost =
  | { type: 'load'; path: string; secrets: Record<string, string> }
  | { type: 'release'; checkId: number }
  /** `deadline` is in milliseconds since 1970. */
  | (Question & { id: number; deadline: number })

export interface Reply {
  /** What the extension did wrong, in the host's words. */
  fault?: string
  refusal?: string
  hasOutgoing?: boolean
  sent?: unknown
}

/** Each step of loading is told as it happens, so that the proxy knows what to hold if the next one never ends. */
export type FromHost =
  | { type: 'imported'; declared: string[] }
  | { type: 'registered'; server: string }
  | { type: 'loaded'; failure?: string }
  | ({ type: 'reply'; id: number } & Reply)

export const TIME_LIMIT_MS = 5000
export const TOO_SLOW = 'took over 5 s'
