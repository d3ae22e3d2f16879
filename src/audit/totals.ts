import type { CallLine, Totals } from './log-format.js'

/** The totals of an `end` line. Calls that a fronted server's own budget paid for are among them. */
export function totalsOf(calls: readonly CallLine[]): Totals {
  const totals: Totals = { calls: 0, succeeded: 0, response_bytes: 0, over_budget: 0 }
  for (const { outcome, response_bytes } of calls) {
    if (outcome === 'over_budget') {
      totals.over_budget += 1
      continue
    }
    totals.calls += 1
    totals.response_bytes += response_bytes
    if (outcome === 'ok' || outcome === 'empty') totals.succeeded += 1
  }
  return totals
}
