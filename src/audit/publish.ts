import type { CallLine, FrontedServer } from './log-format.js'
import type { Run } from './read-log.js'
import { toolNamer } from './tool-names.js'

/**
 * The run as a public repository may show it: tools, counts, sizes and outcomes.
 * Fields are copied one by one, so that a field added to the log stays private until it is named here.
 */
export function stripForPublic({ start, calls, end }: Run): Run {
  const offeredName = toolNamer(start)
  const serverNames = new Set(start.servers.map((server) => server.name))

  const stripServer = ({ name, pin, max_calls, held }: FrontedServer): FrontedServer => ({
    name,
    pin,
    max_calls,
    // The reason can quote the server's own error.
    held: held === undefined ? undefined : 'The reason is not published in a public repository.',
  })
  const stripCall = (call: CallLine): CallLine => ({
    v: call.v,
    ts: call.ts,
    type: 'call',
    tool: offeredName(call.tool),
    response_bytes: call.response_bytes,
    error: null,
    outcome: call.outcome,
    duration_ms: call.duration_ms,
    incomplete: call.incomplete,
    redactions: call.redactions,
    budget: call.budget !== undefined && serverNames.has(call.budget) ? call.budget : undefined,
    event: call.event,
    field: call.field,
  })

  const { v, ts, sources, tools, limits, servers } = start
  return {
    start: { v, ts, type: 'start', sources, tools, limits, servers: servers.map(stripServer), public: true },
    calls: calls.map(stripCall),
    end: { v: end.v, ts: end.ts, type: 'end', totals: end.totals, verified: end.verified },
  }
}
