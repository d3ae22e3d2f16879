// Slack as one job sees it. A bot cannot search, so recent messages are loaded in the background and searched here.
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
  private readonly everything: Promise<void>
  private parents: Message[] = []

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
    const wasPaused = Promise.race([histories, paused])
    this.firstPass = wasPaused.then(() => this.loadAhead(deadline))
    this.everything = Promise.all([wasPaused, histories, this.firstPass]).then(
      ([isLate]) => isLate && this.loadAhead(deadline),
    )
  }

  channel(nameOrId: string): Channel | undefined {
    return this.list.channels.find((channel) => isNamed(channel, nameOrId))
  }

  /** The start of the last `days`, in seconds. `slack-days` bounds it. */
  since(days = this.context.days): number {
    return this.histories.latest - Math.min(days, this.context.days) * DAY_SECONDS
  }

  /** Waits for the loading until `deadline`, but not through a pause that outlasts it. */
  async settle(deadline: number): Promise<void> {
    await within(deadline - Date.now(), this.firstPass)
    if (this.histories.pausedUntil < deadline) await within(deadline - Date.now(), this.everything)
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
    const unread = this.parents.filter((parent) => parent.activeAt >= since && !this.threads.loaded(parent)).length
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
    this.parents = messages.filter(isParent).sort((a, b) => b.activeAt - a.activeAt)

    const appearances = new Map<string, number>()
    for (const id of messages.flatMap(peopleIn)) appearances.set(id, (appearances.get(id) ?? 0) + 1)
    const commonest = [...appearances].sort(([, a], [, b]) => b - a).map(([id]) => id)
    await Promise.all([
      this.threads.loadAhead([...new Set([...own, ...this.parents])], () => Date.now() > deadline),
      this.people.lookUp(commonest, NAMES_AHEAD),
    ])
  }
}
