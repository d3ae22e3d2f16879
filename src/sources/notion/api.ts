// Reads from Notion, and the scope that every read is held to.
import type { ZodType } from 'zod'
import type { Item, Mark } from '../../audit/log-format.js'
import { type Collected, type CursorPage, followCursor, uniqueBy } from '../../egress/cursor.js'
import { ignoring, isFault } from '../../egress/service.js'
import { latest, marksOf } from '../marks.js'
import type { SourceContext } from '../source.js'
import { linkTo } from './links.js'
import { NOTION, notFound } from './service.js'
import { type Comment, Comments, Markdown, Me, type Node, Nodes, WholeNode } from './shapes.js'

const PAGE_SIZE = 100
const MAX_LIST_PAGES = 20
const MAX_ANCESTORS = 40
const MINUTE_MS = 60_000

interface Listing<T> {
  results: T[]
  has_more: boolean
  next_cursor?: string | null
}

async function readAll<T extends { id: string }>(
  readListing: (cursor?: string) => Promise<Listing<T>>,
): Promise<Collected<T>> {
  const readPage = async (cursor?: string): Promise<CursorPage<T>> => {
    const { results, has_more, next_cursor } = await readListing(cursor)
    return { items: results, next: has_more ? next_cursor : undefined, hasMore: has_more }
  }
  const { items, cutShort } = await followCursor(await readPage(), readPage, MAX_LIST_PAGES)
  return { items: uniqueBy(items, ({ id }) => id), cutShort }
}

export class NotionApi {
  constructor(readonly context: SourceContext) {}

  get isScoped(): boolean {
    return this.context.scope.length > 0
  }

  me(): Promise<unknown> {
    return this.read('users/me', Me)
  }

  node(kind: Node['object'], id: string): Promise<Node> {
    return this.read(`${kind}s/${id}`, WholeNode)
  }

  /** An id does not say whether it names a page, a database or a data source. Most name a page. */
  async find(id: string): Promise<Node> {
    const page = await this.node('page', id).catch(ignoring('missing'))
    const others = page
      ? []
      : (['database', 'data_source'] as const).map((kind) => this.node(kind, id).catch(ignoring('missing')))
    const node = page ?? (await Promise.all(others)).find(Boolean)
    if (!node) throw notFound()
    return node
  }

  markdown(id: string): Promise<Markdown> {
    return this.read(`pages/${id}/markdown`, Markdown)
  }

  comments(id: string): Promise<Collected<Comment>> {
    return readAll((cursor) => {
      const query = new URLSearchParams({
        block_id: id,
        page_size: String(PAGE_SIZE),
        ...(cursor && { start_cursor: cursor }),
      })
      return this.read(`comments?${query.toString()}`, Comments)
    })
  }

  rows(dataSourceId: string): Promise<Collected<Node>> {
    return readAll((cursor) =>
      this.read(`data_sources/${dataSourceId}/query`, Nodes, { page_size: PAGE_SIZE, start_cursor: cursor }),
    )
  }

  /** Notion's default order is by edit time. Should it refuse to sort by relevance, that will do. */
  search(query: string): Promise<Nodes> {
    const request = { query, page_size: this.isScoped ? PAGE_SIZE : 25 }
    return this.read('search', Nodes, { ...request, sort: { property: 'relevance' } }).catch((error: unknown) => {
      if (isFault(error, 'broken') && error.detail.code === 'validation_error')
        return this.read('search', Nodes, request)
      throw error
    })
  }

  /** Whether the node, as Notion returned it, is a root of the scope or lies below one. */
  async admits(node: Node): Promise<boolean> {
    const { scope } = this.context
    if (node.in_trash) return false
    if (!this.isScoped) return true
    let current: Node | undefined = node
    for (let depth = 0; current && depth < MAX_ANCESTORS; depth++) {
      if ([current.id, ...Object.values(current.parent ?? {})].some((id) => scope.includes(id))) return true
      current = await this.parentOf(current)
    }
    return false
  }

  /** Notion rounds times down to the minute, so an edit in the minute in which the pull request opened may be late. */
  marks(...times: (string | undefined)[]): Mark[] {
    const writtenAt = latest(...times)
    return marksOf(this.context.pullRequest, writtenAt % MINUTE_MS === 0 ? writtenAt + MINUTE_MS - 1 : writtenAt)
  }

  item({ id, last_edited_time }: Node): Item & { link: string } {
    return { source: NOTION.name, id, link: linkTo(id), marks: this.marks(last_edited_time) }
  }

  /** Undefined at the top of the workspace, or of what is shared with the connection. */
  private async parentOf({ parent = {} }: Node): Promise<Node | undefined> {
    const kind = (['database', 'data_source', 'page', 'block'] as const).find((name) => parent[`${name}_id`])
    return kind && this.node(kind, parent[`${kind}_id`] ?? '').catch(ignoring('missing'))
  }

  private read<T>(path: string, shape: ZodType<T>, body?: Record<string, unknown>): Promise<T> {
    return this.context.client.read(
      { method: body ? 'POST' : 'GET', url: `https://${NOTION.host}/v1/${path}`, body },
      shape,
    )
  }
}
