import { openSync, writeFileSync } from 'node:fs'
import { type CallLine, type EndLine, LOG_VERSION, type LogLine, type StartLine } from '../audit/log-format.js'
import type { Run } from '../audit/read-log.js'
import { addToTotals, totalsOf } from '../audit/totals.js'

const MAX_LOGGED_BUDGET_REFUSALS = 1000

type Fields<Line> = Omit<Line, 'v' | 'type' | 'ts'>

/** Keeps the call log in memory, which is the record, and copies it to a file, which anyone may change. */
export class Recorder {
  readonly start: StartLine
  private readonly file: number
  private readonly calls: CallLine[] = []
  private readonly totals = totalsOf([])
  private end?: EndLine

  constructor(path: string, start: Fields<StartLine>) {
    this.start = { v: LOG_VERSION, type: 'start', ts: new Date().toISOString(), ...start }
    try {
      this.file = openSync(path, 'a', 0o600)
      writeFileSync(this.file, `${JSON.stringify(this.start)}\n`)
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException
      throw new Error(`The call log ${path} cannot be written (${code}). Check its folder and the free space.`, {
        cause,
      })
    }
  }

  call(began: Date, call: Fields<CallLine>): void {
    addToTotals(this.totals, call)
    if (call.outcome === 'over_budget' && this.totals.over_budget > MAX_LOGGED_BUDGET_REFUSALS) return
    const line: CallLine = { v: LOG_VERSION, type: 'call', ts: began.toISOString(), ...call }
    this.calls.push(line)
    this.append(line)
  }

  close(): Run {
    if (!this.end) {
      this.end = { v: LOG_VERSION, type: 'end', ts: new Date().toISOString(), totals: this.totals, verified: true }
      this.append(this.end)
    }
    return { start: this.start, calls: this.calls, end: this.end }
  }

  private append(line: LogLine): void {
    try {
      writeFileSync(this.file, `${JSON.stringify(line)}\n`)
    } catch {
      // A full disk must not fail a call, and post takes the record from memory.
    }
  }
}
