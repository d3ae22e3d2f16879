// The one path of every call, built-in or fronted: admit, run, clean, page, record.
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js'
import { LRUCache } from 'lru-cache'
import type { CallLine, Item, Limits } from '../audit/log-format.js'
import type { Run } from '../audit/read-log.js'
import { type Clean, countRedactions, mapStrings } from '../text/clean.js'
import { byteLength, clip } from '../text/format.js'
import { isTooDeep, readArguments, readPage } from './arguments.js'
import { Budget } from './budget.js'
import { type Paged, paginate, renderError, renderPage } from './pages.js'
import type { Recorder } from './recorder.js'
import { type Answer, type Arguments, describeFailure, refusal, type Tool, ToolError } from './tool.js'

/** Under the promised 45 s, which is under the 60 s at which agents give up. */
const CALL_DEADLINE_MS = 44_000
const STORED_RESULT_CHARACTERS = 16 * 1024 * 1024
const ITEM_CHARACTERS = 400
const MAX_LOGGED_BYTES = { tool: 128, value: 256, arguments: 4096, error: 1024 }

interface Result extends Paged, Omit<Answer, 'text' | 'gaps'> {}

/** What goes to the agent, with what the log says of it. */
interface Reply extends Pick<CallLine, 'outcome' | 'error' | 'gaps' | 'items' | 'event' | 'field'> {
  text: string
}

export interface CallPathOptions {
  tools: Tool[]
  limits: Limits
  clean: Clean
  recorder: Recorder
  /** Gains each source whose text reaches the agent. */
  sourcesRead: Set<string>
}

export class CallPath {
  private readonly tools: Map<string, Tool>
  private readonly budget: Budget
  private readonly running = new Map<AbortController, Promise<unknown>>()
  private readonly longResults = new LRUCache<string, Result>({ max: 1000, maxSize: STORED_RESULT_CHARACTERS })
  private ended = false

  constructor(private readonly options: CallPathOptions) {
    this.tools = new Map(options.tools.map((tool) => [tool.definition.name, tool]))
    this.budget = new Budget(options.limits)
  }

  get definitions(): Tool['definition'][] {
    return this.options.tools.map((tool) => tool.definition)
  }

  /** Takes the name and arguments as they came, so that a malformed call is counted and logged like any other. */
  async call(name: unknown, args: unknown): Promise<CallToolResult> {
    if (this.ended) return toResult(this.failure(refusal('access has ended. Finish with what you have.')))
    const stop = new AbortController()
    const timeUp = (): void => stop.abort(new ToolError('the call did not end within 45 s. Try once more, or go on.'))
    const deadline = setTimeout(timeUp, CALL_DEADLINE_MS)
    const reply = this.answerAndRecord(typeof name === 'string' ? name : '', args, stop.signal)
    this.running.set(stop, reply)
    try {
      return toResult(await reply)
    } finally {
      clearTimeout(deadline)
      this.running.delete(stop)
    }
  }

  /** Ends the agent's access. A call still running is logged as failed, never waited for. */
  async end(): Promise<Run> {
    this.ended = true
    for (const stop of this.running.keys()) stop.abort(new ToolError('the job ended while this call was running.'))
    await this.idle()
    return this.options.recorder.close()
  }

  /** Settles once the calls that are running now have been recorded. */
  idle(): Promise<unknown> {
    return Promise.allSettled(this.running.values())
  }

  private async answerAndRecord(name: string, args: unknown, signal: AbortSignal): Promise<Reply> {
    const began = new Date()
    const tool = this.tools.get(name)
    let reply = await this.answer(name, tool, args, signal).catch((error: unknown) => this.failure(error, tool))
    const overBudget = reply.outcome === 'over_budget' ? undefined : this.budget.spendBytes(byteLength(reply.text))
    if (overBudget) reply = this.failure(overBudget)

    const { text, ...logged } = reply
    this.options.recorder.call(began, {
      tool: clip(this.options.clean(name), MAX_LOGGED_BYTES.tool),
      arguments: this.loggable(args),
      response_bytes: byteLength(text),
      duration_ms: Date.now() - began.getTime(),
      incomplete: reply.gaps !== undefined,
      redactions: countRedactions(text),
      items: [],
      ...logged,
      budget: tool?.budget?.name,
    })
    return reply
  }

  private async answer(name: string, tool: Tool | undefined, given: unknown, signal: AbortSignal): Promise<Reply> {
    this.budget.spendCall(tool?.budget)
    if (!tool) {
      const shown = JSON.stringify(clip(this.options.clean(name), MAX_LOGGED_BYTES.tool))
      throw refusal(`there is no tool named ${shown}. The tools are: ${[...this.tools.keys()].join(', ')}.`)
    }
    const args = { ...readArguments(given) }
    const page = readPage(args, tool.pageArgument)
    delete args[tool.pageArgument]

    const result = await this.resultFor(tool, args, page, signal)
    const text = renderPage(result, page, tool.pageArgument, this.budget.callsLeft(tool.budget))
    // From the whole result, since a page may hold an item's text without its link.
    for (const { source } of [result.subject ?? [], result.items ?? []].flat()) this.options.sourcesRead.add(source)
    return {
      text,
      outcome: result.empty ? 'empty' : 'ok',
      error: null,
      gaps: result.gaps.length > 0 ? result.gaps.map((line) => line.replace(/^incomplete: /, '')) : undefined,
      items: itemsOn(text, result),
    }
  }

  private async resultFor(tool: Tool, args: Arguments, page: number, signal: AbortSignal): Promise<Result> {
    const key = JSON.stringify([tool.definition.name, Object.entries(args).sort(([a], [b]) => (a < b ? -1 : 1))])
    if (page > 1) {
      const stored = this.longResults.get(key)
      if (stored) return stored
      if (!tool.repeatable) throw refusal(`there is no page ${page} of a call with these arguments, and none was sent.`)
    }
    this.longResults.delete(key)
    const { text, gaps = [], ...facts } = await untilAborted(tool.run(args, signal), signal)
    const { clean, limits } = this.options
    const result = { ...paginate(clean(text), gaps.map(clean), limits.max_response_bytes), ...facts }
    const size = text.length + key.length + ITEM_CHARACTERS * (result.items?.length ?? 0)
    if (result.pages.length > 1) this.longResults.set(key, result, { size })
    return result
  }

  private failure(error: unknown, tool?: Tool): Reply {
    const { clean, limits } = this.options
    const message = clean(describeFailure(error))
    const logged = { outcome: 'error' as const, ...(error instanceof ToolError ? error.logged : {}) }
    const callsLeft = logged.outcome === 'over_budget' ? undefined : this.budget.callsLeft(tool?.budget)
    return {
      ...logged,
      text: renderError(message, limits.max_response_bytes, callsLeft),
      error: clip(logged.error ? clean(logged.error) : message, MAX_LOGGED_BYTES.error),
    }
  }

  /** The log is bounded. Long values are cut first, so that one of them cannot push the others out of it. */
  private loggable(args: unknown): unknown {
    if (isTooDeep(args)) return '[nested too deeply]'
    const fits = (value: unknown): boolean => byteLength(JSON.stringify(value)) <= MAX_LOGGED_BYTES.arguments
    const whole = mapStrings(args === undefined ? {} : args, this.options.clean)
    if (fits(whole)) return whole
    const shortened = mapStrings(whole, (text) => clip(text, MAX_LOGGED_BYTES.value))
    return fits(shortened) ? shortened : clip(JSON.stringify(shortened), MAX_LOGGED_BYTES.arguments)
  }
}

function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason as ToolError))
    work.then(resolve, reject)
  })
}

function itemsOn(page: string, { subject, items = [] }: Result): Item[] {
  const words = new Set(page.split(/[\s(),]+/))
  const printed = items.filter((item) => words.has(item.id) || (item.link !== undefined && words.has(item.link)))
  const byId = new Map<string, Item>()
  for (const item of subject ? [subject, ...printed] : printed) {
    byId.set(item.id, { ...item, marks: [...new Set([...(byId.get(item.id)?.marks ?? []), ...item.marks])] })
  }
  return [...byId.values()]
}

function toResult({ text, error }: Reply): CallToolResult {
  return { content: [{ type: 'text', text }], ...(error !== null && { isError: true }) }
}
