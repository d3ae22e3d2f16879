import type { Arguments, Caller } from './extension-api.js'

/** A shorter value, such as `production`, would be redacted from text that only happens to hold it. */
export const MIN_SECRET_LENGTH = 12

export const MAX_REPLY_BYTES = 8 * 1024 * 1024

export interface HttpEndpoint {
  url: string
  headers: Record<string, string>
}

export interface StdioEndpoint {
  command: string
  args: string[]
  env: Record<string, string>
}

export interface ServerSettings {
  name: string
  endpoint: HttpEndpoint | StdioEndpoint
  tools: string[]
  /** Set over the model's values, by normalized tool name. */
  fixedArguments: [tool: string, values: Arguments][]
  startTimeoutMs: number
  maxCalls?: number
  pin?: string
  /** Why it must not be started. */
  refused?: string
}

export interface ExtensionSettings {
  /** As the input spells it. */
  label: string
  path: string
  /** Why it must not be imported. */
  refused?: string
}

export interface GatewaySettings {
  servers: ServerSettings[]
  extensions: ExtensionSettings[]
  extensionSecrets: Record<string, string>
  caller: Omit<Caller, 'sourcesRead'>
  /** The bundle that runs one extension. */
  hostScript: string
  /** The working directory of every child, and the PATH of a stdio server. */
  children: { cwd: string; path: string }
}

function valuesOf(endpoint: ServerSettings['endpoint']): string[] {
  if ('command' in endpoint) return Object.values(endpoint.env)
  return [...Object.values(endpoint.headers), ...new URL(endpoint.url).searchParams.values()]
}

/** What to mask and redact. A server may quote a credential without its `Bearer`, or one line of a key. */
export function gatewaySecrets(given: Pick<GatewaySettings, 'servers' | 'extensionSecrets'>): string[] {
  const values = [
    ...given.servers.flatMap(({ endpoint }) => valuesOf(endpoint)),
    ...Object.values(given.extensionSecrets),
  ]
  const parts = values.flatMap((value) => [value, value.replace(/^[a-z]+ +(?=\S+$)/i, ''), ...value.split(/[\r\n]+/)])
  return [...new Set(parts.map((part) => part.trim()))].filter((part) => part.length >= MIN_SECRET_LENGTH)
}
