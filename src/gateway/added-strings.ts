// What `outgoing` adds to a call, such as a signed token, is not for the model, however the server repeats it.
import { type Arguments, refusal } from '../server/tool.js'
import { type Clean, REDACTED, redactValues } from '../text/clean.js'
import { removeInvisible } from '../text/invisible.js'
import { MIN_SECRET_LENGTH } from './secrets.js'

/** A shorter string, such as `eu`, is redacted only where it is a whole word. */
const MIN_SUBSTRING_LENGTH = 6

/** A shorter key is taken for the name of a parameter. */
const MIN_KEY_LENGTH = 20

const REMEMBERED_STRINGS = 32

/** Each costs a pass over the answer. */
const MAX_ADDED_STRINGS = 1000

function stringsIn(value: unknown, minKeyLength: number): string[] {
  if (typeof value === 'string') return [value]
  if (value === null || typeof value !== 'object') return []
  const keys = Array.isArray(value) ? [] : Object.keys(value).filter((key) => key.length >= minKeyLength)
  return [...keys, ...Object.values(value).flatMap((field) => stringsIn(field, minKeyLength))]
}

function redactWords(words: string[]): Clean {
  if (words.length === 0) return (text) => text
  const escaped = words.sort((a, b) => b.length - a.length).map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'))
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${escaped.join('|')})(?![\\p{L}\\p{N}])`, 'gu')
  return (text) => text.replace(pattern, REDACTED)
}

/** One for each server, which may also repeat an earlier call's token in a later answer. */
export class AddedStrings {
  private earlier: string[] = []

  constructor(
    private readonly secrets: string[],
    private readonly clean: Clean,
  ) {}

  /** Notes a send, and gives the strings that are in `sent` but not in `gated`. */
  note(gated: Arguments, sent: Arguments): string[] {
    const given = new Set(stringsIn(gated, 0))
    const whole = [...new Set(stringsIn(sent, MIN_KEY_LENGTH))].filter((text) => text.trim() && !given.has(text))
    if (whole.length > MAX_ADDED_STRINGS) {
      throw refusal(`the call was not sent: \`outgoing\` added over ${MAX_ADDED_STRINGS} strings, too many to redact.`)
    }
    // Of `Bearer <token>`, a server may quote the token alone.
    const words = whole
      .flatMap((text) => text.split(/\s+/).slice(-1))
      .filter((word) => word.length >= MIN_SECRET_LENGTH)
    const added = onlyAdded([...new Set([...whole, ...words])], gated)
    const long = added.filter((text) => text.length >= MIN_SECRET_LENGTH)
    this.earlier = [...new Set([...long, ...this.earlier])].slice(0, REMEMBERED_STRINGS)
    return added
  }

  /** Redacts one call's answer. Known secrets go in the same pass, so that neither can break up the other. */
  redact(text: string, gated: Arguments, added: string[]): string {
    const isShort = (each: string): boolean => each.length < MIN_SUBSTRING_LENGTH
    const hidden = [...added, ...onlyAdded(this.earlier, gated)]
    if (hidden.length === 0) return text
    const redactLong = redactValues([...hidden.filter((each) => !isShort(each)), ...this.secrets])
    return redactWords(hidden.filter(isShort))(this.clean(redactLong(removeInvisible(text))))
  }
}

/** What the model wrote itself stays, also when `outgoing` has only moved or trimmed it. */
function onlyAdded(strings: string[], gated: Arguments): string[] {
  const own = stringsIn(gated, Infinity).join('\0')
  return strings.filter((text) => !own.includes(text))
}
