// The findings in words. The summary, the report and the terminal lay out the same phrases, at their own length.

import { timestamp } from '../text/format.js'
import type { Budget, Concern, ConcernKind, Findings, Status } from './findings.js'
import { MARKS, type Mark, type Outcome } from './log-format.js'
import { groups, type Overview } from './overview.js'
import { joined, quote, type Phrase } from './phrase.js'
import type { Reading } from './readings.js'
import { counted, grouped, size } from './units.js'

/** How much a layout has room for. */
export interface Room {
  /** Lines under one label. */
  lines: number
  /** Items under one label. */
  items: number
  /** Where links are written out, each item needs a line of its own. */
  linePerItem?: boolean
  /** Characters of one quotation. */
  quote: number
}

export type Tone = 'good' | 'note' | 'warn' | 'bad'

export interface Row {
  label: Phrase
  tone?: Tone
  lines: Phrase[]
  /** Shown on request, where a layout can fold. */
  folded?: { label: string; content: Phrase }
}

export interface Section {
  title: string
  rows: Row[]
}

export const NAME_LENGTH = 80
/** More than a real run has. With Room, these keep the summary of a forged log within GitHub's limit. */
export const MAX_ROWS = 50
const MAX_SOURCES = 8

export const STATUSES: Record<Status, { label: string; tone: Tone }> = {
  ok: { label: 'Within budget', tone: 'good' },
  no_calls: { label: 'No calls', tone: 'warn' },
  over_budget: { label: 'Over budget', tone: 'warn' },
  unverified: { label: 'Unverified', tone: 'bad' },
}

export const OUTCOME_WORDS: Record<Outcome, { label: string; tone: Tone }> = {
  ok: { label: 'ok', tone: 'good' },
  empty: { label: 'found nothing', tone: 'note' },
  error: { label: 'error', tone: 'warn' },
  refused: { label: 'refused', tone: 'bad' },
  over_budget: { label: 'over budget', tone: 'bad' },
}

const CONCERNS: [ConcernKind, string, Tone][] = [
  ['blocked', 'Blocked by a check', 'bad'],
  ['refused', 'Refused', 'bad'],
  ['over_budget', 'Over budget', 'bad'],
  ['error', 'Errors', 'warn'],
  ['empty', 'Found nothing', 'note'],
  ['incomplete', 'Incomplete', 'warn'],
  ['redacted', 'Secrets redacted', 'warn'],
]

const MARK_LABELS: Record<Mark, string> = { 'after PR opened': 'After PR opened', external: 'External' }
const SOURCE_LABELS = new Map([
  ['linear', 'Linear'],
  ['notion', 'Notion'],
  ['slack', 'Slack'],
])

export const PUBLIC_NOTE = 'This is a public repository, so arguments, items and error text are left out.'

export function headline(findings: Findings): string {
  const { status, totals, opened, concerns, marked, servers } = findings
  if (status === 'no_calls') return 'The agent made no calls'
  const toCheck = concerns.length + marked.length + servers.filter(({ held }) => held !== undefined).length
  const refused = concerns.filter(({ kind }) => kind === 'refused' || kind === 'blocked').length
  const facts = [
    counted(totals.calls, 'call') + (refused > 0 ? ` (${grouped(refused)} refused)` : ''),
    ...(findings.public ? [] : [`${counted(opened.length, 'item')} opened`]),
    ...(toCheck > 0 ? [`${counted(toCheck, 'thing')} to check`] : []),
  ]
  return `${STATUSES[status].label}: ${facts.join(', ')}`
}

export function overviewHeadline({ runs, statuses }: Overview): string {
  const counts = (Object.keys(STATUSES) as Status[])
    .filter((status) => statuses[status] > 0)
    .map((status) => `${grouped(statuses[status])} ${status === 'no_calls' ? 'with ' : ''}${STATUSES[status].label}`)
  return `${counted(runs, 'run')}: ${counts.join(', ').toLowerCase()}`
}

export function budgetLabel({ name, server }: Pick<Budget, 'name' | 'server'>): Phrase {
  if (server !== undefined) return ['Calls to ', quote(server, NAME_LENGTH)]
  return [{ 'max-calls': 'Calls', 'max-response-bytes': 'Largest result', 'max-total-bytes': 'All results' }[name]]
}

export const budgetAmount = ({ name }: Pick<Budget, 'name'>, amount: number): string =>
  name === 'max-calls' ? String(amount) : size(amount)

export const share = (used: number, allowed: number): number => (used === 0 ? 0 : Math.min(1, used / allowed))

export function textBar(used: number, allowed: number): string {
  const filled = Math.ceil(share(used, allowed) * 10)
  return '▰'.repeat(filled) + '▱'.repeat(10 - filled)
}

/** A built-in tool's lone argument reads best without its name. */
export function argumentsText(value: unknown): string {
  if (value === undefined) return ''
  const json = JSON.stringify(value)
  if (json === '{}') return ''
  const lone = /^\{"(query|id|link|channel)":"/.exec(json)
  return lone && Object.keys(value as object).length === 1 ? json.slice(lone[0].length - 1, -1) : json
}

/** Titles are never logged, so an item is named by its id, made as readable as it can be. */
function readingPhrase({ source, id, link, messages }: Reading): Phrase {
  const message = source === 'slack' ? /^(.+)\/(\d{10})\.\d+$/.exec(id.slice(0, 2 * NAME_LENGTH)) : null
  const linearKind = /\/(document|project)\/[^/]+$/.exec(link ?? '')?.[1]
  let name = id
  if (message) name = `${message[1]} ${timestamp(Number(message[2]) * 1000)}`
  else if (linearKind) name = `${linearKind} ${id}`
  else if (/^[0-9a-f]{32}$/.test(id)) name = `page ${id.slice(0, 4)}…${id.slice(-6)}`
  const amount = messages === undefined ? [] : [` (${counted(messages, 'message')} of history)`]
  return [quote(name, NAME_LENGTH, link), ...amount]
}

function capped<T>(values: T[], room: number, phraseOf: (value: T) => Phrase): Phrase[] {
  const shown = values.slice(0, room).map(phraseOf)
  return values.length > room ? [...shown, [`and ${grouped(values.length - room)} more`]] : shown
}

export const readingList = (readings: Reading[], room: number): Phrase =>
  joined(capped(readings, room, readingPhrase), ', ')

const readingLines = (readings: Reading[], room: Room): Phrase[] =>
  room.linePerItem ? capped(readings, room.items, readingPhrase) : [readingList(readings, room.items)]

export function sectionsOf(findings: Findings, room: Room): Section[] {
  return [
    findings.public
      ? { title: 'Tools used', rows: toolRows(findings) }
      : { title: 'What was read', rows: sourceRows(findings, room) },
    { title: 'Needs attention', rows: [...concernRows(findings, room), ...markRows(findings, room)] },
    { title: 'Servers', rows: serverRows(findings, room) },
  ].filter(({ rows }) => rows.length > 0)
}

function toolRows({ tools }: Findings): Row[] {
  return tools.slice(0, MAX_ROWS).map(({ tool, calls, response_bytes }) => ({
    label: [quote(tool, NAME_LENGTH)],
    lines: [[`${counted(calls, 'call')}, ${size(response_bytes)}`]],
  }))
}

function sourceRows({ sources, opened, listed }: Findings, room: Room): Row[] {
  const names = new Set([...sources, ...[...opened, ...listed].map(({ source }) => source)])
  return [...names].slice(0, MAX_SOURCES).map((name) => {
    const from = (readings: Reading[]): Reading[] => readings.filter(({ source }) => source === name)
    const [wasOpened, wasListed] = [from(opened), from(listed)]
    const nothing = wasListed.length > 0 ? 'Nothing opened' : 'Nothing'
    return {
      label: [SOURCE_LABELS.get(name) ?? quote(name, NAME_LENGTH)],
      lines: wasOpened.length > 0 ? readingLines(wasOpened, room) : [[nothing]],
      folded:
        wasListed.length > 0
          ? {
              label: `${grouped(wasListed.length)} seen but not opened`,
              content: readingList(wasListed, room.items * 4),
            }
          : undefined,
    }
  })
}

function concernRows({ concerns, totals }: Findings, room: Room): Row[] {
  return CONCERNS.flatMap(([kind, label, tone]) => {
    const ofKind = concerns.filter((concern) => concern.kind === kind)
    if (ofKind.length === 0) return []
    const repeats = groups(ofKind, (concern) => JSON.stringify([concern.tool, concern.arguments, concern.detail]))
    const count = kind === 'over_budget' ? totals.over_budget : ofKind.length
    const lines = capped(repeats, room.lines, (same) => concernPhrase(same[0], same.length, room))
    return [{ label: [count > 1 ? `${label} (${grouped(count)})` : label], tone, lines }]
  })
}

function concernPhrase(concern: Concern, times: number, room: Room): Phrase {
  const asked = argumentsText(concern.arguments)
  const detail = concern.kind === 'over_budget' ? undefined : concern.detail
  return [
    quote(concern.tool, NAME_LENGTH),
    ...(asked ? [' ', quote(asked, room.quote / 2)] : []),
    ...(detail ? [' → ', quote(detail, room.quote)] : []),
    ...(times > 1 ? [` ×${grouped(times)}`] : []),
  ]
}

function markRows({ marked }: Findings, room: Room): Row[] {
  return MARKS.flatMap((mark): Row[] => {
    const readings = marked.filter(({ marks }) => marks.includes(mark))
    if (readings.length === 0) return []
    return [{ label: [MARK_LABELS[mark]], tone: 'warn', lines: readingLines(readings, room) }]
  })
}

function serverRows({ servers }: Findings, room: Room): Row[] {
  return servers.slice(0, MAX_ROWS).map(({ name, pin, held }) => ({
    label: [quote(name, NAME_LENGTH)],
    tone: held === undefined ? 'good' : 'bad',
    lines: [
      pin === undefined ? ['Not reached, so it has no pin'] : [quote(`pin: ${pin}`, 100)],
      ...(held === undefined ? [] : [['Held: ', quote(held, Math.max(room.quote, 400))]]),
    ],
  }))
}

export function overviewSections({ most_read, errors }: Overview, room: Room): Section[] {
  const mostRead = most_read.map((reading): Row => {
    const source = SOURCE_LABELS.get(reading.source) ?? quote(reading.source, NAME_LENGTH)
    return { label: [counted(reading.runs, 'run')], lines: [[source, ' ', ...readingPhrase(reading)]] }
  })
  const commonest = errors.map(({ tool, error, calls }): Row => {
    const reason = error ? [' → ', quote(error, room.quote)] : []
    return { label: [counted(calls, 'call')], lines: [[quote(tool, NAME_LENGTH), ...reason]] }
  })
  return [
    { title: 'Most read', rows: mostRead },
    { title: 'Commonest errors', rows: commonest },
  ].filter(({ rows }) => rows.length > 0)
}
