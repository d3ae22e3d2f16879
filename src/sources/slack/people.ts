// Names, looked up one person at a time. Without `users:read`, ids stand in for them.
import pLimit from 'p-limit'
import { isFault } from '../../egress/service.js'
import { fold, type Term } from '../../search/terms.js'
import { oneLine } from '../../text/format.js'
import type { SlackApi } from './api.js'
import type { Message } from './archive.js'

const MENTION = /<@([UW][A-Z0-9]{1,20})>/g
const CONCURRENCY = 12
const MOST_NAMESAKES = 5

export interface Person {
  name: string
  isGuest: boolean
  /** Only a lookup can tell: an app's own user looks like a person in its messages. */
  isHuman?: boolean
  team?: string | null
}

/** The ids whose names a message shows. */
export function peopleIn({ user, quotedUser, text }: Message): string[] {
  const mentioned = text.includes('<@') ? [...text.matchAll(MENTION)].map(([, id]) => id) : []
  return [user, quotedUser, ...mentioned].filter((id) => id !== undefined)
}

export class People {
  private readonly known = new Map<string, Person>()
  private readonly lookups = new Map<string, Promise<void>>()
  private readonly answered = new Set<string>()
  private readonly idsByWord = new Map<string, Set<string>>()
  private isDenied = false

  constructor(private readonly api: SlackApi) {}

  get(id: string | undefined): Person | undefined {
    return this.known.get(id ?? '')
  }

  /** Messages often carry their author's name, which costs no request. */
  note(id: string, person: Person, otherNames: string[] = []): void {
    this.known.set(id, { ...person, name: oneLine(person.name) })
    for (const word of fold([person.name, ...otherNames].join(' ')).match(/[\p{L}\p{N}]+/gu) ?? []) {
      this.idsByWord.set(word, (this.idsByWord.get(word) ?? new Set<string>()).add(id))
    }
  }

  /** Those of `ids` that a lookup could still tell us about. */
  unasked(ids: string[]): string[] {
    if (this.isDenied || this.api.scopes?.includes('users:read') === false) return []
    return [...new Set(ids)].filter((id) => !this.answered.has(id))
  }

  /** Never fails, and stops at the first sign of a rate limit or a fault. */
  async lookUp(ids: string[], most: number): Promise<void> {
    let hasFailed = false
    await pLimit(CONCURRENCY).map(this.unasked(ids).slice(0, most), async (id) => {
      if (hasFailed || this.unasked([id]).length === 0) return
      const lookup = this.lookups.get(id) ?? this.ask(id).finally(() => this.lookups.delete(id))
      this.lookups.set(id, lookup)
      await lookup.catch(() => (hasFailed = true))
    })
  }

  withNames(text: string): string {
    return text.replace(MENTION, (_, id: string) => `@${this.known.get(id)?.name ?? id}`)
  }

  /** Lets a name in a query find the messages by that person, and those that mention them. */
  withAliases(term: Term): Term {
    const ids = [...(this.idsByWord.get(term.word) ?? [])].slice(0, MOST_NAMESAKES)
    return ids.length > 0 ? { ...term, aliases: ids.map((id) => fold(`<@${id}>`)) } : term
  }

  private async ask(id: string): Promise<void> {
    try {
      const {
        name,
        real_name,
        profile,
        is_bot,
        is_restricted,
        is_ultra_restricted,
        is_stranger,
        team_id: team,
      } = await this.api.user(id)
      const names = [real_name, profile?.real_name, profile?.display_name, name].flatMap((each) => each || [])
      const isGuest = Boolean(is_restricted || is_ultra_restricted || is_stranger)
      this.note(id, { name: names[0] ?? id, team, isGuest, isHuman: is_bot === false && id !== 'USLACKBOT' }, names)
    } catch (error) {
      this.isDenied ||= isFault(error, 'denied')
      if (!isFault(error, 'missing', 'denied')) throw error
    }
    this.answered.add(id)
  }
}
