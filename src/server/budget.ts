import type { Limits } from '../audit/log-format.js'
import { count } from '../text/format.js'
import { type Tool, ToolError } from './tool.js'

const JOB = ''

function overBudget(what: string): ToolError {
  return new ToolError(`${what} Finish with what you have.`, { outcome: 'over_budget' })
}

/** The job's budgets. Nothing here awaits, so they hold exactly however many calls run at once. */
export class Budget {
  private readonly callsMade = new Map<string, number>()
  private bytesSpent = 0
  private bytesExhausted = false

  constructor(private readonly limits: Limits) {}

  callsLeft(own: Tool['budget']): number {
    return (own?.maxCalls ?? this.limits.max_calls) - (this.callsMade.get(own?.name ?? JOB) ?? 0)
  }

  /** Takes one call from the tool's own budget, or else from the job's. */
  spendCall(own: Tool['budget']): void {
    if (this.bytesExhausted) throw overBudget(`this job's ${this.limits.max_total_bytes} bytes of results are used up.`)
    if (this.callsLeft(own) <= 0) {
      const calls = count(own?.maxCalls ?? this.limits.max_calls, 'call')
      throw overBudget(`this job's budget of ${calls}${own ? ` to ${own.name}` : ''} is used up.`)
    }
    const name = own?.name ?? JOB
    this.callsMade.set(name, (this.callsMade.get(name) ?? 0) + 1)
  }

  /** Gives the error to send in place of a result that does not fit. */
  spendBytes(bytes: number): ToolError | undefined {
    if (this.bytesSpent + bytes <= this.limits.max_total_bytes) {
      this.bytesSpent += bytes
      return undefined
    }
    this.bytesExhausted = true
    return overBudget(`the call ran, but its result is over this job's budget of ${this.limits.max_total_bytes} bytes.`)
  }
}
