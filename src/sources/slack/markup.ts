// Everything that a person sees in a message, as plain text. Mentions of people stay `<@U123>` until they are shown.
import { indent, join } from '../../text/format.js'
import type { WireMessage } from './api.js'
import { parseAddress } from './links.js'

const MAX_DEPTH = 12
/** Where the other blocks keep what they show, in the order in which they show it. */
const CONTENT =
  `label rich_text_title subtitle description body status details output fields elements child_blocks tasks
  rows items block sources actions accessory`.split(/\s+/)
const ESCAPES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' }

/** The name of a channel that this job may read, by id. */
export type ChannelName = (id: string) => string | undefined

type Fields = Record<string, unknown>

export function text(value: unknown): string {
  return typeof value === 'string' ? value : ''
}

export function fields(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {}
}

function each(value: unknown): unknown[] {
  return Array.isArray(value) ? value : []
}

/** The link is kept beside its label, so that a search for a pull request finds it. */
function labelled(label: string, url: string): string {
  return label && url && !url.includes(label) ? `${label} (${url})` : url || label
}

function control(inside: string, channelName: ChannelName): string {
  const bar = inside.indexOf('|')
  const [target, label] = bar < 0 ? [inside, ''] : [inside.slice(0, bar), inside.slice(bar + 1)]
  if (target.startsWith('@')) return label ? `@${label}` : `<${target}>`
  if (target.startsWith('#')) return `#${channelName(target.slice(1)) ?? (label || target.slice(1))}`
  if (target.startsWith('!')) return /^!(?:date|subteam)\^/.test(target) ? label || '@group' : `@${target.slice(1)}`
  return /^(?:mailto|tel):/.test(target) ? label || target : labelled(label, target)
}

/** Slack's markup first, then its three escapes, in one pass so that `&amp;lt;` stays `&lt;`. */
export function decode(markup: unknown, channelName: ChannelName): string {
  return text(markup)
    .replace(/<([@#!][^<>\n]*|[a-z]{2,20}:[^<>]*)>/g, (_, inside: string) => control(inside, channelName))
    .replace(/&(?:amp|lt|gt);/g, (escape) => ESCAPES[escape] ?? escape)
}

/** A block or an element at any depth. One of an unknown type still gives the text under the usual names. */
function renderBlock(value: unknown, channelName: ChannelName, depth = 0): string {
  if (typeof value === 'string') return decode(value, channelName)
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return ''
  const block = value as Fields
  const inner = (part: unknown): string => renderBlock(part, channelName, depth + 1)
  const parts = (name: string): string[] => each(block[name]).map(inner)
  switch (block.type) {
    case 'text':
    case 'raw_text':
      return text(block.text)
    case 'link':
      return labelled(text(block.text), text(block.url))
    case 'user':
      return `<@${text(block.user_id)}>`
    case 'channel':
      return control(`#${text(block.channel_id)}`, channelName)
    case 'usergroup':
      return '@group'
    case 'broadcast':
      return `@${text(block.range)}`
    case 'emoji':
      return `:${text(block.name)}:`
    case 'date':
      return text(block.fallback)
    case 'rich_text_section':
    case 'rich_text_preformatted':
      return parts('elements').join('')
    case 'rich_text_quote':
      return indent(parts('elements').join(''), '> ')
    case 'rich_text_list':
      return parts('elements')
        .map((item) => `• ${item}`)
        .join('\n')
    case 'context':
    case 'actions':
      return join(parts('elements'), ' · ')
    case 'table':
    case 'data_table':
      return join([text(block.caption), ...each(block.rows).map((row) => each(row).map(inner).join(' | '))], '\n')
    default: {
      const own = labelled(
        join([inner(block.title), inner(block.text), text(block.alt_text)], ' '),
        text(block.url ?? block.title_url),
      )
      return join([own, ...CONTENT.flatMap((name) => block[name] ?? []).map(inner)], '\n')
    }
  }
}

function renderBlocks(blocks: unknown, channelName: ChannelName): string {
  return join(
    each(blocks).map((block) => renderBlock(block, channelName)),
    '\n',
  )
}

/** `text` usually repeats the blocks, or is a stub for notifications. Both stay only if each has words of its own. */
function withoutRepetition(plain: string, blocks: string): string {
  if (!plain || !blocks || plain === blocks) return plain || blocks
  const [plainWords, blockWords] = [plain, blocks].map((part) => new Set(part.match(/[\p{L}\p{N}]+/gu))) as [
    Set<string>,
    Set<string>,
  ]
  if ([...blockWords].every((word) => plainWords.has(word))) return plain
  return [...plainWords].every((word) => blockWords.has(word)) ? blocks : `${plain}\n${blocks}`
}

function fileLines(files: unknown): string[] {
  return each(files)
    .map(fields)
    .map(({ title, name }) => `file: ${labelled(text(title), text(name)) || 'untitled'}`)
}

function renderAttachment(attachment: Fields, channelName: ChannelName): string {
  const part = (name: string): string => decode(attachment[name], channelName)
  const origin = text(attachment.from_url ?? attachment.original_url)
  const quotedChannel = text(attachment.channel_id) || parseAddress(origin)?.channel
  const isQuote = Boolean(
    attachment.is_msg_unfurl ?? attachment.is_share ?? attachment.is_reply_unfurl ?? quotedChannel,
  )
  // A quote is a copy of a message from another channel, which may be out of scope.
  if (isQuote && !channelName(quotedChannel ?? '')) return '(a quoted message that cannot be read)'
  const pairs = each(attachment.fields)
    .map(fields)
    .map(({ title, value }) =>
      join(
        [title, value].map((half) => decode(half, channelName)),
        ': ',
      ),
    )
  const quotedBlocks = each(attachment.message_blocks).flatMap((quoted) => each(fields(fields(quoted).message).blocks))
  const main = withoutRepetition(part('text'), renderBlocks([...each(attachment.blocks), ...quotedBlocks], channelName))
  const content =
    join(
      [
        part('pretext'),
        labelled(part('title'), text(attachment.title_link)),
        main,
        ...pairs,
        ...fileLines(attachment.files),
      ],
      '\n',
    ) || part('fallback')
  const whole = join(
    [part('author_name'), content, renderBlocks(attachment.actions, channelName), part('footer')],
    '\n',
  )
  // A pasted link stands in the message already. A forwarded one is the only way to the original's thread.
  return isQuote ? indent(join([whole, attachment.is_share === true && origin], '\n'), '> ') : whole
}

export function renderMessage(message: WireMessage, channelName: ChannelName): string {
  const own = withoutRepetition(decode(message.text, channelName), renderBlocks(message.blocks, channelName))
  const attachments = each(message.attachments).map((attachment) => renderAttachment(fields(attachment), channelName))
  return join([own, ...attachments, ...fileLines(message.files)], '\n')
}

export function quotedAuthor({ attachments }: WireMessage): string | undefined {
  return each(attachments)
    .map((attachment) => text(fields(attachment).author_id))
    .find((id) => /^[UW][A-Z0-9]{1,20}$/.test(id))
}
