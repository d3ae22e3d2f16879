// One page or database, whole.
import type { Item } from '../../audit/log-format.js'
import { isFault } from '../../egress/service.js'
import { type Answer, describeFailure } from '../../server/tool.js'
import { count, join, oneLine, timestamp } from '../../text/format.js'
import { body, commentSection, type Entry, facts, heading, list } from '../layout.js'
import { allMarks, showMarks } from '../marks.js'
import type { NotionApi } from './api.js'
import { PageBody } from './page-body.js'
import { hasCutProperty, plainText, propertyTexts, titleOf } from './properties.js'
import { notFound } from './service.js'
import type { Node } from './shapes.js'

const MAX_DATA_SOURCES = 10

export function nodeFacts({ object, is_archived, last_edited_time }: Node): string {
  return facts([
    object !== 'page' && 'database',
    is_archived && 'archived',
    last_edited_time && `edited ${timestamp(last_edited_time)}`,
  ])
}

function top(api: NotionApi, node: Node): string {
  const { link, marks } = api.item(node)
  return `${heading(titleOf(node, api.isScoped), marks)}\n${facts([link, nodeFacts(node)])}`
}

/** A page is worth having without its comments, so a failure here is only a gap. */
async function readComments(api: NotionApi, id: string): Promise<{ comments: Entry[]; gap?: string }> {
  try {
    const { items, cutShort } = await api.comments(id)
    const comments = items.map(({ display_name, created_time, last_edited_time, rich_text }) => ({
      author: display_name?.resolved_name ?? 'unknown',
      time: created_time,
      marks: api.marks(created_time, last_edited_time),
      text: api.context.clean(plainText(rich_text, api.isScoped)),
    }))
    return { comments, gap: cutShort && `later comments are missing: ${cutShort}` }
  } catch (error) {
    const why = isFault(error, 'denied')
      ? 'the connection lacks the "Read comments" capability.'
      : describeFailure(error)
    return { comments: [], gap: `comments are unavailable: ${why}` }
  }
}

async function readPage(api: NotionApi, page: Node): Promise<Answer> {
  const pageBody = new PageBody(api)
  const [text, { comments, gap }] = await Promise.all([pageBody.read(page.id), readComments(api, page.id)])
  const item = api.item(page)
  const properties = propertyTexts(page, api.isScoped)
  return {
    text: join(
      [
        join([top(api, page), list('Properties', properties)], '\n'),
        body(text),
        commentSection(comments, 'open ones on the page as a whole'),
      ],
      '\n\n',
    ),
    subject: { ...item, marks: allMarks([item, ...comments].map(({ marks }) => marks)) },
    gaps: [
      ...pageBody.gaps,
      ...(gap ? [gap] : []),
      ...(hasCutProperty(page) ? ['Notion gives only 25 values of a property.'] : []),
    ],
  }
}

async function readRows(
  api: NotionApi,
  source: { id: string; name?: string },
): Promise<Required<Pick<Answer, 'text' | 'items' | 'gaps'>>> {
  const { items: all, cutShort } = await api.rows(source.id)
  // A linked view shows the rows of another database, which may lie outside the scope.
  const admitted = await Promise.all(all.map((row) => api.admits(row)))
  const rows = all.filter((_, at) => admitted[at])
  const items: Item[] = []
  const lines = rows.map((row) => {
    const item = api.item(row)
    items.push(item)
    return `- ${facts([`${titleOf(row, api.isScoped)} (${row.id})${showMarks(item.marks)}`, ...propertyTexts(row, api.isScoped)])}`
  })
  const title = `## ${join([rows.length > 0 && oneLine(source.name ?? ''), count(rows.length, 'row')], ': ')}`
  return { text: [title, ...lines].join('\n'), items, gaps: cutShort ? [`later rows are missing: ${cutShort}`] : [] }
}

async function readDatabase(api: NotionApi, database: Node): Promise<Answer> {
  const sources = database.data_sources ?? [{ id: database.id }]
  const tables = await Promise.all(sources.slice(0, MAX_DATA_SOURCES).map((source) => readRows(api, source)))
  const description = body(plainText(database.description, api.isScoped))
  return {
    text: join([top(api, database), description, ...tables.map(({ text }) => text)], '\n\n'),
    subject: api.item(database),
    items: tables.flatMap(({ items }) => items),
    gaps: [
      ...tables.flatMap(({ gaps }) => gaps),
      ...(sources.length === 0 ? ['its rows cannot be read. It may be a view of a database that is not shared.'] : []),
      ...(sources.length > MAX_DATA_SOURCES ? [`only ${MAX_DATA_SOURCES} data sources are read.`] : []),
    ],
  }
}

export async function readNode(api: NotionApi, id: string): Promise<Answer> {
  // The slow reads start now, on the guess that this is a page in scope. Nothing of them is shown unless it is.
  void Promise.allSettled([api.markdown(id), api.comments(id)])
  const node = await api.find(id)
  if (!(await api.admits(node))) throw notFound()
  return node.object === 'page' ? readPage(api, node) : readDatabase(api, node)
}
