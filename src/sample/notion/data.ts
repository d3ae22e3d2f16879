import { slugOf, uuid } from '../basics.js'

export interface NotionBlock {
  /** Notion's own name, such as `paragraph`, `heading_2`, `toggle`, `table_row`, `bookmark` or `image`. */
  type: string
  /** Inline Markdown, served as it is. */
  text?: string
  children?: NotionBlock[]
  /** Needed only to make the block the parent of a page. */
  id?: string
  /** The target of a bookmark or an embed, or the address of a file. */
  url?: string
  cells?: string[]
  checked?: boolean
  language?: string
  color?: string
}

/** Ids are UUIDs, such as `uuid('spec')` gives. Times are ISO strings, such as `daysAgo(3)` gives. */
export interface NotionEntity {
  id: string
  title: string
  /** The id of a page, a block, a database or a data source. Without one, the parent is the workspace. */
  parent?: string
  at?: string
  editedAt?: string
  /** False gives 404 for this item alone. */
  shared?: boolean
  inTrash?: boolean
}

/** A page whose parent is a database or a data source is a row. */
export interface NotionPage extends NotionEntity {
  /** Child pages and databases are listed after these. */
  blocks?: NotionBlock[]
  /** Served in place of the Markdown of `blocks`. */
  markdown?: string
  /** Served with `markdown`. */
  unknownBlockIds?: string[]
  truncated?: boolean
  archived?: boolean
  /** Text, a number, a checkbox, a multi-select, or a value in Notion's own shape. */
  properties?: Record<string, string | number | boolean | string[] | { type: string; [key: string]: unknown }>
  /** Oldest first. */
  comments?: { text: string; by?: string; at?: string; editedAt?: string; discussion?: string }[]
}

export interface NotionDatabase extends NotionEntity {
  description?: string
}

export interface NotionData {
  pages?: NotionPage[]
  databases?: NotionDatabase[]
}

export function dataSourceId(databaseId: string): string {
  return uuid(`data source of ${databaseId}`)
}

export function notionLink({ id, title }: { id: string; title?: string }): string {
  return `https://app.notion.com/p/${slugOf(`${title ?? ''} ${id.replaceAll('-', '')}`)}`
}

/** A link to an uploaded file, signed as Notion signs them. Its signature holds the word `signed`. */
export function signedFileLink(name: string): string {
  const query = `X-Amz-Algorithm=AWS4-HMAC-SHA256&X-Amz-Expires=3600&X-Amz-Signature=signed${uuid(name).slice(-12)}`
  return `https://prod-files-secure.s3.us-west-2.amazonaws.com/${uuid('files')}/${uuid(name)}/${name}?${query}`
}

export function block(type: string, text: string, ...children: NotionBlock[]): NotionBlock {
  return { type, text, children }
}

export function paragraph(text: string, ...children: NotionBlock[]): NotionBlock {
  return block('paragraph', text, ...children)
}

export function heading(text: string): NotionBlock {
  return block('heading_2', text)
}

export function bullet(text: string, ...children: NotionBlock[]): NotionBlock {
  return block('bulleted_list_item', text, ...children)
}

export function toggle(text: string, ...children: NotionBlock[]): NotionBlock {
  return block('toggle', text, ...children)
}

export function table(...rows: string[][]): NotionBlock {
  return { type: 'table', children: rows.map((cells) => ({ type: 'table_row', cells })) }
}
