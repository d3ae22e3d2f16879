import type { Source } from '../source.js'
import { parseId } from './links.js'
import { NotionReader } from './reader.js'
import { NOTION } from './service.js'

export const notion: Source<NotionReader> = {
  service: NOTION,
  scope: { input: 'notion-pages', expected: 'Notion ids, or links that hold one', parseEntry: parseId },
  tools: [
    {
      name: 'notion_search',
      description:
        'Find Notion pages and databases. Notion matches titles only, never body text, so use a word or two of the title.',
      text: { name: 'query', description: 'Words of the title' },
      run: (reader, query) => reader.search(query),
    },
    {
      name: 'notion_get_page',
      description: "Read a Notion page (properties, the whole body, comments) or a database's rows.",
      text: { name: 'id', description: 'Link or id' },
      run: (reader, id) => reader.getPage(id),
    },
  ],
  open: (context) => new NotionReader(context),
}
