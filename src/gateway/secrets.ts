// Which parts of the gateway's settings are masked and redacted.
import { unescape } from 'node:querystring'
import type { GatewaySettings, ServerSettings } from './settings.js'

/** A shorter value, such as `production`, would be redacted from text that only happens to hold it. */
export const MIN_SECRET_LENGTH = 12

const SECRET_NAME = /keys?\b|token|secret|passw|credential|auth(?:orization)?\b/i
/** Unlike a word of a path, such as `streamable-http`. */
const GENERATED = /\d|[a-z][A-Z]/

/** Some hosted servers take their key as a part of the address. */
function secretsInUrl(text: string): string[] {
  const url = URL.parse(text)
  if (!url?.host) return []
  const inPath = url.protocol.startsWith('http') ? url.pathname.split('/').filter((part) => GENERATED.test(part)) : []
  return [...[url.password, ...inPath].flatMap((part) => [part, unescape(part)]), ...url.searchParams.values()]
}

/** Most arguments are harmless, and may stand in results, so only a value under a telling name counts. */
function namedSecrets(name: string, value: unknown): string[] {
  if (typeof value === 'string') return SECRET_NAME.test(name) ? [value] : secretsInUrl(value)
  return Object.entries(value ?? {}).flatMap(([key, inner]) => namedSecrets(`${name} ${key}`, inner))
}

/** As in `--key=value`, `--key value`, `-e KEY=value` and `--header 'Authorization: value'`. */
function secretsInCommand(args: string[]): string[] {
  return args.flatMap((argument, at) => {
    const [, names = '', value] = /^((?:[\w-]+[=:](?!\/\/)){1,2})(.*)/s.exec(argument) ?? []
    const flag = /^-[\w-]+$/.exec(args[at - 1] ?? '')?.[0] ?? ''
    return [...namedSecrets(names, value), ...namedSecrets(flag, argument)]
  })
}

function secretsOf({ endpoint, fixedArguments }: ServerSettings): string[] {
  const fixed = fixedArguments.flatMap(([, values]) => namedSecrets('', values))
  return 'command' in endpoint
    ? [...fixed, ...Object.values(endpoint.env), ...secretsInCommand(endpoint.args)]
    : [...fixed, ...Object.values(endpoint.headers), ...secretsInUrl(endpoint.url)]
}

/** A server may quote a credential without its `Bearer`, or one line of a key. */
export function gatewaySecrets(given: Pick<GatewaySettings, 'servers' | 'extensionSecrets'>): string[] {
  const values = [...given.servers.flatMap(secretsOf), ...Object.values(given.extensionSecrets)]
  const parts = values.flatMap((value) => [
    value,
    value.replace(/^\s*[a-z]+ +(?=\S+$)/i, ''),
    ...value.split(/[\r\n]+/),
  ])
  return [...new Set(parts.map((part) => part.trim()))].filter((part) => part.length >= MIN_SECRET_LENGTH)
}
