// What the agent is told of a fronted tool. One definition that a model's API rejects would cost it every tool.
import { createHash } from 'node:crypto'
import { isTooDeep, PAGE_PARAMETER } from '../../server/arguments.js'
import type { Arguments, Tool } from '../../server/tool.js'
import { type Clean, mapStrings } from '../../text/clean.js'
import { byteLength, clip } from '../../text/format.js'
import { isPlainObject, type JsonObject, withoutKeys } from '../json.js'
import { normalize } from '../names.js'

/** Agents add their own prefix, and cut or drop a name that is then over 60 to 64 characters. */
const PORTABLE_NAME = /^[\w-]{1,49}$/
const PORTABLE_PARAMETER = /^[\w.-]{1,64}$/
const ROOT_COMBINATORS = ['anyOf', 'oneOf', 'allOf', 'not', 'enum']
const MAX_DESCRIPTION_BYTES = 4096
const MAX_SCHEMA_BYTES = 64 * 1024
const MAX_SCHEMA_DEPTH = 32

/** A tool as its server describes it. Nothing but the name has been checked. */
export type Offered = JsonObject & { name: string }

export type Described = Pick<Tool, 'definition' | 'pageArgument'>

/** Its message says why, after "is withheld:". */
export class Withheld extends Error {}

/** The tool that an entry of `tools` means: the one of that name, or else the only one that differs in case or `-`. */
export function findListed(offered: Offered[], entry: string): Offered | undefined {
  const alike = offered.filter(({ name }) => normalize(name) === normalize(entry))
  return alike.find(({ name }) => name === entry) ?? (alike.length === 1 ? alike[0] : undefined)
}

export function selectListed(offered: Offered[], entries: string[]): Offered[] {
  return entries.flatMap((entry) => findListed(offered, entry) ?? [])
}

function sortKeys(_: string, value: unknown): unknown {
  return isPlainObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value
}

/** It does not depend on the order of tools or keys. A tool too deep to hash is withheld anyway. */
export function pinOf(tools: Offered[]): string {
  const each = tools.map((tool) => (isTooDeep(tool) ? tool.name : withoutKeys(tool, (key) => key === '_meta')))
  const lines = each.map((tool) => JSON.stringify(tool, sortKeys)).sort()
  return `sha256:${createHash('sha256').update(lines.join('\n')).digest('hex')}`
}

function referredTo(root: JsonObject, reference: string): JsonObject {
  const steps = reference.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))
  const target = steps.slice(1).reduce<unknown>((node, step) => (node as JsonObject | undefined)?.[step], root)
  if (steps[0] === '#' && isPlainObject(target)) return target
  throw new Withheld('its schema has a `$ref` that leads outside it')
}

/** Some models take no `$ref`, which Pydantic writes for every nested model. */
function inlineReferences(root: JsonObject): JsonObject {
  let room = MAX_SCHEMA_BYTES
  const inline = (node: unknown, depth: number): unknown => {
    room -= typeof node === 'string' ? node.length + 1 : 1
    if (room < 0 || depth > MAX_SCHEMA_DEPTH) throw new Withheld('its schema refers to itself, or is too large')
    if (Array.isArray(node)) return node.map((element) => inline(element, depth + 1))
    if (!isPlainObject(node)) return node
    const { $ref: reference, ...beside } = node
    if (typeof reference === 'string') return inline({ ...referredTo(root, reference), ...beside }, depth + 1)
    const entries = Object.entries(node).filter(([key]) => node !== root || !['$defs', 'definitions'].includes(key))
    return Object.fromEntries(entries.map(([key, field]) => [inline(key, depth), inline(field, depth + 1)]))
  }
  return withoutKeys(inline(root, 0) as JsonObject, (key) => ['$schema', '$defs', 'definitions'].includes(key))
}

/** Go's SDK writes `true` for a field that takes anything, and some agents take only an object as a schema. */
function withoutBooleans(properties: unknown): unknown {
  if (!isPlainObject(properties)) return properties
  const allowed = Object.entries(properties).filter(([, schema]) => schema !== false)
  return Object.fromEntries(allowed.map(([key, schema]) => [key, schema === true ? {} : schema]))
}

function portableSchema(given: unknown): JsonObject & { properties: JsonObject; required: string[] } {
  const { properties: listed, required: needed, ...schema } = isPlainObject(given) ? inlineReferences(given) : {}
  const [properties, required] = [withoutBooleans(listed ?? {}), needed ?? []]
  const combinator = ROOT_COMBINATORS.find((key) => key in schema)
  if (combinator) throw new Withheld(`its schema has \`${combinator}\` at the root, which models' APIs reject`)
  const isWellFormed =
    schema.type === 'object' &&
    isPlainObject(properties) &&
    Object.values(properties).every(isPlainObject) &&
    Array.isArray(required) &&
    required.every((key) => typeof key === 'string')
  if (!isWellFormed) throw new Withheld('its `inputSchema` is not the schema of an object')
  if (!Object.keys(properties).every((key) => PORTABLE_PARAMETER.test(key))) {
    throw new Withheld('the name of a parameter is not 1 to 64 letters, digits, `_`, `.` or `-`')
  }
  if (byteLength(JSON.stringify(properties)) > MAX_SCHEMA_BYTES) throw new Withheld('its schema is too large')
  return { ...schema, properties, required }
}

export function isPortableName(name: string): boolean {
  return PORTABLE_NAME.test(name)
}

/** The server's hints are dropped, since some agents run a tool unasked on the word of `readOnlyHint`. */
export function describeTool(name: string, offered: Offered, fixed: Arguments, clean: Clean): Described {
  if (!isPortableName(name)) throw new Withheld('its full name is not 1 to 49 letters, digits, `_` or `-`')
  if (isTooDeep(offered)) throw new Withheld('its definition is nested too deeply')
  if ((offered.execution as JsonObject | undefined)?.taskSupport === 'required') {
    throw new Withheld('it runs only as an MCP task')
  }
  const { properties, required, ...schema } = portableSchema(offered.inputSchema)
  let pageArgument = 'page'
  while (pageArgument in properties || pageArgument in fixed) pageArgument = `result_${pageArgument}`

  // The model is not asked for what `arguments` sets.
  const isFixed = (key: string): boolean => Object.hasOwn(fixed, key)
  const asked = required.filter((key) => !isFixed(key))
  const inputSchema = {
    ...schema,
    properties: { ...withoutKeys(properties, isFixed), [pageArgument]: PAGE_PARAMETER },
    ...(asked.length > 0 && { required: asked }),
  }
  const description = typeof offered.description === 'string' ? clean(offered.description).trim() : ''
  return {
    pageArgument,
    definition: {
      name,
      description: clip(description || 'Its server gives no description.', MAX_DESCRIPTION_BYTES),
      inputSchema: mapStrings(inputSchema, clean) as Tool['definition']['inputSchema'],
    },
  }
}
