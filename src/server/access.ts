import type { Run } from '../audit/read-log.js'

export const PATHS = { mcp: '/mcp', finish: '/finish', stop: '/stop' }

/** Random values, new for each use of the action. */
export interface Access {
  /** The agent's. It opens the tools and nothing else. */
  bearer: string
  /** Post's. It stops the proxy and takes the record. */
  adminSecret: string
  /** Comes back with the record, so that a process that took over a dead proxy's port cannot pass for it. */
  proof: string
  /** The same for `finish`. The agent can ask for its reply too, so that is signed afresh rather than given a proof. */
  signingKey: string
}

export interface FinishReply {
  end: Run['end']
  /** Of the request's path, which holds a nonce, and of `end`. */
  signature: string
}

export interface StopReply {
  proof: string
  record: Run
}

/** What the relay and `finish` need to reach the proxy. */
export interface Connection {
  url: string
  bearer: string
}

export interface ConnectionFile extends Connection {
  publicKey: string
}
