// Slack as one job sees it. A bot cannot search, so recent messages are loaded in the background and searched here.
import { isFault } from '../../egress/service.js'
import { exactTerm, type Term } from '../../search/terms.js'
import { within } from '../../server/within.js'
import { count, listSome } from '../../text/format.js'
import { ticketKeysIn } from '../references.js'
import type { PullRequest, SourceContext } from '../source.js'
import type { Identity, SlackApi } from './api.js'
import { Archive, type Message } from './archive.js'
import { type Channel, type ChannelList, isNamed } from './channels.js'
import { DAY_SECONDS, Histories, LOAD_DEADLINE_MS, STILL_LOADING } from './histories.js'
import { People, peopleIn } from './people.js'
import { Threads } from './threads.js'

/** Out of 100 a minute, which leaves some for calls and for other jobs. */
const NAMES_AHEAD = 60
/** Loading that has asked for nothing new for this long is held up by requests that hang, and is not waited for. */
const STALL_MS = 4000
const RELOAD_INTERVAL_MS = 30_000

const CAPPED =
  'Slack gives this app only 15 messages a minute, as it does to distributed apps. Create an internal app in your own ' +
  'workspace and leave its distribution off.'

/** The ways in which people name a pull request. A small bare number more often means something else. */
export function termsForPullRequest({ url, number, branch }: PullRequest, tickets: string[]): Term[] {
  const repository = url.split('/').at(-3)
  const names = [
    `pr ${number}`,
    `pr #${number}`,
    `pr#${number}`,
    `${repository}#${number}`,
    ...(number >= 100 ? [`#${number}`] : []),
  ]
  const own = [
    url.replace(/^https?:\/\//, ''),
    ...names,
    ...(/[/-]/.test(branch) && branch.length >= 10 ? [branch] : []),
  ]
  return [...own.map((name) => exactTerm(name, 1.5)), ...tickets.map((key) => exactTerm(key))]
}

export class Workspace {
  readonly people: People
  readonly archive: Archive
  readonly histories: Histories
  readonly threads: Threads
  /** Settles when all that can be loaded without waiting out a rate limit has been. */
  private readonly firstPass: Promise<void>
  private everything: Promise<void>
  private reloadedAt = 0

  constructor(
    private readonly api: SlackApi,
    identity: Identity,
    readonly list: ChannelList,
    readonly context: SourceContext,
  ) {
    this.people = new People(api)
    this.archive = new Archive(identity, list.channels, this.people, context.clean)
    this.histories = new Histories(api, this.archive, context.days)
    this.threads = new Threads(api, this.archive)

    const deadline = Date.now() + LOAD_DEADLINE_MS
    let onPause = (): void => {}
    const paused = new Promise<true>((resolve) => (onPause = () => resolve(true)))
    const histories = this.histories.loadAll(deadline, onPause)
    const wasPaused = Promise.race([this.untilStalled(histories, deadline).then((isDone) => !isDone), paused])
    this.firstPass = wasPaused.then(() => this.loadAhead(deadline))
    this.everything = Promise.all([wasPaused, histories, this.firstPass]).then(([isLate]) =>
      isLate ? this.loadAhead(deadline) : undefined,
    )
  }

  channel(nameOrId: string): Channel | undefined {
    return this.list.channels.find((channel) => isNamed(channel, nameOrId))
  }

  /** The start of the last `days`, in seconds. `slack-days` bounds it. */
  since(days = this.context.days): number {
    return this.histories.latest - Math.min(days, this.context.days) * DAY_SECONDS
  }

  /** Waits for the loading until `deadline`, but not through a pause that outlasts it, nor for requests that hang. */
  async settle(deadline: number): Promise<void> {
    this.reloadAfterOutage()
    await this.untilStalled(this.firstPass, deadline)
    if (this.histories.pausedUntil < deadline) await this.untilStalled(this.everything, deadline)
  }

  /** For a call that needs this channel. Never fails. */
  loadNow(channel: Channel): Promise<void> {
    return this.histories.failureOf(channel) ? this.reload([channel]) : this.histories.loadNow(channel)
  }

  /** What a read of these channels over these days does not cover. */
  gaps(channels: Channel[], days?: number): string[] {
    const byReason = new Map<string, string[]>()
    for (const channel of channels) {
      const gap = this.histories.gapOf(channel)
      const reason =
        gap === STILL_LOADING && this.histories.pausedUntil > Date.now()
          ? "Slack's rate limit holds up the loading."
          : gap
      if (reason) byReason.set(reason, [...(byReason.get(reason) ?? []), `#${channel.name}`])
    }
    return [
      ...(this.api.isCapped ? [CAPPED] : []),
      ...[...byReason].map(([reason, names]) => `${listSome(names)} not fully read: ${reason}`),
      ...(days !== undefined && days > this.context.days
        ? [`\`slack-days\` limits this to ${count(this.context.days, 'day')}.`]
        : []),
    ]
  }

  /** What a search of every channel does not cover. */
  searchGaps(days?: number): string[] {
    const { channels, unmatched, cutShort } = this.list
    const since = this.since(days)
    const unread = this.archive.parents.filter(
      (parent) => parent.activeAt >= since && !this.threads.loaded(parent),
    ).length
    const why = this.threads.stopped ?? 'they are still loading, or failed to'
    return [
      ...this.gaps(channels, days),
      ...(unread > 0
        ? [`the replies in ${count(unread, 'thread')} were not searched: ${why}. slack_get_thread reads any thread.`]
        : []),
      ...(cutShort ? [`some channels were not listed: ${cutShort}`] : []),
      ...(unmatched.length > 0
        ? [`\`slack-channels\` names ${listSome(unmatched)}, which the bot has not joined or cannot see.`]
        : []),
    ]
  }

  /** Gives whether `work` ended. With nothing to show yet, even a stall is waited out. */
  private async untilStalled(work: Promise<unknown>, deadline: number): Promise<boolean> {
    const { archive, histories, threads } = this
    const done = work.then(() => true)
    for (;;) {
      const activeAt = archive.isEmpty
        ? Date.now()
        : Math.max(histories.activeAt, histories.pausedUntil, threads.activeAt)
      const waitMs = Math.min(deadline, activeAt + STALL_MS) - Date.now()
      if (await within(waitMs, done)) return true
      if (waitMs <= 0) return false
    }
  }

  /** An outage as the job starts must not cost it its searches for good. */
  private reloadAfterOutage(): void {
    if (Date.now() < this.reloadedAt + RELOAD_INTERVAL_MS) return
    const failed = this.list.channels.filter((channel) => isFault(this.histories.failureOf(channel), 'passing'))
    if (failed.length === 0) return
    this.reloadedAt = Date.now()
    void this.reload(failed)
  }

  /** Gives when the channels have been read again. Their replies follow. */
  private reload(channels: Channel[]): Promise<void> {
    const histories = this.histories.reload(channels)
    const replies = histories.then(() => {
      const hasRecovered = channels.some((channel) => !this.histories.failureOf(channel))
      return hasRecovered ? this.loadAhead(Date.now() + LOAD_DEADLINE_MS) : undefined
    })
    this.everything = Promise.all([this.everything, replies]).then(() => {})
    return histories
  }

  /** Replies and names: the pull request's threads first, then the newest. */
  private async loadAhead(deadline: number): Promise<void> {
    const messages = this.list.channels.flatMap((channel) => this.archive.messagesOf(channel))
    const { pullRequest } = this.context
    const keys = pullRequest
      ? ticketKeysIn(`${pullRequest.title} ${pullRequest.branch} ${pullRequest.body}`).slice(0, 10)
      : []
    const terms = pullRequest ? termsForPullRequest(pullRequest, keys) : []
    const isParent = (message: Message): boolean => message.replyCount > 0
    const own = this.archive.index.search(terms, { most: 20, accept: isParent, keepWeak: true }).hits
    const parents = this.archive.parents.toSorted((a, b) => b.activeAt - a.activeAt)

    const appearances = new Map<string, number>()
    for (const id of messages.flatMap(peopleIn)) appearances.set(id, (appearances.get(id) ?? 0) + 1)
    const commonest = [...appearances].sort(([, a], [, b]) => b - a).map(([id]) => id)
    await Promise.all([
      this.threads.loadAhead([...new Set([...own, ...parents])], () => Date.now() > deadline),
      this.people.lookUp(commonest, NAMES_AHEAD),
    ])
  }
}
