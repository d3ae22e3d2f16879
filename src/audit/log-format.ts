// The call log, `calls.jsonl`. Users store it, so every later release must open every earlier version.

export const LOG_VERSION = 1

export const MARKS = ['after PR opened', 'external'] as const
export type Mark = (typeof MARKS)[number]

/** `empty` is a search that found nothing; `refused` is an unknown tool, bad arguments or a check's refusal. */
export const OUTCOMES = ['ok', 'empty', 'error', 'refused', 'over_budget'] as const
export type Outcome = (typeof OUTCOMES)[number]

/** Something that a result returned. The proxy builds `link` from ids alone, so that it holds no title. */
export interface Item {
  source: string
  id: string
  link?: string
  marks: Mark[]
}

export interface Limits {
  max_calls: number
  max_response_bytes: number
  max_total_bytes: number
}

export interface FrontedServer {
  name: string
  /** The hash of its tool definitions, as the `pin` setting takes it. Absent when it could not be reached. */
  pin?: string
  /** Its own budget. Its calls then do not count against the job's `max_calls`. */
  max_calls?: number
  /** Why every call to it is refused. */
  held?: string
}

interface Line {
  v: typeof LOG_VERSION
  ts: string
}

export interface StartLine extends Line {
  type: 'start'
  sources: string[]
  tools: string[]
  limits: Limits
  servers: FrontedServer[]
  /** True when the log was stripped for a public repository. */
  public?: boolean
}

export interface CallLine extends Line {
  type: 'call'
  /** As the agent spelled it. `ts` is when the call began. */
  tool: string
  /** The model's own, of any JSON type, with secrets redacted. */
  arguments?: unknown
  response_bytes: number
  error: string | null
  outcome: Outcome
  duration_ms: number
  incomplete: boolean
  /** The `incomplete:` lines of the result. */
  gaps?: string[]
  redactions: number
  items?: Item[]
  /** The fronted server whose own budget paid for the call. */
  budget?: string
  event?: 'integration_outbound_blocked'
  field?: 'server_check'
}

/** `calls` and `response_bytes` leave out the calls refused for budget, which `over_budget` counts, logged or not. */
export interface Totals {
  calls: number
  succeeded: number
  response_bytes: number
  over_budget: number
}

export interface EndLine extends Line {
  type: 'end'
  totals: Totals
  /** True when the record came from the proxy itself, false when it was rebuilt from the file on disk. */
  verified: boolean
}

export type LogLine = StartLine | CallLine | EndLine
