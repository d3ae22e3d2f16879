import type { Tool as McpTool } from '@modelcontextprotocol/sdk/types.js'
import type { CallLine, Item } from '../audit/log-format.js'

export type Arguments = Record<string, unknown>

/** A whole result, before it is cleaned and paged. */
export interface Answer {
  text: string
  /** What the result is about. It is logged with every page. */
  subject?: Item
  /** Each is logged with the page that prints its link or id. */
  items?: Item[]
  /** What is missing and why. Each becomes an `incomplete:` line. */
  gaps?: string[]
  /** True for a search that found nothing. */
  empty?: boolean
}

export interface Tool {
  /** As `tools/list` gives it. */
  definition: McpTool
  /** The argument that picks a page of the result. `run` never sees it. */
  pageArgument: string
  /** Whether running it again is harmless. If not, later pages come only from the stored result. */
  repeatable: boolean
  /** A budget of calls that pays for this tool in place of the job's. */
  budget?: { name: string; maxCalls: number }
  /** `signal` fires when the call is out of time or the job ends. */
  run(args: Arguments, signal: AbortSignal): Promise<Answer>
}

/** A failure whose message is written for the agent. Any other exception shows only its type. */
export class ToolError extends Error {
  /** Overrides what the log says of the call, as when the message quotes a server's text. */
  readonly logged: Partial<Pick<CallLine, 'outcome' | 'error' | 'event' | 'field'>>

  constructor(message: string, logged: ToolError['logged'] = {}) {
    super(message)
    this.logged = logged
  }
}

export function refusal(message: string): ToolError {
  return new ToolError(message, { outcome: 'refused' })
}

/** An unexpected exception's message could quote a token or a service's text. */
export function describeFailure(error: unknown): string {
  if (error instanceof ToolError) return error.message
  return `the proxy met an unexpected ${error instanceof Error ? error.constructor.name : typeof error}.`
}
