import type { EndLine } from './log-format.js'
import { counted } from './units.js'

export interface Verdict {
  failures: string[]
  warnings: string[]
}

export interface Rules {
  failOnBudget: boolean
  requireCall: boolean
}

/** The messages hold only numbers and fixed words, so they are safe in a step log and in a public repository. */
export function verdict({ totals, verified }: Pick<EndLine, 'totals' | 'verified'>, rules: Rules): Verdict {
  const failures: string[] = []
  const warnings: string[] = []

  if (!verified) {
    failures.push(
      'The call log is unverified: the proxy ended before it handed over its record, or the log was cut or edited. ' +
        'Calls may be missing or made up.',
    )
  }
  if (totals.over_budget > 0) {
    const refusals = `The proxy refused ${counted(totals.over_budget, 'call')} for budget, so the agent may have missed context.`
    const mend = 'Raise `max-calls` or `max-total-bytes`'
    if (rules.failOnBudget) failures.push(`${refusals} ${mend}, or set \`on-budget-exceeded\` to \`warn\`.`)
    else warnings.push(`${refusals} ${mend}, or set \`on-budget-exceeded\` to \`fail\` to fail the job on this.`)
  }

  const silent = totals.calls + totals.over_budget === 0
  const checkAgent = "Agents skip a server that they cannot start: check the agent's MCP config and its prompt."
  if (rules.requireCall && totals.succeeded === 0) {
    failures.push(`No call succeeded, and \`--require-call\` asks for one.${silent ? ` ${checkAgent}` : ''}`)
  } else if (silent && verified) {
    warnings.push(`The agent made no call. ${checkAgent}`)
  }
  return { failures, warnings }
}
