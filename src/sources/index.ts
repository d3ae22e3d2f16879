import type { BuiltInTool } from './built-in-tool.js'
import { linear } from './linear/index.js'
import { notion } from './notion/index.js'
import { prContext } from './pull-request/index.js'
import { slack } from './slack/index.js'
import type { Source } from './source.js'

export const SOURCES: Source[] = [linear, notion, slack]

export const SOURCE_NAMES = SOURCES.map(({ service }) => service.name)

export const BUILT_IN_TOOLS: BuiltInTool<never>[] = [...SOURCES.flatMap(({ tools }) => tools), prContext]

export const TOOL_NAMES = BUILT_IN_TOOLS.map(({ name }) => name)
