// Turns the action's inputs, or the flags of `serve` that share their names, into the proxy's settings.
import { SOURCE_NAMES, SOURCES, TOOL_NAMES } from '../sources/index.js'
import { clip, splitList } from '../text/format.js'
import type { ProxySettings } from './settings.js'

/** Gives an option's trimmed text, or undefined when it was not given. */
export type ReadOption = (name: string) => string | undefined

const NUMBERS = {
  'slack-days': { fallback: 30, min: 1, max: 3650 },
  'max-calls': { fallback: 40, min: 1, max: 100_000 },
  'max-response-bytes': { fallback: 20_480, min: 256, max: 8 * 1024 * 1024 },
  'max-total-bytes': { fallback: 1_048_576, min: 1, max: Number.MAX_SAFE_INTEGER },
}

export const OPTION_NAMES = ['enable', 'tools', ...SOURCES.map(({ scope }) => scope.input), ...Object.keys(NUMBERS)]

export function badOption(name: string, value: string, expected: string): Error {
  return new Error(`\`${name}\` has ${JSON.stringify(clip(value, 200))}, but it takes ${expected}.`)
}

export function readNumber(
  read: ReadOption,
  name: string,
  range: { fallback: number; min: number; max: number },
): number {
  const text = read(name)
  if (!text) return range.fallback
  const amount = /^(?:\d+|\d{1,3}(?:[,_ ]\d{3})+)$/.test(text) ? Number(text.replace(/\D/g, '')) : NaN
  if (amount >= range.min && amount <= range.max) return amount
  const ceiling = range.max < Number.MAX_SAFE_INTEGER ? ` to ${range.max}` : ''
  throw badOption(name, text, `a whole number from ${range.min}${ceiling}`)
}

export function readNames<Name extends string>(read: ReadOption, name: string, known: readonly Name[]): Name[] {
  const given = splitList((read(name) ?? '').toLowerCase().replace(/(?<=\w)[ \t]+(?=\w)/g, ','))
  const unknown = given.filter((entry) => !known.includes(entry as Name) && entry !== 'none')
  if (unknown.length > 0) throw badOption(name, unknown.join(', '), `any of ${known.join(', ')}`)
  return known.filter((entry) => given.includes(entry))
}

/** The error never quotes the token. */
export function readToken(name: string, given: string): string {
  const token = given.trim().replace(/^bearer +/i, '')
  if (/^[!-~]*$/.test(token)) return token
  throw new Error(
    `\`${name}\` holds a space, a line break or another character that no token has. Save the token again.`,
  )
}

function readScopes(read: ReadOption): ProxySettings['scopes'] {
  const scopes = SOURCES.map(({ service, scope }): [string, string[]] => {
    const text = read(scope.input) ?? ''
    // A scope of only commas, as unset variables leave, must not widen to the default.
    const entries = splitList(text).length > 0 || text === '' ? splitList(text) : [text]
    const parsed = entries.map((entry) => {
      const value = scope.parseEntry(entry)
      if (value === undefined) throw badOption(scope.input, entry, scope.expected)
      return value
    })
    return [service.name, [...new Set(parsed)]]
  })
  return Object.fromEntries(scopes)
}

export type Options = Omit<ProxySettings, 'logPath' | 'pullRequest'>

export function readOptions(
  read: ReadOption,
  tokens: Record<string, string>,
  warn: (message: string) => void,
): Options {
  const isAuto = (read('enable') ?? 'auto').toLowerCase() === 'auto'
  const wanted = isAuto ? SOURCE_NAMES : readNames(read, 'enable', SOURCE_NAMES)
  for (const name of isAuto ? [] : wanted.filter((source) => !tokens[source])) {
    warn(`\`enable\` names ${name}, but \`${name}-token\` is empty, so it is off.`)
  }
  const allTools = (read('tools') || 'all').toLowerCase() === 'all'
  const number = (name: keyof typeof NUMBERS): number => readNumber(read, name, NUMBERS[name])
  return {
    tokens,
    sources: wanted.filter((name) => tokens[name]),
    tools: allTools ? TOOL_NAMES : readNames(read, 'tools', TOOL_NAMES),
    scopes: readScopes(read),
    slackDays: number('slack-days'),
    limits: {
      max_calls: number('max-calls'),
      max_response_bytes: number('max-response-bytes'),
      max_total_bytes: number('max-total-bytes'),
    },
  }
}
