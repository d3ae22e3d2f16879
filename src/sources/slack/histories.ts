import pLimit from 'p-limit'
import { grouped } from '../../audit/units.js'
import type { ReadOptions } from '../../egress/client.js'
import { NO_CURSOR } from '../../egress/cursor.js'
import { isFault } from '../../egress/service.js'
import { describeFailure } from '../../server/tool.js'
import type { SlackApi } from './api.js'
import { type Archive, MAX_MESSAGES } from './archive.js'
import type { Channel } from './channels.js'

export const DAY_SECONDS = 86_400
export const LOAD_DEADLINE_MS = 240_000
const CONCURRENCY = 16
const MAX_PAGES = 1000
/** Nothing lists threads by their last reply, so the last page reaches this far past the window for live old ones. */
const OLD_THREAD_DAYS = 90

const FULL = `loading stops at ${grouped(MAX_MESSAGES)} messages. Lower \`slack-days\` or set \`slack-channels\`.`

export const STILL_LOADING = 'still loading'

/** Each channel's top-level messages within the window, loaded once. */
export class Histories {
  /** The window, in seconds. */
  readonly latest = Math.ceil(Date.now() / 1000) + 1
  readonly oldest: number
  /** Until when Slack's rate limit holds the loading up. */
  pausedUntil = 0
  /** When a page was last asked for. */
  activeAt = Date.now()
  /** What keeps each channel from being whole. */
  private readonly gaps = new Map<Channel, string>()
  private readonly failures = new Map<Channel, unknown>()
  private readonly loads = new Map<Channel, Promise<void>>()

  constructor(
    private readonly api: SlackApi,
    private readonly archive: Archive,
    days: number,
  ) {
    this.oldest = this.latest - days * DAY_SECONDS
    for (const channel of archive.channels) this.gaps.set(channel, STILL_LOADING)
  }

  gapOf(channel: Channel): string | undefined {
    return this.gaps.get(channel)
  }

  failureOf(channel: Channel): unknown {
    return this.failures.get(channel)
  }

  async loadAll(deadline: number, onPause: () => void): Promise<void> {
    await pLimit(CONCURRENCY).map(
      this.archive.channels,
      (channel) => this.loads.get(channel) ?? this.load(channel, deadline, onPause),
    )
  }

  /** Reads these channels again, since each has failed. */
  async reload(channels: Channel[]): Promise<void> {
    await pLimit(CONCURRENCY).map(channels, (channel) => this.loadNow(channel))
  }

  /** For a call: it does not wait its turn, and tries a channel that failed once more. Never fails. */
  loadNow(channel: Channel): Promise<void> {
    return (!this.failures.has(channel) && this.loads.get(channel)) || this.load(channel, Date.now() + LOAD_DEADLINE_MS)
  }

  private load(channel: Channel, deadline: number, onPause?: () => void): Promise<void> {
    const onWait: ReadOptions['onWait'] = (waitMs) => {
      this.pausedUntil = Date.now() + waitMs
      onPause?.()
    }
    this.failures.delete(channel)
    this.gaps.set(channel, STILL_LOADING)
    const loading = this.readPages(channel, deadline, onWait).then(
      (gap) => void (gap ? this.gaps.set(channel, gap) : this.gaps.delete(channel)),
      (error: unknown) => {
        this.failures.set(channel, error)
        this.gaps.set(
          channel,
          isFault(error, 'missing') ? `Slack answered ${error.detail.code}.` : describeFailure(error),
        )
      },
    )
    this.loads.set(channel, loading)
    return loading
  }

  /** Gives the reason if it stops short. */
  private async readPages(
    channel: Channel,
    deadline: number,
    onWait: ReadOptions['onWait'],
  ): Promise<string | undefined> {
    // With only one bound, Slack may start from the wrong end.
    const range = {
      oldest: String(Math.max(1, this.oldest - OLD_THREAD_DAYS * DAY_SECONDS)),
      latest: String(this.latest),
    }
    const cursors = new Set<string>()
    for (let cursor: string | undefined; ;) {
      if (this.archive.isFull) return FULL
      if (Date.now() > deadline) return `loading stops after ${LOAD_DEADLINE_MS / 1000} s.`
      this.activeAt = Date.now()
      const options = { patienceMs: deadline - Date.now(), onWait }
      const { items, next, hasMore } = await this.api.messages(
        'conversations.history',
        { channel: channel.id, ...range, cursor },
        options,
      )
      const live = items.filter(
        ({ ts, latest_reply }) => Math.max(Number(ts), Number(latest_reply) || 0) >= this.oldest,
      )
      if (!(await this.archive.add(channel, live)).keptAll) return FULL
      if (items.some(({ ts }) => Number(ts) < this.oldest)) return undefined
      if (!next) return hasMore ? NO_CURSOR : undefined
      if (cursors.size >= MAX_PAGES) return `at most ${MAX_PAGES} pages are read.`
      if (cursors.has(next)) return 'Slack repeated a page.'
      cursors.add((cursor = next))
    }
  }
}
