// report.html: one file that loads nothing, and reads in full without its script.

import { createHash } from 'node:crypto'
import { timestamp } from '../text/format.js'
import { findingsOf, type Budget, type Findings } from './findings.js'
import { overviewOf } from './overview.js'
import { escapeHtml, prose, quote, toHtml } from './phrase.js'
import type { Run } from './read-log.js'
import { SCRIPT, STYLE } from './report-assets.js'
import { callsHtml, percent, timelineHtml } from './report-calls.js'
import { counted } from './units.js'
import { verdict } from './verdict.js'
import * as words from './wording.js'

export interface NamedRun {
  name: string
  run: Run
}

interface ReviewedRun extends NamedRun {
  findings: Findings
}

const ROOM: words.Room = { lines: 10, items: 50, quote: 400 }
/** Past this many runs, a page with every call would be too heavy to open. */
const MAX_DETAILED_RUNS = 50

export function renderReport(runs: NamedRun[]): string {
  const reviewed = runs.map((named) => ({ ...named, findings: findingsOf(named.run) }))
  const [only] = reviewed
  const body = only && reviewed.length === 1 ? oneRun(only) : manyRuns(reviewed)
  // Should escaping ever fail, the browser still runs and loads nothing but these two.
  const policy = `default-src 'none'; style-src ${hashOf(STYLE)}; script-src ${hashOf(SCRIPT)}; base-uri 'none'; form-action 'none'`
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>Context Proxy review</title>
<style>${STYLE}</style>
</head>
<body>
<main>
${body}
</main>
<script>${SCRIPT}</script>
</body>
</html>
`
}

const hashOf = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`

const header = (title: string, tone: words.Tone, subtitle: string): string =>
  `<header><p class="brand">Context Proxy</p><h1 class="dot ${tone}">${title}</h1><p class="muted">${subtitle}</p></header>`

function oneRun(reviewed: ReviewedRun): string {
  const { name, findings } = reviewed
  const subtitle = `${escapeHtml(name)} · started ${timestamp(findings.started)} UTC`
  return header(words.headline(findings), words.STATUSES[findings.status].tone, subtitle) + runBody(reviewed, 'call')
}

function runBody({ run, findings }: ReviewedRun, idPrefix: string): string {
  const { failures, warnings } = verdict(findings, { failOnBudget: false, requireCall: false })
  const notice = (tone: words.Tone) => (text: string) => `<p class="notice ${tone}">${toHtml(prose(text))}</p>`
  return [
    ...failures.map(notice('bad')),
    ...warnings.map(notice('warn')),
    ...(findings.public ? [notice('note')(words.PUBLIC_NOTE)] : []),
    `<div class="budgets">${findings.budgets.map((budget) => budgetCard(budget)).join('')}</div>`,
    run.calls.length > 0 ? timelineHtml(run, idPrefix) : '',
    ...words.sectionsOf(findings, ROOM).map(sectionHtml),
    run.calls.length > 0 ? callsHtml(run, idPrefix) : '',
  ].join('\n')
}

/** Over many runs, `used` is the median, and a paler bar reaches to the maximum. */
function budgetCard(budget: Budget, maximum?: number): string {
  const amount = (value: number): string => words.budgetAmount(budget, value)
  const bar = (value: number, style: string): string =>
    `<rect class="${style}" height="8" width="${percent(words.share(value, budget.allowed))}"/>`
  // A full page is normal: the rest comes on the next one.
  const spent = budget.name !== 'max-response-bytes' && (maximum ?? budget.used) >= budget.allowed
  const footer = maximum === undefined ? `<code>${budget.name}</code>` : `Median. The most was ${amount(maximum)}.`
  return `<div class="card budget${spent ? ' warn' : ''}">
<p class="label">${toHtml(words.budgetLabel(budget))}</p>
<p><strong>${amount(budget.used)}</strong> <span class="muted">of ${amount(budget.allowed)}</span></p>
<svg aria-hidden="true">${maximum === undefined ? '' : bar(maximum, 'pale')}${bar(budget.used, 'used')}</svg>
<p class="muted small">${footer}</p></div>`
}

function sectionHtml({ title, rows }: words.Section): string {
  const rowHtml = ({ label, tone, lines, folded }: words.Row): string => {
    const fold = folded ? `<details><summary>${folded.label}</summary>${toHtml(folded.content)}</details>` : ''
    const content = lines.map((line) => `<p>${toHtml(line)}</p>`).join('')
    return `<div><dt${tone ? ` class="dot ${tone}"` : ''}>${toHtml(label)}</dt><dd>${content}${fold}</dd></div>`
  }
  return `<section><h2>${title}</h2><dl class="card">${rows.map(rowHtml).join('\n')}</dl></section>`
}

function manyRuns(reviewed: ReviewedRun[]): string {
  const overview = overviewOf(reviewed.map(({ findings }) => findings))
  const { unverified, ok } = overview.statuses
  const tone = unverified > 0 ? 'bad' : ok < overview.runs ? 'warn' : 'good'
  const isOk = ({ findings }: ReviewedRun): number => Number(findings.status === 'ok')
  const ordered = reviewed.toSorted(
    (a, b) => isOk(a) - isOk(b) || Date.parse(b.findings.started) - Date.parse(a.findings.started),
  )
  const cards = overview.budgets.map((budget) => budgetCard({ ...budget, used: budget.median }, budget.maximum))
  const limited = `The first ${counted(MAX_DETAILED_RUNS, 'run')} open here. Review any other on its own to see its calls.`
  return [
    header(words.overviewHeadline(overview), tone, 'Budgets are shown against the limits of the newest run'),
    `<div class="budgets">${cards.join('')}</div>`,
    ...words.overviewSections(overview, ROOM).map(sectionHtml),
    `<section><h2>Runs</h2><div class="card runs">${ordered.map(listedRun).join('\n')}</div>`,
    `${ordered.length > MAX_DETAILED_RUNS ? `<p class="muted">${limited}</p>` : ''}</section>`,
  ].join('\n')
}

function listedRun(reviewed: ReviewedRun, index: number): string {
  const { name, findings } = reviewed
  const title = `<span class="dot ${words.STATUSES[findings.status].tone}">${words.headline(findings)}</span>
<span class="muted">${timestamp(findings.started)} ${toHtml([quote(name, 300)])}</span>`
  if (index >= MAX_DETAILED_RUNS) return `<p>${title}</p>`
  return `<details><summary>${title}</summary><div class="run">${runBody(reviewed, `run-${index + 1}-call`)}</div></details>`
}
