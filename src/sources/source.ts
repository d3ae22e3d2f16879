import type { ServiceClient } from '../egress/client.js'
import type { Service } from '../egress/service.js'
import type { Answer } from '../server/tool.js'
import type { Clean } from '../text/clean.js'
import type { BuiltInTool } from './built-in-tool.js'

/** Its text is untrusted. It only supplies references. */
export interface PullRequest {
  number: number
  url: string
  title: string
  body: string
  branch: string
  /** Absent when the event does not say. Nothing is then marked `after PR opened`. */
  createdAt?: string
}

export interface SourceContext {
  client: ServiceClient
  /** The entries of the scope input, as `parseEntry` gave them. Empty means the default scope. */
  scope: string[]
  /** How far back a source that loads recent messages reaches. */
  days: number
  pullRequest?: PullRequest
  /** The names of the tools that are on. A search reads a link whole only if the tool for that is. */
  tools: string[]
  /** For text that is searched or excerpted, which must be clean before it is cut. */
  clean: Clean
}

/** Something that a text points to, which may not exist. */
export interface Reference {
  /** A ticket comes first in `pr_context`, and what it points to is followed. */
  kind: 'ticket' | 'document' | 'thread'
  /** The call that reads it whole. Its value is the same for equal targets, and holds none of the text's own words. */
  call: { tool: string; argument: string; value: string }
  /** Throws a `missing` fault for what is out of scope, too. */
  read(): Promise<Answer>
}

/** A source at work in one proxy. */
export interface Reader {
  /** Throws a `rejected` fault when the service refuses the token. */
  checkToken(): Promise<unknown>
  /** What the user should mend, such as a scope entry that matches nothing. */
  checkSetup(): Promise<string[]>
  referencesIn(text: string): Reference[] | Promise<Reference[]>
  /** Tickets that the service itself links to a pull request, by how it links them. */
  linkedTo?(pullRequest: PullRequest): Record<string, Promise<Reference[]>>
  /** Threads that name a pull request or one of its tickets. */
  mentionsOf?(pullRequest: PullRequest, tickets: string[]): Promise<{ references: Reference[]; gaps: string[] }>
}

export interface Source<R extends Reader = Reader> {
  service: Service
  scope: {
    input: string
    /** What an entry looks like, for the error. */
    expected: string
    parseEntry(entry: string): string | undefined
  }
  tools: BuiltInTool<R>[]
  open(context: SourceContext): R
}
