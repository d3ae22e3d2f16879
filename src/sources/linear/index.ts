import type { Source } from '../source.js'
import { LinearReader } from './reader.js'
import { LINEAR } from './service.js'

export const linear: Source<LinearReader> = {
  service: LINEAR,
  scope: {
    input: 'linear-teams',
    expected: 'team keys, such as ENG',
    parseEntry: (entry) =>
      /^(?:\S*linear\.app\/[\w-]+\/team\/)?([a-z0-9]{1,20})(?:\/\S*)?$/i.exec(entry)?.[1]?.toUpperCase(),
  },
  tools: [
    {
      name: 'linear_search',
      description:
        'Search Linear issues (comments and archived ones too), documents and projects. Gives excerpts. A key or link is read directly.',
      text: { name: 'query', description: 'Words, an issue key or a link' },
      run: (reader, query) => reader.search(query),
    },
    {
      name: 'linear_get_issue',
      description:
        'Read a Linear issue: description, state, project, parent, children, relations, attachments and every comment.',
      text: { name: 'id', description: 'Key (ENG-123), UUID or link' },
      run: (reader, id) => reader.getIssue(id),
    },
    {
      name: 'linear_get_document',
      description: 'Read a Linear document or project, where specs often are.',
      text: { name: 'id', description: 'Link or id' },
      run: (reader, id) => reader.getDocument(id),
    },
  ],
  open: (context) => new LinearReader(context),
}
