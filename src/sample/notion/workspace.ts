import { dashed, uuid } from '../basics.js'
import type { NotionBlock, NotionData, NotionDatabase, NotionPage } from './data.js'
import { dataSourceId } from './data.js'

interface Placed {
  id: string
  parent?: string
  shared: boolean
  /** The blocks, pages and databases of a body, or the rows of a data source. */
  children: Item[]
}

export type PageItem = Placed & { kind: 'page'; page: NotionPage }
export type BlockItem = Placed & { kind: 'block'; block: NotionBlock }
export type DatabaseItem = Placed & { kind: 'database'; database: NotionDatabase; sources: SourceItem[] }
export type SourceItem = Placed & { kind: 'data_source'; database: NotionDatabase; name: string; parent: string }
export type Item = PageItem | BlockItem | DatabaseItem | SourceItem

/** Everything in a company's Notion as one tree, by dashed id. */
export function indexWorkspace({ pages = [], databases = [] }: NotionData): Map<string, Item> {
  const items = new Map<string, Item>()
  const add = <T extends Item>(item: T): T => (items.set(item.id, item), item)

  const addBlocks = (blocks: NotionBlock[] = [], parent: string, shared: boolean): Item[] =>
    blocks.map((block, index) => {
      const id = dashed(block.id ?? uuid(`${parent}/${index}`))
      return add({ kind: 'block', block, id, parent, shared, children: addBlocks(block.children, id, shared) })
    })
  const place = ({ id, parent, shared = true }: NotionPage | NotionDatabase): Placed => {
    return { id: dashed(id), parent: parent && dashed(parent), shared, children: [] }
  }

  for (const page of pages) {
    const item = add({ kind: 'page', page, ...place(page) })
    item.children = addBlocks(page.blocks, item.id, item.shared)
  }
  for (const database of databases) {
    const placed = place(database)
    const source = { name: database.title, id: dataSourceId(database.id), parent: placed.id, children: [] }
    const sources = [add({ kind: 'data_source', database, ...placed, ...source })]
    add({ kind: 'database', database, sources, ...placed })
  }
  for (const { id, parent, inTrash } of [...pages, ...databases]) {
    const owner = items.get(dashed(parent ?? ''))
    const holder = owner?.kind === 'database' ? owner.sources[0] : owner
    if (!inTrash) holder?.children.push(items.get(dashed(id)) as Item)
  }
  return items
}

export function titleOf(item: Exclude<Item, BlockItem>): string {
  if (item.kind === 'data_source') return item.name
  return item.kind === 'page' ? item.page.title : item.database.title
}
