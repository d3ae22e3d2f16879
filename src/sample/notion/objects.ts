// The JSON objects of Notion's API, version 2026-03-11.
import { DEFAULT_AUTHOR, DEFAULT_TIME, uuid } from '../basics.js'
import { type NotionBlock, type NotionEntity, notionLink, type NotionPage } from './data.js'
import { type Item, type PageItem, titleOf } from './workspace.js'

type Items = Map<string, Item>

const user = (name = DEFAULT_AUTHOR): object => ({ object: 'user', id: uuid(name) })

/** Notion keeps times to the minute. */
const minute = (time: string): string => time.replace(/:\d\d\.\d{3}Z$/, ':00.000Z')

function richText(text = ''): object[] {
  const annotations = { bold: false, italic: false, strikethrough: false, underline: false, code: false }
  // Splitting on links gives: plain text, label, target, plain text...
  const parts = text.split(/\[([^[\]]+)\]\(([^()\s]+)\)/)
  return parts.flatMap((content, index) => {
    if (content === '' || index % 3 === 2) return []
    const href = index % 3 === 1 ? parts[index + 1] : null
    const link = href ? { url: href } : null
    return { type: 'text', text: { content, link }, annotations, plain_text: content, href }
  })
}

function parentOf({ parent }: Item, items: Items): object {
  if (!parent) return { type: 'workspace', workspace: true }
  const owner = items.get(parent)
  const type = `${owner?.kind ?? 'page'}_id`
  return { type, [type]: parent, ...(owner?.kind === 'data_source' && { database_id: owner.parent }) }
}

function stamps({ at = DEFAULT_TIME, editedAt = at, inTrash = false }: Partial<NotionEntity>): object {
  const times = { created_time: minute(at), last_edited_time: minute(editedAt) }
  return { ...times, created_by: user(), last_edited_by: user(), in_trash: inTrash }
}

function property(value: NonNullable<NotionPage['properties']>[string]): { type: string; [key: string]: unknown } {
  if (typeof value === 'string') return { type: 'rich_text', rich_text: richText(value) }
  if (typeof value === 'number') return { type: 'number', number: value }
  if (typeof value === 'boolean') return { type: 'checkbox', checkbox: value }
  return Array.isArray(value) ? { type: 'multi_select', multi_select: value.map((name) => ({ name })) } : value
}

function properties({ page, parent = '' }: PageItem, items: Items): Record<string, { type: string }> {
  const isRow = ['database', 'data_source'].includes(items.get(parent)?.kind ?? '')
  const title = { id: 'title', type: 'title', title: richText(page.title) }
  const others = Object.entries(page.properties ?? {}).map(
    ([name, value]) => [name, { id: uuid(name).slice(0, 4), ...property(value) }] as const,
  )
  return { ...Object.fromEntries(others), [isRow ? 'Name' : 'title']: title }
}

export function entityObject(item: Exclude<Item, { kind: 'block' }>, items: Items): object {
  const common = { object: item.kind, id: item.id, parent: parentOf(item, items), public_url: null }
  if (item.kind === 'page') {
    const flags = { is_archived: item.page.archived ?? false, is_locked: false }
    const url = notionLink(item.page)
    return { ...common, ...stamps(item.page), ...flags, url, properties: properties(item, items) }
  }
  const texts = { title: richText(titleOf(item)), description: richText(item.database.description) }
  const described = { ...common, ...stamps(item.database), ...texts, url: notionLink({ id: item.database.id }) }
  if (item.kind === 'database')
    return { ...described, data_sources: item.sources.map(({ id, name }) => ({ id, name })) }
  const columns = item.children
    .flatMap((row) => (row.kind === 'page' ? Object.entries(properties(row, items)) : []))
    .map(([name, { type }]) => [name, { name, type, [type]: {} }] as const)
  const database_parent = parentOf(items.get(item.parent) as Item, items)
  return { ...described, database_parent, properties: Object.fromEntries(columns) }
}

function payload({ type, text, url, cells, checked, language, color = 'default' }: NotionBlock): object {
  if (cells) return { cells: cells.map((cell) => richText(cell)) }
  if (type === 'equation') return { expression: text }
  if (url === undefined) return { rich_text: richText(text), color, checked, language }
  const caption = richText(text)
  if (['bookmark', 'embed', 'link_preview'].includes(type)) return { caption, url }
  return { caption, type: 'file', file: { url, expiry_time: new Date(Date.now() + 3_600_000).toISOString() } }
}

export function blockObject(item: Item, items: Items): object {
  const type = item.kind === 'block' ? item.block.type : `child_${item.kind}`
  return {
    ...{ object: 'block', id: item.id, parent: parentOf(item, items), has_children: item.children.length > 0 },
    ...stamps(item.kind === 'page' ? item.page : {}),
    type,
    [type]: item.kind === 'block' ? payload(item.block) : { title: titleOf(item) },
  }
}

export function commentObjects({ id, page }: PageItem): { id: string }[] {
  return (page.comments ?? []).map(({ text, by = DEFAULT_AUTHOR, at = DEFAULT_TIME, ...comment }, index) => ({
    object: 'comment',
    id: uuid(`${id} comment ${index}`),
    parent: { type: 'page_id', page_id: id },
    discussion_id: uuid(`${id} discussion ${comment.discussion ?? index}`),
    created_time: minute(at),
    last_edited_time: minute(comment.editedAt ?? at),
    created_by: user(by),
    rich_text: richText(text),
    display_name: { type: 'user', resolved_name: by },
  }))
}
