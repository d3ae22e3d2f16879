// The messages that have been read, cleaned and ready to search. They stay in memory.
import { setImmediate as nextTurn } from 'node:timers/promises'
import pLimit from 'p-limit'
import { TextIndex } from '../../search/text-index.js'
import type { Clean } from '../../text/clean.js'
import { join } from '../../text/format.js'
import { type Identity, isTs, type WireMessage } from './api.js'
import type { Channel } from './channels.js'
import { fields, quotedAuthor, renderMessage, text } from './markup.js'
import type { People } from './people.js'

export const MAX_MESSAGES = 200_000
/** Keeps memory bounded when messages are very long. */
const MAX_CHARACTERS = 64 * 1024 * 1024
/** Rendering yields after this many messages, so that loading never stalls a call. */
const SLICE = 200

const NOISE =
  /^(?:(?:channel|group)_\w+|ekm_access_denied|bot_add|bot_remove|(?:un)?pinned_item|reminder_add|tombstone)$/

export interface Message {
  channel: Channel
  ts: string
  /** Set on a reply. */
  parentTs: string | undefined
  /** False for a reply that shows only in its thread. */
  isInChannel: boolean
  user: string | undefined
  botName: string | undefined
  text: string
  replyCount: number
  /** In seconds: when it was last edited, and when it or its thread was last added to. */
  editedAt: number
  activeAt: number
  /** The author's workspace, if the message says. */
  team: string | undefined
  /** The author of a message that this one quotes. */
  quotedUser: string | undefined
}

export class Archive {
  readonly index = new TextIndex<Message>()
  /** The messages that have replies. */
  readonly parents: Message[] = []
  private readonly byChannel = new Map<string, Map<string, Message>>()
  private readonly names: Map<string, string>
  private readonly oneAtATime = pLimit(1)
  private size = 0
  private characters = 0

  constructor(
    readonly identity: Identity,
    readonly channels: Channel[],
    private readonly people: People,
    private readonly clean: Clean,
  ) {
    this.names = new Map(channels.map(({ id, name }) => [id, name]))
    for (const { id } of channels) this.byChannel.set(id, new Map())
  }

  get isEmpty(): boolean {
    return this.size === 0
  }

  get isFull(): boolean {
    return this.size >= MAX_MESSAGES || this.characters >= MAX_CHARACTERS
  }

  get(channel: Channel, ts: string): Message | undefined {
    return this.byChannel.get(channel.id)?.get(ts)
  }

  messagesOf(channel: Channel): Message[] {
    return [...(this.byChannel.get(channel.id)?.values() ?? [])]
  }

  /** Gives the messages that are not noise, and keeps them while there is room. */
  add(channel: Channel, wire: WireMessage[]): Promise<{ messages: Message[]; keptAll: boolean }> {
    return this.oneAtATime(async () => {
      const messages: Message[] = []
      let keptAll = true
      for (const [at, each] of wire.entries()) {
        if (at % SLICE === SLICE - 1) await nextTurn()
        const known = this.get(channel, each.ts)
        const message = known ?? this.read(channel, each)
        if (message) messages.push(message)
        if (message && !known && !this.keep(message)) keptAll = false
      }
      return { messages, keptAll }
    })
  }

  private keep(message: Message): boolean {
    if (this.isFull) return false
    this.size++
    this.characters += message.text.length
    this.byChannel.get(message.channel.id)?.set(message.ts, message)
    if (message.replyCount > 0) this.parents.push(message)
    this.index.add(message, join([message.botName, message.user && `<@${message.user}>`, message.text], ' '))
    return true
  }

  private read(channel: Channel, wire: WireMessage): Message | undefined {
    const replyCount = Number(wire.reply_count) || 0
    const isNoise = NOISE.test(text(wire.subtype))
    const rendered = isNoise ? '' : this.clean(renderMessage(wire, (id) => this.names.get(id))).trim()
    // A deleted message's replies outlive it.
    if (!rendered && replyCount === 0) return undefined

    const user = /^[A-Z0-9]{1,21}$/.test(text(wire.user)) ? text(wire.user) : undefined
    const profile = fields(wire.user_profile)
    const name = text(profile.real_name) || text(profile.display_name)
    if (user && name && !this.people.get(user))
      this.people.note(user, { name, isGuest: profile.is_restricted === true })
    const botName =
      text(wire.username) || text(fields(wire.bot_profile).name) || (user ? '' : text(wire.bot_id) || 'unknown')
    const parentTs = isTs(wire.thread_ts) && wire.thread_ts !== wire.ts ? wire.thread_ts : undefined
    const time = Number(wire.ts)
    return {
      channel,
      ts: wire.ts,
      parentTs,
      isInChannel: parentTs === undefined || wire.subtype === 'thread_broadcast',
      user,
      botName: botName ? this.clean(botName) : undefined,
      text: rendered || '(deleted)',
      replyCount,
      editedAt: Math.max(time, Number(fields(wire.edited).ts) || 0),
      activeAt: Math.max(time, Number(wire.latest_reply) || 0),
      team: text(wire.user_team ?? profile.team ?? wire.team ?? fields(wire.bot_profile).team_id) || undefined,
      quotedUser: quotedAuthor(wire),
    }
  }
}
