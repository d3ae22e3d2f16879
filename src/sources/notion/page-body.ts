// A page's whole body: its Markdown, with the blocks that Notion left out of it filled in.
import { ignoring } from '../../egress/service.js'
import { describeFailure } from '../../server/tool.js'
import { count, join } from '../../text/format.js'
import type { NotionApi } from './api.js'
import { cutSignatures, linkTo, trailingId } from './links.js'
import { compactMarkdown } from './markdown.js'
import { plainText } from './properties.js'

/** Each costs a request, out of 180 a minute. */
const MAX_FILLED_BLOCKS = 30
/** The Markdown calls a `link_preview` an `external_object_instance`, and a `link_to_page` an `alias`. */
const LINK_TYPES = ['bookmark', 'embed', 'link_preview', 'external_object_instance', 'link_to_page', 'alias']
const WORDLESS_TYPES = ['breadcrumb', 'template', 'table_of_contents', 'button', 'custom_emoji']

export class PageBody {
  /** A `link_to_page` block lists itself as unknown, so following ids blindly would never end. */
  private readonly visited = new Set<string>()
  private readonly reasons = new Set<string>()
  private missing = 0
  private isCutShort = false

  constructor(private readonly api: NotionApi) {}

  get gaps(): string[] {
    const blocks = `${count(this.missing, 'block')} of the page could not be read: ${[...this.reasons].join(' ')}`
    return [
      ...(this.missing > 0 ? [blocks] : []),
      ...(this.isCutShort ? ['Notion truncated the page, without saying where.'] : []),
    ]
  }

  async read(id: string): Promise<string> {
    this.visited.add(id)
    const { markdown, truncated, unknown_block_ids: unknownIds = [] } = await this.api.markdown(id)
    const hideTitles = this.api.isScoped
    const types = new Map<string, string>()
    const noting = (url: string, type: string): string => (types.set(trailingId(url) ?? url, type), '')
    const plain = compactMarkdown(markdown, { hideTitles, unknown: noting })
    const unplaced = unknownIds.filter((blockId) => !types.has(blockId))
    if (truncated && types.size + unplaced.length === 0) this.isCutShort = true
    if (types.size + unplaced.length === 0) return plain

    const blocks = [...types, ...unplaced.map((blockId) => [blockId, ''] as const)]
    const filled = new Map(
      await Promise.all(blocks.map(async ([blockId, type]) => [blockId, await this.fill(blockId, type)] as const)),
    )
    const whole = compactMarkdown(markdown, { hideTitles, unknown: (url) => filled.get(trailingId(url) ?? url) ?? '' })
    return join([whole, ...unplaced.map((blockId) => filled.get(blockId))], '\n')
  }

  private async fill(id: string, type: string): Promise<string> {
    if (WORDLESS_TYPES.includes(type)) return ''
    let reason = 'Notion does not render them, or they are not shared with the connection.'
    if (this.visited.size > MAX_FILLED_BLOCKS) reason = `at most ${MAX_FILLED_BLOCKS} are fetched one by one.`
    else if (trailingId(id) === id && !this.visited.has(id)) {
      this.visited.add(id)
      try {
        const text = await this.readBlock(id, type).catch(ignoring('missing'))
        if (text) return text
      } catch (error) {
        reason = describeFailure(error)
      }
    }
    this.missing++
    this.reasons.add(reason)
    return `[${/^\w{1,40}$/.test(type) ? type : 'block'} not shown]`
  }

  private async readBlock(id: string, type: string): Promise<string | undefined> {
    const isLink = LINK_TYPES.includes(type)
    const block = isLink || this.api.isScoped ? await this.api.node('block', id) : undefined
    if (block && !(await this.api.admits(block))) return undefined
    if (!block || !isLink) return this.read(id)
    const { url, page_id, database_id, caption } =
      block.bookmark ?? block.embed ?? block.link_preview ?? block.link_to_page ?? {}
    const pageId = page_id ?? database_id
    return join([plainText(caption, this.api.isScoped), pageId ? linkTo(pageId) : cutSignatures(url ?? '')], ' ')
  }
}
