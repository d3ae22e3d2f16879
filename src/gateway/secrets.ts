// Which parts of the gateway's settings are masked and redacted.
import { unescape } from 'node:querystring'
import type { GatewaySettings, ServerSettings } from './settings.js'

/** A shorter value, such as `production`, would be redacted from text that only happens to hold it. */
export const MIN_SECRET_LENGTH = 12

const SECRET_NAME = /token|secret|passw|credential|auth(?:orization)?\b/i
/** As often a project's key as an API's. */
const KEY_NAME = /keys?\b/i
const WORD = /^(?:[A-Za-z][a-z]{0,15})?\d{0,4}$/
/** Each `name=value` or `"name": "value"`, at any depth: the value to the end of the text, and to the next delimiter. */
const NAMED_VALUE = /(?<![\w-])(?=([\w-]+)["']? ?[=:] ?["']?(([^"';,]*).{0,4096}))/gs

/** Unlike a name that a person chose, such as `checkout-api-v2`. */
function looksGenerated(text: string): boolean {
  return !text.split(/[-_.,/ ]/).every((piece) => WORD.test(piece))
}

function isSecret(name: string, value: string): boolean {
  return SECRET_NAME.test(name) || (KEY_NAME.test(name) && looksGenerated(value))
}

/** Some hosted servers take their key as a part of the address. */
function secretsInUrl({ username, password, pathname, searchParams }: URL): string[] {
  const generated = [username, ...pathname.split('/'), ...searchParams.values()].filter(looksGenerated)
  const named = [...searchParams].flatMap(([name, value]) => (isSecret(name, value) ? value : []))
  return [password, ...generated, ...named].flatMap((part) => [part, unescape(part)])
}

/** What a server may quote of a longer value, such as an address, a connection string or JSON. */
function secretsWithin(text: string): string[] {
  const url = URL.parse(/[a-z][a-z+]{1,20}:\/\/\S+/i.exec(text)?.[0] ?? '')
  const named = [...text.matchAll(NAMED_VALUE)].filter(([, name = '', , value = '']) => isSecret(name, value))
  return [...(url ? secretsInUrl(url) : []), ...named.flatMap((match) => match.slice(2))]
}

/** Most arguments are harmless, and may stand in results, so only a value under a telling name counts. */
function secretsInArgument(name: string, value: unknown): string[] {
  if (typeof value === 'string') return [...(isSecret(name, value) ? [value] : []), ...secretsWithin(value)]
  return Object.entries(value ?? {}).flatMap(([key, inner]) => secretsInArgument(`${name} ${key}`, inner))
}

function secretsInCommand(args: string[]): string[] {
  return args.flatMap((argument, at) => {
    const flag = /^[\w-]+$/.exec(args[at - 1] ?? '')?.[0]
    return secretsInArgument(flag && !argument.startsWith('--') ? flag : '', argument)
  })
}

function secretsOf({ endpoint, fixedArguments }: ServerSettings): string[] {
  const whole = Object.values('command' in endpoint ? endpoint.env : endpoint.headers)
  return [
    ...whole,
    ...whole.flatMap(secretsWithin),
    ...('command' in endpoint ? secretsInCommand(endpoint.args) : secretsInUrl(new URL(endpoint.url))),
    ...fixedArguments.flatMap(([, values]) => secretsInArgument('', values)),
  ]
}

/** A server may quote a credential without its `Bearer`, or one line of a key. */
export function gatewaySecrets(given: Pick<GatewaySettings, 'servers' | 'extensionSecrets'>): string[] {
  const values = [...given.servers.flatMap(secretsOf), ...Object.values(given.extensionSecrets)]
  const parts = values.flatMap((value) => [value, value.replace(/^[\w-]+ +(?=\S+$)/, ''), ...value.split(/[\r\n]+/)])
  return [...new Set(parts.map((part) => part.trim()))].filter((part) => part.length >= MIN_SECRET_LENGTH)
}
