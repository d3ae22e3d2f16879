// The findings as plain text, safe in a terminal and in a step log.

import { timestamp } from '../text/format.js'
import type { Findings } from './findings.js'
import type { Overview } from './overview.js'
import { quote, toText, type Phrase } from './phrase.js'
import { grouped } from './units.js'
import { verdict } from './verdict.js'
import * as words from './wording.js'

export interface NamedFindings extends Findings {
  name: string
}

const ROOM: words.Room = { lines: 5, items: 8, quote: 160, linePerItem: true }
const MAX_TROUBLED_RUNS = 20

export function renderRunText(findings: NamedFindings): string {
  const { failures, warnings } = verdict(findings, { failOnBudget: false, requireCall: false })
  const budgets = findings.budgets.map((budget) => [
    words.budgetLabel(budget),
    [words.textBar(budget.used, budget.allowed)],
    [`${words.budgetAmount(budget, budget.used)} of ${words.budgetAmount(budget, budget.allowed)}`],
  ])
  return paragraphs([
    [
      words.headline(findings),
      toText([`Started ${timestamp(findings.started)} UTC, from `, quote(findings.name, 300)]),
    ],
    [...failures, ...warnings, ...(findings.public ? [words.PUBLIC_NOTE] : [])],
    ['Budgets', ...columns(budgets)],
    ...words.sectionsOf(findings, ROOM).map(sectionLines),
  ])
}

export function renderOverviewText(overview: Overview, runs: NamedFindings[]): string {
  const budgets = overview.budgets.map((budget) => [
    words.budgetLabel(budget),
    ...[budget.median, budget.maximum, budget.allowed].map((amount) => [words.budgetAmount(budget, amount)]),
  ])
  const troubled = runs.filter(({ status }) => status !== 'ok')
  const troubledRows = troubled
    .slice(0, MAX_TROUBLED_RUNS)
    .map(({ status, name }) => [[words.STATUSES[status].label], [quote(name, 300)]])
  const unlisted = troubled.length - troubledRows.length
  return paragraphs([
    [words.overviewHeadline(overview)],
    ['Budgets', ...columns([[[''], ['median'], ['maximum'], ['allowed']], ...budgets])],
    ...words.overviewSections(overview, ROOM).map(sectionLines),
    troubled.length > 0 ? ['Runs to look at', ...columns(troubledRows)] : [],
    unlisted > 0 ? [`${grouped(unlisted)} more are listed by --json and --html.`] : [],
  ])
}

const paragraphs = (blocks: string[][]): string =>
  blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')

function sectionLines({ title, rows }: words.Section): string[] {
  const cells = rows.flatMap(({ label, lines, folded }) =>
    [...lines, ...(folded ? [[folded.label]] : [])].map((line, index) => [
      index === 0 ? label : [],
      line,
      linksOf(line),
    ]),
  )
  return [title, ...columns(cells)]
}

const linksOf = (line: Phrase): Phrase => line.flatMap((span) => (typeof span === 'string' ? [] : (span.link ?? [])))

/** A row's last cell runs on, and widens no column. */
function columns(rows: Phrase[][]): string[] {
  const texts = rows.map((cells) => cells.map(toText).filter((cell, index) => cell !== '' || index === 0))
  const widths: number[] = []
  for (const cells of texts)
    cells.slice(0, -1).forEach((cell, index) => (widths[index] = Math.max(widths[index] ?? 0, cell.length)))
  return texts.map((cells) => `  ${cells.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join('  ')}`.trimEnd())
}
