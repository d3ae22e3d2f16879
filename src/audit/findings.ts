// What a person wants to know about one run, as plain data. `review --json` prints it as it is.

import type { CallLine, FrontedServer, Totals } from './log-format.js'
import type { Run } from './read-log.js'
import { readingsOf, type Readings } from './readings.js'
import { toolNamer } from './tool-names.js'
import { counted } from './units.js'

export type Status = 'ok' | 'no_calls' | 'over_budget' | 'unverified'

export interface Budget {
  /** The input that sets it. */
  name: 'max-calls' | 'max-response-bytes' | 'max-total-bytes'
  /** The fronted server whose own budget this is. */
  server?: string
  used: number
  allowed: number
}

export type ConcernKind = 'blocked' | 'refused' | 'over_budget' | 'error' | 'empty' | 'incomplete' | 'redacted'

/** One thing that a call gives reason to look at. */
export interface Concern {
  kind: ConcernKind
  /** The call's place in the log, from 1. */
  call: number
  tool: string
  arguments?: unknown
  detail?: string
}

export interface ToolUse {
  tool: string
  calls: number
  response_bytes: number
}

export interface Findings extends Readings {
  status: Status
  verified: boolean
  public: boolean
  started: string
  sources: string[]
  totals: Totals
  budgets: Budget[]
  tools: ToolUse[]
  concerns: Concern[]
  servers: FrontedServer[]
}

export function findingsOf(run: Run): Findings {
  const { start, calls, end } = run
  return {
    status: statusOf(run),
    verified: end.verified,
    public: start.public === true,
    started: start.ts,
    sources: start.sources,
    totals: end.totals,
    budgets: budgetsOf(run),
    tools: toolUseOf(calls, toolNamer(start)),
    ...readingsOf(calls, end.verified),
    concerns: calls.flatMap((call, index) => concernsOf(call, index + 1)),
    servers: start.servers,
  }
}

function statusOf({ end }: Run): Status {
  if (!end.verified) return 'unverified'
  if (end.totals.over_budget > 0) return 'over_budget'
  return end.totals.calls === 0 ? 'no_calls' : 'ok'
}

function budgetsOf({ start: { limits, servers }, calls, end }: Run): Budget[] {
  const paid = new Map<string | undefined, number>()
  let largest = 0
  for (const { outcome, budget, response_bytes } of calls) {
    if (outcome === 'over_budget') continue
    paid.set(budget, (paid.get(budget) ?? 0) + 1)
    largest = Math.max(largest, response_bytes)
  }
  return [
    { name: 'max-calls', used: paid.get(undefined) ?? 0, allowed: limits.max_calls },
    { name: 'max-response-bytes', used: largest, allowed: limits.max_response_bytes },
    { name: 'max-total-bytes', used: end.totals.response_bytes, allowed: limits.max_total_bytes },
    ...servers.flatMap(({ name, max_calls }): Budget[] =>
      max_calls === undefined
        ? []
        : [{ name: 'max-calls', server: name, used: paid.get(name) ?? 0, allowed: max_calls }],
    ),
  ]
}

function toolUseOf(calls: CallLine[], offeredName: (tool: string) => string): ToolUse[] {
  const uses = new Map<string, ToolUse>()
  for (const call of calls) {
    if (call.outcome === 'over_budget') continue
    const tool = offeredName(call.tool)
    const use = uses.get(tool) ?? { tool, calls: 0, response_bytes: 0 }
    use.calls += 1
    use.response_bytes += call.response_bytes
    uses.set(tool, use)
  }
  return [...uses.values()].sort((a, b) => b.calls - a.calls)
}

function concernsOf(call: CallLine, place: number): Concern[] {
  const concerns: Concern[] = []
  const add = (kind: ConcernKind, detail?: string): void => {
    concerns.push({ kind, call: place, tool: call.tool, arguments: call.arguments, detail })
  }
  if (call.outcome !== 'ok') add(call.event === undefined ? call.outcome : 'blocked', call.error ?? undefined)
  if (call.incomplete) add('incomplete', call.gaps?.join('; '))
  if (call.redactions > 0) add('redacted', counted(call.redactions, 'secret'))
  return concerns
}
