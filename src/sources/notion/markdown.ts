// Makes Notion's Markdown compact. Tags that it does not know pass through, so a newer dialect loses nothing.
import { join } from '../../text/format.js'
import { cutSignatures, linkTo, parseId } from './links.js'

/** Inline code, an escape, a tag with a label, any other tag, or a block's `{color="…"}`. */
const TOKEN =
  /(`[^`]*`)|\\([!-/:-@[-`{-~])|<(page|database|mention-[a-z-]+|file|video|audio|pdf)( [^<>]*[^<>/])>((?:[^<\\]|\\.)*)<\/\3>|<(\/?[a-z][a-z_-]*)( [^<>]*|\/)?>| ?\{(?:(?:color|toggle)="\w*" ?){1,2}\}/g

const LAYOUT_TAGS = new Set(
  `callout details summary columns column synced_block synced_block_reference table colgroup col span empty-block
  table_of_contents meeting-notes notes tr td p`.split(/\s+/),
)
const REPLACED_TAGS: Record<string, string> = { summary: '▸ ', td: '| ', '/td': ' ', '/tr': '|' }

export interface Rendering {
  hideTitles: boolean
  /** What stands for a block that Notion could not render. */
  unknown(url: string, type: string): string
}

export function attribute(attributes: string, name: string): string {
  return new RegExp(` ${name}="(?:\\{\\{)?([^"{}]*)`).exec(attributes)?.[1] ?? ''
}

function dateOf(attributes: string): string {
  const moment = (name: string): string =>
    join([attribute(attributes, name), attribute(attributes, `${name}Time`)], ' ')
  return join([join([moment('start'), moment('end')], ' to '), attribute(attributes, 'timeZone')], ' ')
}

function reference(tag: string, attributes: string, label: string, { hideTitles }: Rendering): string {
  if (tag === 'mention-user') return `@${label || 'someone'}`
  if (tag === 'mention-date') return dateOf(attributes) || label
  const url = attribute(attributes, 'url') || attribute(attributes, 'src')
  const id = tag === 'page' || tag === 'database' || tag.startsWith('mention-') ? parseId(url) : undefined
  // A child lies in the scope with its parent, but a mentioned page may be anywhere.
  const shown = hideTitles && tag.startsWith('mention-') ? '' : label
  const link = id ? linkTo(id) : url
  return shown && link ? `[${shown}](${link})` : shown || link
}

function compactLine(line: string, rendering: Rendering): string {
  return line.replace(TOKEN, (token, ...groups: (string | undefined)[]) => {
    const [code, escaped, labelled, labelledAttributes = '', label = '', tag, attributes = ''] = groups
    if (code ?? escaped) return code ?? escaped ?? ''
    if (labelled) return reference(labelled, labelledAttributes, compactLine(label, rendering), rendering)
    if (!tag) return ''
    if (tag === 'unknown' || tag === 'unknown_mention')
      return rendering.unknown(attribute(attributes, 'url'), attribute(attributes, 'alt'))
    if (/^(?:mention-|page$|database$|file$|video$|audio$|pdf$)/.test(tag))
      return reference(tag, attributes, '', rendering)
    return LAYOUT_TAGS.has(tag.replace('/', '')) ? (REPLACED_TAGS[tag] ?? '') : token
  })
}

export function compactMarkdown(markdown: string, rendering: Rendering): string {
  const lines: string[] = []
  let fence: string | undefined
  let row: string | undefined
  for (const line of markdown.split(/\r?\n/)) {
    const marker = /^\s*(`{3,})[^`]*$/.exec(line)?.[1]
    if (fence ?? marker) {
      lines.push(line)
      fence = fence ? (marker?.startsWith(fence) ? undefined : fence) : marker
      continue
    }
    const compact = compactLine(line, rendering)
    // Notion gives each cell of a table a line of its own.
    if (row !== undefined || /^\s*<tr[ >]/.test(line)) row = (row ?? '') + compact.replace(/^\s+/, '')
    else if (compact.trim() !== '' || (line === '' && lines.at(-1))) lines.push(compact.trimEnd())
    if (row !== undefined && line.includes('</tr>')) {
      lines.push(row)
      row = undefined
    }
  }
  return cutSignatures(join([lines.join('\n'), row], '\n'))
}
