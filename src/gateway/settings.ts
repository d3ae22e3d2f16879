import type { Arguments, Caller } from './extension-api.js'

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
