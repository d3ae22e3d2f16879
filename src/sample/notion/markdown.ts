// Version 1 of Notion's Markdown dialect: one line a block, children indented by tabs.
import { notionLink } from './data.js'
import { type BlockItem, type Item, type PageItem, titleOf } from './workspace.js'

const MAX_BLOCKS = 20_000
const UNKNOWN_NAMES: Record<string, string> = { link_preview: 'external_object_instance' }
const MAX_UNKNOWN_IDS = 100

const PREFIXES: Record<string, string> = {
  paragraph: '',
  heading_1: '# ',
  heading_2: '## ',
  heading_3: '### ',
  heading_4: '#### ',
  bulleted_list_item: '- ',
  numbered_list_item: '1. ',
  quote: '> ',
}
const CONTAINERS: Record<string, string> = {
  table: 'table',
  column_list: 'columns',
  column: 'column',
  synced_block: 'synced_block',
}

const indent = (lines: string[]): string[] => lines.map((line) => `\t${line}`)

/** Undefined for a block that the dialect cannot show. */
function blockLines({ block }: BlockItem, children: string[]): string[] | undefined {
  const { type, url = '' } = block
  const text = (block.text ?? '').replaceAll('\n', '<br>')
  const color = block.color ? ` {color="${block.color}"}` : ''
  if (type === 'paragraph' && text === '') return ['<empty-block/>', ...children]
  if (type in PREFIXES) return [`${PREFIXES[type]}${text}${color}`, ...children]
  if (type in CONTAINERS) return [`<${CONTAINERS[type]}>`, ...children, `</${CONTAINERS[type]}>`]
  switch (type) {
    case 'to_do':
      return [`- [${block.checked ? 'x' : ' '}] ${text}${color}`, ...children]
    case 'toggle':
      return ['<details>', `<summary>${text}</summary>`, ...children, '</details>']
    case 'callout':
      return [`<callout icon="💡" color="${block.color ?? 'gray_bg'}">`, `\t${text}`, ...children, '</callout>']
    case 'table_row':
      return ['<tr>', ...indent((block.cells ?? []).map((cell) => `<td>${cell}</td>`)), '</tr>']
    case 'code':
      return [`\`\`\`${block.language ?? ''}`, ...(block.text ?? '').split('\n'), '```']
    case 'equation':
      return ['$$', text, '$$']
    case 'divider':
      return ['---']
    case 'table_of_contents':
      return ['<table_of_contents color="gray"/>']
    case 'image':
      return [`![${text}](${url})`]
    case 'file':
    case 'pdf':
    case 'video':
    case 'audio':
      return [`<${type} src="${url}">${text}</${type}>`]
  }
  return undefined
}

export function pageMarkdown(root: PageItem | BlockItem): object {
  const unknownIds: string[] = []
  let blocks = 0

  function unknown({ id }: Item, alt: string): string[] {
    unknownIds.push(id)
    return [`<unknown url="${notionLink(root)}#${id.replaceAll('-', '')}" alt="${alt}"/>`]
  }

  function lines(item: Item): string[] {
    if (item.kind !== 'block') {
      if (!item.shared) return unknown(item, `child_${item.kind}`)
      return [`<${item.kind} url="${notionLink(item)}">${titleOf(item)}</${item.kind}>`]
    }
    if (++blocks > MAX_BLOCKS) return unknown(item, item.block.type)
    return (
      blockLines(item, indent(item.children.flatMap(lines))) ??
      unknown(item, UNKNOWN_NAMES[item.block.type] ?? item.block.type)
    )
  }

  const page = root.kind === 'page' ? root.page : undefined
  const markdown = page?.markdown ?? (page ? root.children.flatMap(lines) : lines(root)).join('\n')
  const ids = page?.unknownBlockIds ?? unknownIds.slice(0, MAX_UNKNOWN_IDS)
  const truncated = page?.truncated ?? ids.length > 0
  return { object: 'page_markdown', id: root.id, markdown, truncated, unknown_block_ids: ids }
}
