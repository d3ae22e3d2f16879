import type { Limits, StartLine } from '../audit/log-format.js'
import type { GatewaySettings } from '../gateway/settings.js'
import type { Access } from '../server/access.js'
import type { PullRequest } from '../sources/source.js'

export interface ProxySettings {
  /** Every token that was given, by source. That of a source that is off is only redacted. */
  tokens: Record<string, string>
  sources: string[]
  /** The built-in tools to offer, where their source is on. */
  tools: string[]
  scopes: Record<string, string[]>
  slackDays: number
  limits: Limits
  logPath: string
  pullRequest?: PullRequest
}

/** The content of the token file that main writes. */
export interface Launch {
  settings: ProxySettings
  access: Access
  gateway?: GatewaySettings
}

export interface Notice {
  /** `fatal` fails main. `error` is an annotation, after which main goes on. */
  level: 'warning' | 'error' | 'fatal'
  message: string
}

/** The one message that the proxy sends to main. */
export type StartReport = { url: string; start: StartLine; notices: Notice[] } | { failure: string }
