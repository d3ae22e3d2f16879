// The job summary. Whatever comes from the log sits in HTML blocks, in which GitHub parses no Markdown.

import { findingsOf, type Findings } from './findings.js'
import type { CallLine } from './log-format.js'
import { quote, toHtml } from './phrase.js'
import type { Run } from './read-log.js'
import { counted, duration, grouped, size } from './units.js'
import { verdict } from './verdict.js'
import * as words from './wording.js'

export interface SummaryOptions {
  failOnBudget: boolean
  artifact?: { name: string; url: string }
}

const ROOM: words.Room = { lines: 3, items: 12, quote: 140 }
/** GitHub drops a summary of over 1 MiB whole. ROOM bounds the rest of this one. */
const MAX_CALL_TABLE_BYTES = 256 * 1024
const ICONS: Record<words.Tone, string> = { good: '🟢', note: '⚪', warn: '🟡', bad: '🔴' }

export function renderSummary(run: Run, { failOnBudget, artifact }: SummaryOptions): string {
  const findings = findingsOf(run)
  const { failures, warnings } = verdict(run.end, { failOnBudget, requireCall: false })
  const icon = failures.length > 0 ? '❌' : warnings.length > 0 ? '⚠️' : '✅'
  const blocks = [
    `### ${icon} Context Proxy · ${words.headline(findings)}`,
    ...failures.map((failure) => `> [!CAUTION]\n> ${failure}`),
    ...warnings.map((warning) => `> [!WARNING]\n> ${warning}`),
    budgetTable(findings),
    findingsTable(words.sectionsOf(findings, ROOM)),
    callTable(run.calls),
    findings.public && words.PUBLIC_NOTE,
    artifact &&
      `<p>${toHtml([quote('report.html', 20), ' and the full log are in the artifact ', quote(artifact.name, 200, artifact.url), '.'])}</p>`,
  ]
  return `${blocks.filter(Boolean).join('\n\n')}\n`
}

const row = (tag: 'th' | 'td', cells: string[]): string =>
  `<tr>${cells.map((cell) => `<${tag} align="left">${cell}</${tag}>`).join('')}</tr>`

const table = (rows: string[]): string => ['<table>', ...rows, '</table>'].join('\n')

function budgetTable({ budgets }: Findings): string {
  const shown = budgets.slice(0, words.MAX_ROWS)
  const uses = shown.map((budget) => {
    const [used, allowed] = [budget.used, budget.allowed].map((amount) => words.budgetAmount(budget, amount))
    return `${used} of ${allowed}<br>${words.textBar(budget.used, budget.allowed)}`
  })
  const labels = shown.map((budget) => toHtml(words.budgetLabel(budget)))
  return table([row('th', labels), row('td', uses)])
}

function findingsTable(sections: words.Section[]): string {
  const findingRow = ({ label, tone, lines, folded }: words.Row): string => {
    const fold = folded ? `<details><summary>${folded.label}</summary>${toHtml(folded.content)}</details>` : ''
    const name = `${tone ? `${ICONS[tone]} ` : ''}${toHtml(label)}`
    return `<tr><td nowrap valign="top">${name}</td><td>${lines.map(toHtml).join('<br>')}${fold}</td></tr>`
  }
  const rows = sections.flatMap((section) => [
    `<tr><th colspan="2" align="left">${section.title}</th></tr>`,
    ...section.rows.map(findingRow),
  ])
  return rows.length > 0 ? table(rows) : ''
}

function callTable(calls: CallLine[]): string {
  if (calls.length === 0) return ''
  const rows: string[] = []
  let bytes = 0
  for (const call of calls) {
    const html = callRow(call, rows.length + 1)
    bytes += Buffer.byteLength(html)
    if (bytes > MAX_CALL_TABLE_BYTES) break
    rows.push(html)
  }
  const all = counted(calls.length, 'call')
  const title = rows.length < calls.length ? `The first ${grouped(rows.length)} of ${all}` : `Show ${all}`
  const head = row('th', ['Call', 'Tool', 'Arguments', 'Outcome', 'Size', 'Time'])
  return `<details><summary>${title}</summary>\n${table([head, ...rows])}\n</details>`
}

function callRow(call: CallLine, place: number): string {
  const asked = words.argumentsText(call.arguments)
  const { label, tone } = words.OUTCOME_WORDS[call.outcome]
  return row('td', [
    String(place),
    toHtml([quote(call.tool, words.NAME_LENGTH)]),
    asked && toHtml([quote(asked, ROOM.quote)]),
    `${ICONS[tone]} ${label}${call.incomplete ? ', incomplete' : ''}`,
    size(call.response_bytes),
    duration(call.duration_ms),
  ])
}
