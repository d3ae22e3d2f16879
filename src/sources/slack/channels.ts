// Which channels this job may read. Every read of a message starts from this list.
import { type Collected, followCursor, uniqueBy } from '../../egress/cursor.js'
import { isFault } from '../../egress/service.js'
import type { SlackApi, WireChannel } from './api.js'

const MAX_LIST_PAGES = 10

export interface Channel {
  id: string
  name: string
  /** Slack Connect: people of other companies write here. */
  isShared: boolean
}

export interface ChannelList {
  channels: Channel[]
  /** Scope entries that name no channel which the bot has joined. */
  unmatched: string[]
  cutShort?: string
}

export function isNamed({ id, name }: Pick<WireChannel, 'id' | 'name'>, entry: string): boolean {
  return [id, name].some((label) => label?.toLowerCase() === entry.toLowerCase())
}

function isShared(channel: WireChannel): boolean {
  return Boolean(
    channel.is_ext_shared || channel.is_pending_ext_shared || (channel.is_shared && !channel.is_org_shared),
  )
}

/** By the flags that Slack returned, never by what was asked for. */
function isAdmitted(channel: WireChannel, scope: string[]): boolean {
  if (channel.is_im || channel.is_mpim) return false
  return scope.length > 0 ? scope.some((entry) => isNamed(channel, entry)) : !channel.is_private && !isShared(channel)
}

export async function listChannels(api: SlackApi, scope: string[]): Promise<ChannelList> {
  const isScoped = scope.length > 0
  const list = async (types: string): Promise<Collected<WireChannel>> =>
    followCursor(
      await api.joinedChannels(types, isScoped),
      (cursor) => api.joinedChannels(types, isScoped, cursor),
      MAX_LIST_PAGES,
    )
  // Private channels need `groups:read`, which a token for public ones does not have.
  const { items, cutShort } = await list(isScoped ? 'public_channel,private_channel' : 'public_channel').catch(
    (error: unknown) => {
      if (isScoped && isFault(error, 'denied')) return list('public_channel')
      throw error
    },
  )
  const channels = uniqueBy(items, ({ id }) => id)
    .filter((channel) => isAdmitted(channel, scope))
    .map((channel) => ({ id: channel.id, name: channel.name ?? channel.id, isShared: isShared(channel) }))
  return {
    channels,
    unmatched: scope.filter((entry) => !channels.some((channel) => isNamed(channel, entry))),
    cutShort,
  }
}
