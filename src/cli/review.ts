import { writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { findRuns, RUN_FILE } from '../audit/find-runs.js'
import { findingsOf } from '../audit/findings.js'
import { overviewOf } from '../audit/overview.js'
import { printable } from '../audit/phrase.js'
import { renderReport } from '../audit/report.js'
import { renderOverviewText, renderRunText } from '../audit/terminal.js'
import { verdict } from '../audit/verdict.js'

/** Gives 1 when a run broke a budget or is unverified, and 2 when a file cannot be read. */
export async function review(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { json: { type: 'boolean' }, html: { type: 'string' } },
  })
  // `review --html *.jsonl` would write the report over the first log.
  if (RUN_FILE.test(values.html ?? '')) throw new Error('`--html` takes the file to write, as in: --html report.html')
  if (positionals.length === 0)
    throw new Error('Name a log, a zip or a folder, as in: context-proxy review calls.jsonl')

  const { runs, unreadable } = await findRuns(positionals)
  for (const { name, reason } of unreadable) console.error(printable(`Cannot review ${name}: ${reason}`))
  const findings = runs.map(({ name, run }) => ({ name, ...findingsOf(run) }))
  const [first] = findings
  if (!first) return 2

  if (values.html !== undefined) writeFileSync(values.html, renderReport(runs))
  if (values.json)
    console.log(printable(JSON.stringify({ overview: overviewOf(findings), runs: findings, unreadable })))
  else console.log(findings.length === 1 ? renderRunText(first) : renderOverviewText(overviewOf(findings), findings))

  if (unreadable.length > 0) return 2
  return findings.some((run) => verdict(run, { failOnBudget: true, requireCall: false }).failures.length > 0) ? 1 : 0
}
