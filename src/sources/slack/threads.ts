import pLimit from 'p-limit'
import { type Collected, type CursorPage, followCursor, uniqueBy } from '../../egress/cursor.js'
import { isFault } from '../../egress/service.js'
import type { SlackApi } from './api.js'
import type { Archive, Message } from './archive.js'
import type { Channel } from './channels.js'
import { notFound } from './service.js'

const MAX_THREAD_PAGES = 10
const BACKGROUND_CONCURRENCY = 10
/** A few threads may fail for reasons of their own. More than that is the service failing. */
const MAX_BACKGROUND_FAILURES = 5

/** Thread replies, which cost a request for each thread out of about 50 a minute. */
export class Threads {
  /** Why loading ahead stopped early, if it did. */
  stopped?: string
  /** When loading ahead last asked for a thread. */
  activeAt = 0
  private readonly whole = new Map<string, Message[]>()
  private readonly inFlight = new Map<string, Promise<Collected<Message>>>()
  private readonly onDemand = new Set<Promise<unknown>>()
  private failures = 0

  constructor(
    private readonly api: SlackApi,
    private readonly archive: Archive,
  ) {}

  /** The parent, then its replies, if they have all been read. */
  loaded({ channel, ts, parentTs }: Pick<Message, 'channel' | 'ts'> & { parentTs?: string }): Message[] | undefined {
    return this.whole.get(`${channel.id}/${parentTs ?? ts}`)
  }

  /** For a call. It goes before any loading ahead. */
  read(channel: Channel, ts: string, patienceMs?: number): Promise<Collected<Message>> {
    // A request that is already under way may have less patience than this one, so its failure is not final.
    const shared = this.inFlight.get(`${channel.id}/${ts}`)
    const load = (): Promise<Collected<Message>> => this.load(channel, ts, patienceMs)
    const reading =
      shared?.catch((error: unknown) => (isFault(error, 'limited') ? load() : Promise.reject(error as Error))) ?? load()
    const settled: Promise<unknown> = reading.catch(() => {}).finally(() => this.onDemand.delete(settled))
    this.onDemand.add(settled)
    return reading
  }

  /** Parallel jobs share the rate limit, so this stops for good at the first sign of it. */
  async loadAhead(parents: Message[], isOutOfTime: () => boolean): Promise<void> {
    await pLimit(BACKGROUND_CONCURRENCY).map(parents, async ({ channel, ts }) => {
      while (this.onDemand.size > 0 && !this.stopped) await Promise.all(this.onDemand)
      if (isOutOfTime() || this.archive.isFull) this.stopped ??= 'loading reached its limit'
      if (this.stopped || this.loaded({ channel, ts })) return
      this.activeAt = Date.now()
      await this.load(channel, ts, 0).catch((error: unknown) => {
        if (isFault(error, 'limited')) this.stopped = "Slack's rate limit was reached"
        else if (++this.failures >= MAX_BACKGROUND_FAILURES) this.stopped = 'Slack kept failing'
      })
    })
  }

  private load(channel: Channel, ts: string, patienceMs?: number): Promise<Collected<Message>> {
    const key = `${channel.id}/${ts}`
    const items = this.whole.get(key)
    if (items) return Promise.resolve({ items })
    const loading =
      this.inFlight.get(key) ?? this.readPages(channel, ts, patienceMs).finally(() => this.inFlight.delete(key))
    this.inFlight.set(key, loading)
    return loading
  }

  private async readPages(channel: Channel, ts: string, patienceMs?: number): Promise<Collected<Message>> {
    let keptAll = true
    const readPage = async (cursor?: string): Promise<CursorPage<Message>> => {
      const page = await this.api.messages('conversations.replies', { channel: channel.id, ts, cursor }, { patienceMs })
      const added = await this.archive.add(channel, page.items)
      keptAll &&= added.keptAll
      return { ...page, items: added.messages }
    }
    const { items, cutShort } = await followCursor(await readPage(), readPage, MAX_THREAD_PAGES)
    if (items.length === 0) throw notFound()
    const messages = uniqueBy(items, (message) => message.ts).sort((a, b) => Number(a.ts) - Number(b.ts))
    if (!cutShort && keptAll) this.whole.set(`${channel.id}/${ts}`, messages)
    return { items: messages, cutShort }
  }
}
