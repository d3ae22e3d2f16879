// The report's timeline and its table of calls.

import { OUTCOMES, type CallLine } from './log-format.js'
import { groups } from './overview.js'
import { clipped, escapeHtml, quote, toHtml } from './phrase.js'
import type { Run } from './read-log.js'
import { readingOf } from './readings.js'
import { toolNamer, UNKNOWN_TOOL } from './tool-names.js'
import { counted, duration, size } from './units.js'
import * as words from './wording.js'

const QUOTE_LENGTH = 2000
const MAX_ITEMS = 200

export const percent = (fraction: number): string => `${(fraction * 100).toFixed(2)}%`

const nameHtml = (tool: string): string => escapeHtml(clipped(tool, words.NAME_LENGTH))

/** One lane for each source or server. It repeats the table, so keyboards and screen readers pass over it. */
export function timelineHtml({ start, calls }: Run, idPrefix: string): string {
  const offeredName = toolNamer(start)
  const placed = calls.map((call, index) => ({
    call,
    place: index + 1,
    began: Date.parse(call.ts),
    lane: laneOf(offeredName(call.tool)),
  }))
  const first = placed.reduce((earliest, { began }) => Math.min(earliest, began), Infinity)
  const span = placed.reduce((longest, { began, call }) => Math.max(longest, began + call.duration_ms - first), 1)

  const mark = ({ call, place, began }: (typeof placed)[number]): string => {
    const { label, tone } = words.OUTCOME_WORDS[call.outcome]
    const title = `${place}. ${nameHtml(call.tool)}: ${label}, ${duration(call.duration_ms)}`
    const box = `x="${percent((began - first) / span)}" width="${percent(Math.max(call.duration_ms / span, 0.002))}"`
    return `<a href="#${idPrefix}-${place}" tabindex="-1"><title>${title}</title><rect class="${tone}" ${box} y="7" height="12"/></a>`
  }
  const lanes = groups(placed, ({ lane }) => lane).map(
    (same) => `<span>${nameHtml(same[0].lane)}</span><svg>${same.map(mark).join('')}</svg>`,
  )
  const axis = [0, span / 2, span].map((ms) => `<span>${ms === 0 ? '0' : duration(ms)}</span>`).join('')
  const legend = outcomesIn(calls).map(({ label, tone }) => `<span class="dot ${tone}">${label}</span>`)
  return `<section><div class="bar"><h2>Timeline</h2><p class="legend muted">${legend.join('')}</p></div>
<div class="card timeline" role="img" aria-label="${counted(calls.length, 'call')} over ${duration(span)}, listed in the table below">
${lanes.join('\n')}<span></span><p class="axis">${axis}</p></div></section>`
}

function laneOf(tool: string): string {
  if (tool === UNKNOWN_TOOL) return 'unknown'
  return tool === 'pr_context' ? 'pull request' : (tool.split(tool.includes('__') ? '__' : '_', 1)[0] ?? tool)
}

const outcomesIn = (calls: CallLine[]): { label: string; tone: words.Tone }[] =>
  OUTCOMES.filter((outcome) => calls.some((call) => call.outcome === outcome)).map((one) => words.OUTCOME_WORDS[one])

export function callsHtml({ start, calls, end }: Run, idPrefix: string): string {
  const offeredName = toolNamer(start)
  const tools = [...new Set(calls.map((call) => nameHtml(offeredName(call.tool))))].sort()
  const select = (name: string, label: string, options: string[]): string =>
    `<label>${label} <select name="${name}"><option value="">All</option>${options.map((option) => `<option>${option}</option>`).join('')}</select></label>`

  const rows = calls.map((call, index) => {
    const { label, tone } = words.OUTCOME_WORDS[call.outcome]
    return `<tr id="${idPrefix}-${index + 1}" data-tool="${nameHtml(offeredName(call.tool))}" data-outcome="${label}">
<td class="muted">${index + 1}</td><td>${toHtml([quote(call.tool, words.NAME_LENGTH)])}</td>
<td>${callDetails(call, end.verified)}</td><td><span class="dot ${tone}">${label}</span></td>
<td>${size(call.response_bytes)}</td><td>${duration(call.duration_ms)}</td></tr>`
  })
  const heads = ['#', 'Tool', 'Arguments', 'Outcome', 'Size', 'Time'].map((head) => `<th scope="col">${head}</th>`)
  const outcomes = outcomesIn(calls).map(({ label }) => label)
  return `<section class="calls"><div class="bar"><h2>Calls</h2><form hidden autocomplete="off">
<output class="muted"></output>${select('tool', 'Tool', tools)}${select('outcome', 'Outcome', outcomes)}</form></div>
<div class="card"><table><thead><tr>${heads.join('')}</tr></thead><tbody>
${rows.join('\n')}
</tbody></table></div></section>`
}

function callDetails(call: CallLine, verified: boolean): string {
  const asked = words.argumentsText(call.arguments)
  const notes = [
    ...(call.error === null ? [] : [call.error]),
    ...(call.incomplete ? [call.gaps ? `incomplete: ${call.gaps.join('; ')}` : 'incomplete'] : []),
    ...(call.redactions > 0 ? [`${counted(call.redactions, 'secret')} redacted`] : []),
  ]
  const readings = (call.items ?? []).map((item) => readingOf(item, verified))
  const items = toHtml(words.readingList(readings, MAX_ITEMS))
  return [
    asked && `<p>${toHtml([quote(asked, QUOTE_LENGTH)])}</p>`,
    ...notes.map((note) => `<p class="muted">${escapeHtml(clipped(note, QUOTE_LENGTH))}</p>`),
    items && `<details><summary>${counted(readings.length, 'item')}</summary>${items}</details>`,
  ].join('')
}
