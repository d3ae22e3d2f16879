// The types of an extension: a module that checks the calls to fronted servers. See docs/gateway.md.

/** The arguments of a tool call: a JSON object. */
export type Arguments = Record<string, unknown>

/** Who is calling. It comes from the runner and the proxy, never from the agent. */
export interface Caller {
  /** `owner/name`. */
  repository: string
  actor: string
  /** The name of the event, such as `pull_request` or `push`. */
  event: string
  workflow: string
  ref: string
  sha: string
  runId: string
  /** The number of the pull request, when there is one. */
  pullRequest?: number
  /** Those of `linear`, `notion` and `slack` whose text has reached the agent so far. */
  sourcesRead: string[]
}

/**
 * Gives the arguments to send, from those that passed every gate. It runs anew for each send.
 * Strings that it adds are redacted from the server's answer.
 */
export type Outgoing = (gated: Arguments) => Arguments | Promise<Arguments>

/** `{}` lets the call through. Anything that is not of this type refuses it. */
export interface Verdict {
  /** Refuses the call. The model reads this text, and the log keeps it. */
  refusal?: string
  outgoing?: Outgoing
}

export interface GatewayCheck {
  /** A name from the `servers` input. A server has one check at most. */
  server: string
  /**
   * @param tool The full name in lower case, with `_` for `-`: `shop__list_orders`.
   * @param args A deep copy of the model's arguments. Changing it changes nothing.
   */
  check(tool: string, args: Arguments, caller: Caller): Verdict | Promise<Verdict>
}

export interface ExtensionContext {
  /** It works only until `register` has settled. */
  registerGatewayCheck: (check: GatewayCheck) => void
  /** The `extension-secrets` input. A name with an empty value is left out. */
  secrets: Readonly<Record<string, string | undefined>>
}

export type Register = (context: ExtensionContext) => void | Promise<void>

/** What an extension exports. */
export interface Extension {
  /** The servers that must never be called without this extension's checks. */
  GATEWAY_SERVERS?: readonly string[]
  register: Register
}
