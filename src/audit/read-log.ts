// Opens a call log. The file may have been edited by the agent or by anyone since, so every shape is checked.

import * as z from 'zod'
import { isTooDeep } from '../server/arguments.js'
import { parseJson } from '../text/json.js'
import { LOG_VERSION, MARKS, OUTCOMES } from './log-format.js'
import type { CallLine, EndLine, LogLine, StartLine } from './log-format.js'
import { totalsOf } from './totals.js'

export interface Run {
  start: StartLine
  calls: CallLine[]
  end: EndLine
}

/** Far more than a proxy writes. They bound the time and memory that a planted file can cost. */
const MAX_LINE_LENGTH = 2 * 1024 ** 2
const MAX_SALVAGED = { lines: 20_000, characters: 8 * 1024 ** 2 }

const count = z.int().nonnegative()
const stamped = { v: z.literal(LOG_VERSION), ts: z.iso.datetime({ offset: true }).max(35) }

const lineSchema: z.ZodType<LogLine> = z.discriminatedUnion('type', [
  z.object({
    ...stamped,
    type: z.literal('start'),
    sources: z.array(z.string()),
    tools: z.array(z.string()),
    limits: z.object({ max_calls: count, max_response_bytes: count, max_total_bytes: count }),
    servers: z.array(
      z.object({
        name: z.string(),
        pin: z.string().optional(),
        max_calls: count.optional(),
        held: z.string().optional(),
      }),
    ),
    public: z.boolean().optional(),
  }),
  z.object({
    ...stamped,
    type: z.literal('call'),
    tool: z.string(),
    arguments: z.unknown().optional(),
    // Small enough that any sum of them is exact.
    response_bytes: z.uint32(),
    error: z.string().nullable(),
    outcome: z.enum(OUTCOMES),
    duration_ms: z.number().nonnegative().max(Number.MAX_SAFE_INTEGER),
    incomplete: z.boolean(),
    gaps: z.array(z.string()).optional(),
    redactions: count,
    items: z
      .array(
        z.object({ source: z.string(), id: z.string(), link: z.string().optional(), marks: z.array(z.enum(MARKS)) }),
      )
      .optional(),
    budget: z.string().optional(),
    event: z.literal('integration_outbound_blocked').optional(),
    field: z.literal('server_check').optional(),
  }),
  z.object({
    ...stamped,
    type: z.literal('end'),
    totals: z.object({ calls: count, succeeded: count, response_bytes: count, over_budget: count }),
    verified: z.boolean(),
  }),
])

/** Throws when the text is not one run's log in a version that this release knows. */
export function readLog(text: string): Run {
  const [first, ...rest] = parseLines(text)
  if (first?.type !== 'start') throw new Error('not a call log: it does not begin with a "start" line')
  if (rest.some((line) => line.type === 'start')) throw new Error('holds more than one run: give each its own file')

  const calls = rest.filter((line) => line.type === 'call')
  const last = rest.at(-1)
  const whole = last?.type === 'end' && rest.length === calls.length + 1 && addsUp(last, calls)
  return { start: first, calls, end: whole ? last : rebuiltEnd(first, calls) }
}

export function writeLog(run: Run): string {
  return [run.start, ...run.calls, run.end].map((line) => `${JSON.stringify(line)}\n`).join('')
}

/** What can be saved from the file on disk when the proxy is gone. Only `start` is trusted. Never throws. */
export function unverified(diskText: string, start: StartLine): Run {
  const texts = diskText.slice(0, MAX_SALVAGED.characters).split('\n', MAX_SALVAGED.lines)
  const calls = texts.flatMap((text) => {
    if (text.length > MAX_LINE_LENGTH) return []
    const line = lineSchema.safeParse(parseJson(text.trim())).data
    if (line?.type !== 'call') return []
    // The agent may have written these links.
    const items = line.items?.map(({ source, id, marks }) => ({ source, id, marks }))
    return [{ ...withBoundedArguments(line), ...(items && { items }) }]
  })
  return { start, calls, end: rebuiltEnd(start, calls) }
}

function parseLines(text: string): LogLine[] {
  const lines: LogLine[] = []
  const texts = text.trimEnd().split('\n')
  for (const [index, lineText] of texts.entries()) {
    if (lineText.trim() === '') continue
    if (lineText.length > MAX_LINE_LENGTH) throw new Error(`not a call log: line ${index + 1} is over 2 MiB long`)
    // trim() also takes off a byte order mark and a carriage return.
    const value = parseJson(lineText.trim())
    const cutShort = value === undefined && index === texts.length - 1
    if (cutShort) break
    const parsed = lineSchema.safeParse(value)
    if (!parsed.success) throw new Error(whyUnreadable(value, parsed.error, index + 1, lines.length === 0))
    lines.push(parsed.data.type === 'call' ? withBoundedArguments(parsed.data) : parsed.data)
  }
  return lines
}

function whyUnreadable(value: unknown, error: z.ZodError, lineNumber: number, isFirst: boolean): string {
  const version = z.object({ v: z.number() }).safeParse(value).data?.v
  if (version !== undefined && version > LOG_VERSION) {
    return `written by a newer release (log version ${version}, and this one reads ${LOG_VERSION}): update context-proxy`
  }
  const field = error.issues[0]?.path.join('.')
  const fault = field ? `has no valid "${field}"` : 'is not a JSON object'
  return `${isFirst ? 'not a call log' : 'damaged call log'}: line ${lineNumber} ${fault}`
}

/** JSON.parse takes any depth, but JSON.stringify overflows the stack. */
function withBoundedArguments(call: CallLine): CallLine {
  return isTooDeep(call.arguments) ? { ...call, arguments: '[nested too deeply]' } : call
}

function addsUp({ totals }: EndLine, calls: CallLine[]): boolean {
  const counted = totalsOf(calls)
  return (
    totals.calls === counted.calls &&
    totals.succeeded === counted.succeeded &&
    totals.response_bytes === counted.response_bytes &&
    // Refusals past the first 1,000 are counted but not logged.
    totals.over_budget >= counted.over_budget
  )
}

function rebuiltEnd(start: StartLine, calls: CallLine[]): EndLine {
  return { v: LOG_VERSION, type: 'end', ts: (calls.at(-1) ?? start).ts, totals: totalsOf(calls), verified: false }
}
