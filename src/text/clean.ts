import { removeInvisible } from './invisible.js'
import { SECRET_PATTERNS } from './secret-patterns.js'

export const REDACTED = '[redacted]'

export type Clean = (text: string) => string

/** The ways in which a reply or a pasted command may spell a secret. */
function spellings(secret: string): string[] {
  const visible = removeInvisible(secret)
  return [
    visible,
    visible.replaceAll('_', '\\_'),
    encodeURIComponent(visible),
    JSON.stringify(visible).slice(1, -1),
    Buffer.from(secret).toString('base64').replace(/=+$/, ''),
  ]
}

/** Replaces exactly these values, longest first so that no part of a longer one is left. */
export function redactValues(secrets: string[]): Clean {
  const known = [...new Set(secrets.flatMap(spellings))].filter(Boolean).sort((a, b) => b.length - a.length)
  return (text) => known.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text)
}

/** Invisible characters go first, since they could otherwise split a secret. */
export function createCleaner(secrets: string[]): Clean {
  const redactKnown = redactValues(secrets)
  return (text) =>
    SECRET_PATTERNS.reduce(
      (rest, pattern) => rest.replace(pattern, `$1${REDACTED}`),
      redactKnown(removeInvisible(text)),
    )
}

export function countRedactions(text: string): number {
  return text.split(REDACTED).length - 1
}

/** Applies `change` to every string of a JSON value, keys included. */
export function mapStrings(value: unknown, change: Clean): unknown {
  if (typeof value === 'string') return change(value)
  if (Array.isArray(value)) return value.map((element) => mapStrings(element, change))
  if (value === null || typeof value !== 'object') return value
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [change(key), mapStrings(field, change)]))
}
