// The way of a fronted call, once the proxy has admitted it: check, gates, `outgoing`, send.
import { isDeepStrictEqual } from 'node:util'
import { type Answer, type Arguments, type Tool, ToolError } from '../server/tool.js'
import { type Clean, mapStrings } from '../text/clean.js'
import type { AddedStrings } from './added-strings.js'
import type { Check, Passage } from './extensions/extension-process.js'
import { withoutKeys } from './json.js'
import { fullName, normalize } from './names.js'
import { renderResult } from './servers/content.js'
import { ServerFault } from './servers/fault.js'
import type { Upstream } from './servers/upstream.js'

const SCRUBBED = 'an argument held a value that this job keeps secret, so the server got [redacted] in its place.'

export interface Route {
  server: string
  upstream: Upstream
  check?: Check
  added: AddedStrings
  /** Replaces the known secrets. */
  scrub: Clean
}

/** Servers written in Go or .NET read `Region` as `region`, so no spelling of a fixed name is left to the model. */
function withFixed(args: Arguments, fixed: Arguments): Arguments {
  const fold = (key: string): string => normalize(key.toUpperCase()).replaceAll('_', '')
  const fixedNames = Object.keys(fixed).map(fold)
  return { ...withoutKeys(args, (key) => fixedNames.includes(fold(key))), ...fixed }
}

async function send(
  route: Route,
  tool: string,
  gated: Arguments,
  passage: Passage | undefined,
  signal: AbortSignal,
): Promise<Answer> {
  const added: string[] = []
  const prepare = async (): Promise<Arguments> => {
    if (!passage) return gated
    const sent = await passage.outgoing(gated)
    added.push(...route.added.note(gated, sent))
    return sent
  }
  const redact: Clean = (text) => route.added.redact(text, gated, added)
  try {
    const result = await route.upstream.call(tool, prepare, signal)
    const answer = renderResult(result)
    if (result.isError) throw new ServerFault('answered with an error', answer.text)
    return { ...answer, text: redact(answer.text) }
  } catch (error) {
    if (!(error instanceof ServerFault)) throw error
    // The server's own words are result text, which the log never holds.
    const summary = `${route.server} ${error.message}`
    throw new ToolError(error.detail ? `${summary}: ${redact(error.detail)}` : `${summary}.`, { error: `${summary}.` })
  }
}

export function runFronted(route: Route, tool: string, fixed: Arguments): Tool['run'] {
  const checkedName = normalize(fullName(route.server, tool))
  return async (args, signal) => {
    const passage = await route.check?.(checkedName, args)
    try {
      const scrubbed = mapStrings(args, route.scrub) as Arguments
      const answer = await send(route, tool, withFixed(scrubbed, fixed), passage, signal)
      return isDeepStrictEqual(scrubbed, args) ? answer : { ...answer, gaps: [...(answer.gaps ?? []), SCRUBBED] }
    } finally {
      passage?.release()
    }
  }
}
