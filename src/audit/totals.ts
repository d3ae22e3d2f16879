import type { CallLine, Totals } from './log-format.js'

/** The recorder and the reader both count with this: a log whose totals disagree with its calls is unverified. */
export function addToTotals(
  totals: Totals,
  { outcome, response_bytes }: Pick<CallLine, 'outcome' | 'response_bytes'>,
): void {
  if (outcome === 'over_budget') {
    totals.over_budget += 1
    return
  }
  totals.calls += 1
  totals.response_bytes += response_bytes
  if (outcome === 'ok' || outcome === 'empty') totals.succeeded += 1
}

/** The totals of an `end` line. Calls that a fronted server's own budget paid for are among them. */
export function totalsOf(calls: readonly CallLine[]): Totals {
  const totals: Totals = { calls: 0, succeeded: 0, response_bytes: 0, over_budget: 0 }
  for (const call of calls) addToTotals(totals, call)
  return totals
}
