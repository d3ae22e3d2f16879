import { z } from 'zod'
import { trailingId } from './links.js'

const id = z.string().transform(trailingId).pipe(z.string())
const time = z.string().refine((value) => !Number.isNaN(Date.parse(value)))

export const RichText = z.array(
  z.object({
    type: z.string().optional(),
    plain_text: z.string(),
    href: z.string().nullish(),
    mention: z.object({ type: z.string() }).optional(),
  }),
)

const Parent = z.object({
  page_id: id.optional(),
  block_id: id.optional(),
  database_id: id.optional(),
  data_source_id: id.optional(),
})

const Linked = z.object({
  url: z.string().optional(),
  page_id: id.optional(),
  database_id: id.optional(),
  caption: RichText.optional(),
})

/** A page, block, database or data source. Search may give one with nothing but `object` and `id`. */
export const Node = z.object({
  object: z.enum(['page', 'block', 'database', 'data_source']),
  id,
  parent: Parent.optional(),
  last_edited_time: time.optional(),
  in_trash: z.boolean().optional(),
  is_archived: z.boolean().optional(),
  title: RichText.optional(),
  description: RichText.optional(),
  properties: z.record(z.string(), z.looseObject({ type: z.string() })).optional(),
  data_sources: z.array(z.object({ id, name: z.string().optional() })).optional(),
  bookmark: Linked.optional(),
  embed: Linked.optional(),
  link_preview: Linked.optional(),
  link_to_page: Linked.optional(),
})

export const WholeNode = Node.required({ parent: true })

export const Markdown = z.object({
  markdown: z.string(),
  truncated: z.boolean().optional(),
  unknown_block_ids: z.array(id).optional(),
})

const Comment = z.object({
  id: z.string(),
  rich_text: RichText,
  created_time: time,
  last_edited_time: time.optional(),
  display_name: z.object({ resolved_name: z.string().nullish() }).nullish(),
})

const listing = {
  has_more: z.boolean(),
  next_cursor: z.string().nullish(),
  request_status: z.object({ type: z.string() }).optional(),
}
export const Nodes = z.object({ ...listing, results: z.array(Node) })
export const Comments = z.object({ ...listing, results: z.array(Comment) })
export const Me = z.object({ id: z.string() })

export type RichText = z.infer<typeof RichText>
export type Node = z.infer<typeof Node>
export type Comment = z.infer<typeof Comment>
export type Markdown = z.infer<typeof Markdown>
export type Nodes = z.infer<typeof Nodes>
