// Many runs together, for a team that is choosing its budgets and scopes.

import type { Budget, Findings, Status } from './findings.js'
import type { Reading } from './readings.js'

export interface BudgetUse extends Omit<Budget, 'used'> {
  median: number
  maximum: number
}

export interface CommonError {
  tool: string
  /** Absent in the log of a public repository. */
  error?: string
  calls: number
}

export interface Overview {
  runs: number
  statuses: Record<Status, number>
  /** `allowed` is the newest run's. */
  budgets: BudgetUse[]
  most_read: (Reading & { runs: number })[]
  errors: CommonError[]
}

const TOP = 10

export function overviewOf(all: Findings[]): Overview {
  const newestFirst = all.toSorted((a, b) => Date.parse(b.started) - Date.parse(a.started))
  const statuses: Record<Status, number> = { ok: 0, no_calls: 0, over_budget: 0, unverified: 0 }
  for (const { status } of all) statuses[status] += 1

  const budgets = newestFirst.flatMap((findings) => findings.budgets)
  const opened = newestFirst.flatMap((findings) => findings.opened)
  const failures = newestFirst
    .flatMap((findings) => findings.concerns)
    .filter(({ kind }) => kind === 'error' || kind === 'refused' || kind === 'blocked')

  return {
    runs: all.length,
    statuses,
    budgets: groups(budgets, ({ name, server }) => `${name} ${server ?? ''}`).map(budgetUse),
    most_read: commonest(opened, ({ source, id }) => `${source} ${id}`).map((same) => ({
      ...same[0],
      messages: undefined,
      runs: same.length,
    })),
    // Errors that differ only in a number, as two missing tickets do, are one kind.
    errors: commonest(failures, ({ tool, detail = '' }) => `${tool} ${detail.replace(/\d+/g, '0')}`).map((same) => ({
      tool: same[0].tool,
      error: same[0].detail,
      calls: same.length,
    })),
  }
}

type Group<T> = [T, ...T[]]

/** In order of first appearance. Map.groupBy is not in Node 20. */
export function groups<T>(values: readonly T[], keyOf: (value: T) => string): Group<T>[] {
  const byKey = new Map<string, Group<T>>()
  for (const value of values) {
    const key = keyOf(value)
    const group = byKey.get(key)
    if (group) group.push(value)
    else byKey.set(key, [value])
  }
  return [...byKey.values()]
}

const commonest = <T>(values: T[], keyOf: (value: T) => string): Group<T>[] =>
  groups(values, keyOf)
    .sort((a, b) => b.length - a.length)
    .slice(0, TOP)

function budgetUse(same: Group<Budget>): BudgetUse {
  const { name, server, allowed } = same[0]
  const used = same.map((budget) => budget.used).sort((a, b) => a - b)
  const at = (index: number): number => used[index] ?? 0
  const middle = (used.length - 1) / 2
  const median = (at(Math.floor(middle)) + at(Math.ceil(middle))) / 2
  return { name, server, median, maximum: at(used.length - 1), allowed }
}
