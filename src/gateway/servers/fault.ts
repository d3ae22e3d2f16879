import type { JSONRPCMessage, RequestId } from '@modelcontextprotocol/sdk/types.js'

/** `message` is the proxy's own words, fit for the log, and follows the server's name. `detail` is the server's text. */
export class ServerFault extends Error {
  constructor(
    message: string,
    readonly detail = '',
  ) {
    super(message)
  }
}

/** The server turned the request away for its session, so nothing ran. */
export class SessionExpired extends ServerFault {}

/** A transport fails one request by answering it with such a code. Only the code is believed, never a message. */
export const LOST_REPLIES = {
  tooLarge: { code: -31001, message: 'sent a reply over the limit of 8 MiB' },
  cutShort: { code: -31002, message: 'closed the connection before it answered, so the call may have run' },
}

export function lostReply(id: RequestId, why: keyof typeof LOST_REPLIES): JSONRPCMessage {
  return { jsonrpc: '2.0', id, error: LOST_REPLIES[why] }
}
