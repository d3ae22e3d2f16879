// The baseline and the floors: the services read directly, with no proxy, over connections that are kept open.
import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { ProxyAgent, request } from 'undici'
import type { Services } from '../src/sample/services.js'

interface Reply {
  channels: { id: string }[]
  messages: { text: string; ts: string; user: string }[]
  results: { id: string; has_children: boolean }[]
  next_cursor?: string
  response_metadata?: { next_cursor?: string }
}

export function plainClient({ env, tokens, origin }: Services) {
  const dispatcher = new ProxyAgent({
    uri: origin,
    requestTls: { ca: readFileSync(env.NODE_EXTRA_CA_CERTS) },
    keepAliveTimeout: 60_000,
  })

  async function send(url: string, headers: Record<string, string>, body?: string): Promise<Reply> {
    const reply = await request(url, { dispatcher, method: body === undefined ? 'GET' : 'POST', headers, body })
    const json = (await reply.body.json()) as Reply
    if (reply.statusCode === 200) return json
    if (reply.statusCode !== 429) throw new Error(`${url} answered ${reply.statusCode}`)
    await sleep(1000 * Number(reply.headers['retry-after']))
    return send(url, headers, body)
  }
  const slack = (method: string, fields: Record<string, string> = {}) =>
    send(
      `https://slack.com/api/${method}`,
      { authorization: `Bearer ${tokens.slack}`, 'content-type': 'application/x-www-form-urlencoded' },
      String(new URLSearchParams(fields)),
    )
  const notion = (path: string) =>
    send(`https://api.notion.com/v1/${path}`, {
      authorization: `Bearer ${tokens.notion}`,
      'notion-version': '2026-03-11',
    })

  async function readBlocks(id: string, cursor = ''): Promise<void> {
    const { results, next_cursor } = await notion(
      `blocks/${id}/children?page_size=100${cursor && `&start_cursor=${cursor}`}`,
    )
    for (const block of results.filter(({ has_children }) => has_children)) await readBlocks(block.id)
    if (next_cursor) await readBlocks(id, next_cursor)
  }

  return {
    notion,
    close: () => dispatcher.destroy(),
    /** One request at a time, block by block. */
    async readPage(id: string): Promise<void> {
      await notion(`pages/${id}`)
      await readBlocks(id)
    },
    /** One request at a time, 200 messages a page, and no replies. */
    async loadSlack(): Promise<Reply['messages']> {
      const all = []
      for (const { id } of (await slack('users.conversations')).channels) {
        let cursor = ''
        do {
          const page = await slack('conversations.history', { channel: id, limit: '200', ...(cursor && { cursor }) })
          all.push(...page.messages)
          cursor = page.response_metadata?.next_cursor ?? ''
        } while (cursor)
      }
      return all
    },
    /** The fewest round trips: the list, then every channel at once. */
    async loadSlackAtOnce(): Promise<void> {
      const { channels } = await slack('users.conversations')
      await Promise.all(channels.map(({ id }) => slack('conversations.history', { channel: id, limit: '999' })))
    },
  }
}

/** Up to 200 messages that hold the query's first word, as JSON. */
export function plainSearch(messages: Reply['messages'], query: string): string {
  const [word = ''] = query.split(' ')
  const hits = messages.filter(({ text }) => text.toLowerCase().includes(word)).slice(0, 200)
  return JSON.stringify(hits.map(({ ts, user, text }) => ({ ts, user, text })))
}
