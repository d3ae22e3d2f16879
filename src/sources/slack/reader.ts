import { FRESH_FOR_MS } from '../../egress/client.js'
import { type Answer, refusal, ToolError } from '../../server/tool.js'
import { within } from '../../server/within.js'
import { count } from '../../text/format.js'
import { linksIn } from '../references.js'
import type { PullRequest, Reader, Reference, SourceContext } from '../source.js'
import { SlackApi } from './api.js'
import type { Message } from './archive.js'
import { listChannels } from './channels.js'
import { addressOfLink, type MessageAddress, parseAddress, parseChannel, permalink } from './links.js'
import { readHistory, readThread } from './read.js'
import { rank, search } from './search.js'
import { termsForPullRequest, Workspace } from './workspace.js'

/** The longest that a call waits for the background loading. */
const LOAD_WAIT_MS = 10_000
const MOST_MENTIONING = { messages: 60, threads: 8 }
const REFERENCE_PATIENCE_MS = 3000
const NEEDED_SCOPES = ['channels:read', 'channels:history']

export class SlackReader implements Reader {
  private readonly api: SlackApi
  private opening?: Promise<Workspace>
  private openedAt = 0

  constructor(private readonly context: SourceContext) {
    this.api = new SlackApi(context.client)
    this.open().catch(() => {})
  }

  checkToken(): Promise<unknown> {
    return this.api.identity()
  }

  async checkSetup(): Promise<string[]> {
    if ((await this.api.identity()).is_enterprise_install) {
      return ['`slack-token` is for a whole Enterprise Grid organization. Install the app to one workspace instead.']
    }
    const { scopes = NEEDED_SCOPES } = this.api
    const lacking = NEEDED_SCOPES.filter((scope) => !scopes.includes(scope))
    if (lacking.length > 0)
      return [`\`slack-token\` lacks the scopes ${lacking.join(', ')}. Add them and reinstall the app.`]

    const writing = scopes.filter((scope) => /:(?:write|manage|join)/.test(scope))
    const { channels, unmatched } = (await this.open()).list
    return [
      ...(writing.length > 0
        ? [`\`slack-token\` can write (${writing.join(', ')}). The proxy never does: use a read-only app.`]
        : []),
      ...unmatched.map(
        (entry) =>
          `\`slack-channels\` names ${entry}, but the bot has joined no such channel. A private one also needs \`groups:read\` and \`groups:history\`.`,
      ),
      ...(channels.length + unmatched.length === 0
        ? ['The bot of `slack-token` has joined no public channel. Invite it to those that it should read.']
        : []),
    ]
  }

  async search(query: string, days?: number): Promise<Answer> {
    const address = this.context.tools.includes('slack_get_thread') && /^\S+$/.test(query) && parseAddress(query)
    return address ? readThread(await this.open(), address) : search(await this.loaded(), query, days)
  }

  async history(channel: string, days?: number): Promise<Answer> {
    const name = parseChannel(channel)
    if (!name) throw refusal("`channel` must be a channel's name, id or link.")
    const deadline = Date.now() + LOAD_WAIT_MS
    return readHistory(await this.listed(), name, days, deadline)
  }

  async getThread(link: string): Promise<Answer> {
    const address = parseAddress(link)
    if (!address)
      throw refusal(
        "`link` must be a Slack message's link, such as https://acme.slack.com/archives/C012AB3CD/p1712345678000100.",
      )
    return readThread(await this.open(), address)
  }

  async referencesIn(text: string): Promise<Reference[]> {
    const addresses = linksIn(text).flatMap((link) => addressOfLink(link) ?? [])
    if (addresses.length === 0) return []
    const workspace = await this.listed()
    return addresses.map((address) => this.reference(workspace, address))
  }

  async mentionsOf(pullRequest: PullRequest, tickets: string[]): Promise<{ references: Reference[]; gaps: string[] }> {
    const workspace = await this.loaded()
    const { hits } = rank(
      workspace,
      termsForPullRequest(pullRequest, tickets),
      MOST_MENTIONING.messages,
      undefined,
      true,
    )
    const threadOf = ({ channel, ts, parentTs }: Message): string => `${channel.id}/${parentTs ?? ts}`
    const threads = hits.filter((hit, at) => hits.findIndex((other) => threadOf(other) === threadOf(hit)) === at)
    const leftOut = threads.length - MOST_MENTIONING.threads
    return {
      references: threads
        .slice(0, MOST_MENTIONING.threads)
        .map(({ channel, ts, parentTs }) => this.reference(workspace, { channel: channel.id, ts, parentTs })),
      gaps: [
        ...workspace.searchGaps(),
        ...(leftOut > 0 ? [`at least ${count(leftOut, 'more thread')} mention it. Use slack_search.`] : []),
      ],
    }
  }

  /** A start that failed is tried again by the next call, and so is one that has grown old. */
  private open(): Promise<Workspace> {
    if (Date.now() - this.openedAt > FRESH_FOR_MS) [this.opening, this.openedAt] = [undefined, Date.now()]
    this.opening ??= Promise.all([this.api.identity(), listChannels(this.api, this.context.scope)]).then(
      ([identity, list]) => new Workspace(this.api, identity, list, this.context),
      (error: unknown) => {
        this.opening = undefined
        throw error
      },
    )
    return this.opening
  }

  private async listed(): Promise<Workspace> {
    const workspace = await within(LOAD_WAIT_MS, this.open())
    if (!workspace)
      throw new ToolError('Slack has not yet listed its channels: it is slow, or limits the rate. Try again later.')
    return workspace
  }

  private async loaded(): Promise<Workspace> {
    const deadline = Date.now() + LOAD_WAIT_MS
    const workspace = await this.listed()
    await workspace.settle(deadline)
    return workspace
  }

  private reference(workspace: Workspace, address: MessageAddress): Reference {
    const value = permalink(workspace.archive.identity.url, {
      channel: address.channel,
      ts: address.parentTs ?? address.ts,
    })
    const read = (): Promise<Answer> =>
      readThread(workspace, address, { focus: true, patienceMs: REFERENCE_PATIENCE_MS })
    return { kind: 'thread', call: { tool: 'slack_get_thread', argument: 'link', value }, read }
  }
}
