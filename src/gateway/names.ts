import { SOURCE_NAMES } from '../sources/index.js'

/** With `__` in a name, or `_` at its end, `<server>__<tool>` could be split in two ways. */
const SERVER_NAME = /^(?=.{1,32}$)[a-z][a-z0-9]*(?:_[a-z0-9]+)*$/

export function normalize(name: string): string {
  return name.trim().toLowerCase().replaceAll('-', '_')
}

export function fullName(server: string, tool: string): string {
  return `${server}__${tool}`
}

/** Why `name` cannot be a fronted server's, as the end of a sentence. */
export function serverNameFault(name: string): string | undefined {
  if (SOURCE_NAMES.includes(name)) return 'is reserved for a built-in source, which takes no check'
  if (SERVER_NAME.test(name)) return undefined
  return 'is not a server name: at most 32 lower-case letters and digits, starting with a letter, with single `_` between them'
}

export function isLoopback({ hostname }: URL): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname)
}
