import { join, oneLine } from '../../text/format.js'
import { cutSignatures, linkTo, parseId, trailingId } from './links.js'
import { type Node, RichText } from './shapes.js'

const MAX_DEPTH = 6
const SILENT_TYPES = ['title', 'button']

/** With `hideTitles`, a mentioned page is only a link, since it may lie outside the scope. */
export function plainText(pieces: RichText = [], hideTitles = false): string {
  const texts = pieces.map(({ plain_text: text, href, mention }) => {
    const id = href ? parseId(href) : undefined
    const link = id ? linkTo(id) : href
    if (hideTitles && ['page', 'database', 'data_source'].includes(mention?.type ?? '')) return link ?? ''
    return link && link !== text && href !== text ? `[${text}](${link})` : text
  })
  return cutSignatures(texts.join(''))
}

export function titleOf({ title, properties = {} }: Node, hideTitles: boolean): string {
  const pieces = title ?? RichText.safeParse(Object.values(properties).find(({ type }) => type === 'title')?.title).data
  return oneLine(plainText(pieces, hideTitles)) || 'Untitled'
}

/** Notion nests each value under the name of its type, so one walk serves them all, and those to come. */
function valueText(value: unknown, hideTitles: boolean, depth = 0): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no'
  if (typeof value === 'string' || typeof value === 'number') return cutSignatures(String(value))
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return ''
  const inner = (part: unknown): string => valueText(part, hideTitles, depth + 1)
  if (Array.isArray(value)) {
    const pieces = RichText.safeParse(value).data
    return pieces ? plainText(pieces, hideTitles) : join(value.map(inner), ', ')
  }
  const { type, name, start, end, prefix, number, state, address, id, object, ...rest } = value as Record<
    string,
    unknown
  >
  if (object === 'user') return inner(name)
  if (typeof type === 'string') return join([inner(name), inner({ number, ...rest }[type])], ' ')
  if (start) return join([inner(start), inner(end)], ' to ')
  if (number !== undefined) return join([inner(prefix), inner(number)], '-')
  const related = typeof id === 'string' ? trailingId(id) : undefined
  return inner(name ?? state ?? address ?? rest.url) || (related ? linkTo(related) : '')
}

/** `Name: value` for each property that has a value. */
export function propertyTexts({ properties = {} }: Node, hideTitles: boolean): string[] {
  return Object.entries(properties).flatMap(([name, property]) => {
    const value = SILENT_TYPES.includes(property.type) ? '' : valueText(property[property.type], hideTitles)
    return value ? [oneLine(`${name}: ${value}${property.has_more ? ' and more' : ''}`)] : []
  })
}

export function hasCutProperty({ properties = {} }: Node): boolean {
  return Object.values(properties).some((property) => property.has_more === true)
}
