export const PATHS = { mcp: '/mcp', finish: '/finish', stop: '/stop' }

/** Random values, new for each use of the action. */
export interface Access {
  /** The agent's. It opens the tools and nothing else. */
  bearer: string
  /** Post's. It stops the proxy and takes the record. */
  adminSecret: string
  /** Signs the replies to post and `finish`, so that a process on a dead proxy's port cannot pass for it. */
  signingKey: string
}

export interface Connection {
  url: string
  bearer: string
}

/** What the relay and `finish` find on disk. Post has the same, with the admin secret as its bearer. */
export interface KeyedConnection extends Connection {
  publicKey: string
}

export interface Signed<T> {
  value: T
  /** Of the request's path, which holds a nonce, and of `value`. */
  signature: string
}
