import { optionalCount, PAGE_PARAMETER, type Parameter, requiredText } from '../server/arguments.js'
import type { Answer, Tool } from '../server/tool.js'

/** Every built-in tool takes at most one text, which is required, and perhaps `days`. */
export interface BuiltInTool<Reader> {
  name: string
  description: string
  text?: { name: string; description: string }
  takesDays?: boolean
  run(reader: Reader, text: string, days?: number): Promise<Answer>
}

const DAYS_PARAMETER: Parameter = { type: 'integer', description: 'Only the last N days' }

export function definitionOf({ name, description, text, takesDays }: BuiltInTool<never>): Tool['definition'] {
  const properties: Record<string, Parameter> = {
    ...(text && { [text.name]: { type: 'string', description: text.description } }),
    ...(takesDays && { days: DAYS_PARAMETER }),
    page: PAGE_PARAMETER,
  }
  const inputSchema = { type: 'object' as const, properties, ...(text && { required: [text.name] }) }
  return { name, description, inputSchema, annotations: { readOnlyHint: true } }
}

export function bindTool<Reader>(tool: BuiltInTool<Reader>, reader: Reader): Tool {
  return {
    definition: definitionOf(tool),
    pageArgument: 'page',
    repeatable: true,
    run(args) {
      const text = tool.text ? requiredText(args, tool.text.name, tool.text.description) : ''
      return tool.run(reader, text, tool.takesDays ? optionalCount(args, 'days') : undefined)
    },
  }
}
