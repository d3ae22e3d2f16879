import type { Source } from '../source.js'
import { parseChannel } from './links.js'
import { SlackReader } from './reader.js'
import { SLACK } from './service.js'

export const slack: Source<SlackReader> = {
  service: SLACK,
  scope: { input: 'slack-channels', expected: "channels' names, ids or links", parseEntry: parseChannel },
  tools: [
    {
      name: 'slack_search',
      description:
        'Search recent Slack messages, thread replies and bot alerts. Gives the best matches, with author, time (UTC) and link.',
      text: { name: 'query', description: "Words in any order, a question, a person's name, an identifier or a URL" },
      takesDays: true,
      run: (reader, query, days) => reader.search(query, days),
    },
    {
      name: 'slack_history',
      description: "Read one Slack channel's recent messages, newest first.",
      text: { name: 'channel', description: 'Name, id or link' },
      takesDays: true,
      run: (reader, channel, days) => reader.history(channel, days),
    },
    {
      name: 'slack_get_thread',
      description: 'Read a whole Slack thread, of any age.',
      text: { name: 'link', description: 'Link of any message in it' },
      run: (reader, link) => reader.getThread(link),
    },
  ],
  open: (context) => new SlackReader(context),
}
