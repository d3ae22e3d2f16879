import { isDeepStrictEqual } from 'node:util'
import type { Answer } from '../../server/tool.js'
import { count, join } from '../../text/format.js'
import { parseJson } from '../../text/json.js'
import { isPlainObject, type JsonObject } from '../json.js'

/** A bounded run, which never ends inside a surrogate pair. */
const ESCAPES = /(?:\\u[0-9a-f]{4}){1,500}(?:\\ud[c-f][0-9a-f]{2})?|\\[\\/]/gi

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined
}

function readBlock(block: JsonObject): string | undefined {
  if (block.type === 'text') return textOf(block.text)
  if (block.type === 'resource') return isPlainObject(block.resource) ? textOf(block.resource.text) : undefined
  if (block.type !== 'resource_link') return undefined
  return join(['Link:', textOf(block.name), textOf(block.uri), textOf(block.description)], ' ')
}

function noteOn(block: JsonObject): string {
  const { mimeType } = isPlainObject(block.resource) ? block.resource : block
  const kind = ['image', 'audio', 'resource'].find((type) => type === block.type) ?? 'content'
  const format = /^[\w.+-]{1,40}\/[\w.+-]{1,80}$/.exec(textOf(mimeType) ?? '')?.[0]
  return `[${join([kind, format && `(${format})`], ' ')} left out]`
}

/** Most text is not JSON, and a parse that fails is slow. */
function jsonIn(text = ''): unknown {
  return /^\s*[[{"]/.test(text) ? parseJson(text) : undefined
}

/** Python, Go and PHP escape characters that need no escape, which would hide secrets and invisible text from cleaning. */
function withPlainEscapes(text: string): string {
  if (!/\\[u/]/.test(text) || !jsonIn(text)) return text
  return text.replace(ESCAPES, (escapes) => JSON.stringify(JSON.parse(`"${escapes}"`)).slice(1, -1))
}

/** Most servers repeat it as text: whole, or less a wrapper such as `result`, or with a block for each element. */
function isRepeated(structured: unknown, texts: (string | undefined)[]): boolean {
  const values = texts.map((text) => jsonIn(text))
  const fields = isPlainObject(structured) ? Object.values(structured) : []
  const forms = fields.length === 1 ? [structured, ...fields] : [structured]
  return [...texts, ...values, texts, values].some((shown) => forms.some((form) => isDeepStrictEqual(form, shown)))
}

/** A result as one text. Nothing else can be cleaned of secrets, paged or held to a budget. */
export function renderResult({ content, structuredContent }: JsonObject): Answer {
  const blocks = (Array.isArray(content) ? content : []).map((block) => (isPlainObject(block) ? block : {}))
  const texts = blocks.map(readBlock)
  const parts = blocks.map((block, at) => withPlainEscapes(texts[at] ?? noteOn(block)))
  if (structuredContent && !(texts.some(Boolean) && isRepeated(structuredContent, texts))) {
    parts.push(JSON.stringify(structuredContent))
  }
  const leftOut = texts.filter((text) => text === undefined).length
  return {
    text: join(parts, '\n\n') || 'The server answered with no content.',
    gaps: leftOut > 0 ? [`${count(leftOut, 'part')} of the result left out: only text is passed on`] : [],
  }
}
