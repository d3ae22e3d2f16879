import { z, type ZodType } from 'zod'
import type { ReadOptions, ServiceClient } from '../../egress/client.js'
import type { CursorPage } from '../../egress/cursor.js'
import type { Request } from '../../egress/service.js'
import { type Method, SLACK } from './service.js'

const PAGE_SIZE = 999
const DISTRIBUTED_APP_PAGE_SIZE = 15

/** Slack promises no field of a message but `ts`, so rendering checks each one that it uses. */
export type WireMessage = { ts: string } & Record<string, unknown>

const flag = z.boolean().nullish()
const name = z.string().nullish()
const paging = { response_metadata: z.object({ next_cursor: name }).nullish() }

const Identity = z.object({
  url: z.url({ protocol: /^https$/ }),
  team_id: z.string(),
  enterprise_id: name,
  is_enterprise_install: flag,
})
const Channel = z.object({
  id: z.string().regex(/^[A-Z0-9]+$/),
  name,
  is_private: flag,
  is_im: flag,
  is_mpim: flag,
  is_shared: flag,
  is_org_shared: flag,
  is_ext_shared: flag,
  is_pending_ext_shared: flag,
})
const Channels = z.object({ ...paging, channels: z.array(Channel) })
const Messages = z.object({
  ...paging,
  has_more: flag,
  messages: z.array(z.custom<WireMessage>((message) => isTs((message as WireMessage | null)?.ts))),
})
const UserInfo = z.object({
  user: z.object({
    name,
    real_name: name,
    profile: z.object({ real_name: name, display_name: name }).nullish(),
    is_bot: flag,
    is_restricted: flag,
    is_ultra_restricted: flag,
    is_stranger: flag,
    team_id: name,
  }),
})

export type Identity = z.infer<typeof Identity>
export type WireChannel = z.infer<typeof Channel>
export type WireUser = z.infer<typeof UserInfo>['user']

export function isTs(value: unknown): value is string {
  return typeof value === 'string' && /^\d{1,11}\.\d{1,6}$/.test(value)
}

function requestFor(method: Method, body: Record<string, unknown>): Request {
  return { method: 'POST', url: `https://${SLACK.host}/api/${method}`, body }
}

export class SlackApi {
  /** The token's scopes, once a reply has listed them. */
  scopes?: string[]
  private sawCappedPage = false
  private sawLargerPage = false

  constructor(private readonly client: ServiceClient) {}

  /** Slack gives an app that is distributed outside its Marketplace 15 messages a minute. */
  get isCapped(): boolean {
    return this.sawCappedPage && !this.sawLargerPage
  }

  identity(): Promise<Identity> {
    const onReply: ReadOptions['onReply'] = ({ headers }) => {
      this.scopes = headers['x-oauth-scopes']?.toString().split(/, */)
    }
    return this.client.read(requestFor('auth.test', {}), Identity, { onReply })
  }

  async joinedChannels(types: string, withArchived: boolean, cursor?: string): Promise<CursorPage<WireChannel>> {
    const page = await this.call(
      'users.conversations',
      { types, exclude_archived: !withArchived, limit: PAGE_SIZE, cursor },
      Channels,
    )
    return { items: page.channels, next: page.response_metadata?.next_cursor }
  }

  async messages(
    method: 'conversations.history' | 'conversations.replies',
    fields: Record<string, string | undefined>,
    options: ReadOptions,
  ): Promise<CursorPage<WireMessage>> {
    const { messages, has_more, response_metadata } = await this.call(
      method,
      { ...fields, limit: PAGE_SIZE },
      Messages,
      options,
    )
    this.sawCappedPage ||= messages.length === DISTRIBUTED_APP_PAGE_SIZE && has_more === true
    this.sawLargerPage ||= messages.length > DISTRIBUTED_APP_PAGE_SIZE + 1
    return { items: messages, next: response_metadata?.next_cursor, hasMore: has_more }
  }

  /** A name is never worth waiting out a rate limit for. */
  async user(id: string): Promise<WireUser> {
    return (await this.call('users.info', { user: id }, UserInfo, { patienceMs: 0 })).user
  }

  private call<T>(
    method: Method,
    body: Record<string, unknown>,
    shape: ZodType<T>,
    options: ReadOptions = {},
  ): Promise<T> {
    return this.client.readUncached(requestFor(method, body), shape, { bucket: method, ...options })
  }
}
