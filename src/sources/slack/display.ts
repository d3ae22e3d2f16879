// How messages appear in a result, and in the log.
import type { Item, Mark } from '../../audit/log-format.js'
import { within } from '../../server/within.js'
import { count } from '../../text/format.js'
import { entry, type Entry } from '../layout.js'
import { marksOf } from '../marks.js'
import type { Message } from './archive.js'
import { permalink } from './links.js'
import { peopleIn } from './people.js'
import { SLACK } from './service.js'
import type { Workspace } from './workspace.js'

const NAMES_PER_CALL = 40
const NAMES_WAIT_MS = 2000

/** Gives a gap when someone could not be looked up, since only a lookup tells a guest from a colleague. */
export async function lookUpNames({ people }: Workspace, messages: Message[]): Promise<string[]> {
  const ids = people.unasked(messages.flatMap(peopleIn))
  if (ids.length > 0) await within(NAMES_WAIT_MS, people.lookUp(ids, NAMES_PER_CALL))
  const unknown = people.unasked(ids).filter((id) => !people.get(id)).length
  return unknown > 0
    ? [
        `${count(unknown, 'user')} could not be looked up in time: they show by id, and a guest among them is not marked.`,
      ]
    : []
}

function isExternal({ people, archive }: Workspace, { channel, user, team, quotedUser }: Message): boolean {
  const { team_id: own, enterprise_id: grid } = archive.identity
  // On Enterprise Grid a company has many workspaces, and only Slack Connect lets another company in.
  const isOther = (id?: string | null): boolean =>
    Boolean(id) && id !== own && id !== grid && (channel.isShared || !grid)
  const [author, quoted] = [people.get(user), people.get(quotedUser)]
  const authorsTeam = team ?? author?.team
  const isUnknownInShared = channel.isShared && !authorsTeam
  return isUnknownInShared || [authorsTeam, quoted?.team].some(isOther) || Boolean(author?.isGuest || quoted?.isGuest)
}

export function marksOfMessage(workspace: Workspace, message: Message): Mark[] {
  return marksOf(workspace.context.pullRequest, message.editedAt * 1000, isExternal(workspace, message))
}

export function itemOf(workspace: Workspace, message: Message): Item & { link: string } {
  const { channel, ts, parentTs } = message
  const link = permalink(workspace.archive.identity.url, { channel: channel.id, ts, parentTs })
  return { source: SLACK.name, id: `#${channel.name}/${ts}`, link, marks: marksOfMessage(workspace, message) }
}

export function threadNote({ parentTs, replyCount }: Message): string | false {
  return parentTs ? 'reply' : replyCount > 0 && `${replyCount} ${replyCount === 1 ? 'reply' : 'replies'}`
}

function authorOf({ people }: Workspace, { user, botName }: Message): string {
  const person = people.get(user)
  if (!botName) return person?.name ?? user ?? 'unknown'
  // Anyone with a webhook can give a bot a colleague's name.
  return person?.isHuman ? `${person.name} via ${botName}` : `${botName} (bot)`
}

/** `shorten` gets the text with its names in place. */
export function showMessage(
  workspace: Workspace,
  message: Message,
  notes: Entry['notes'],
  shorten = (text: string) => text,
): string {
  const author = authorOf(workspace, message)
  const text = shorten(workspace.people.withNames(message.text))
  return entry({ author, time: Number(message.ts) * 1000, marks: marksOfMessage(workspace, message), notes, text })
}
