import { Agent, request } from 'node:http'
import { text } from 'node:stream/consumers'
import type { Connection } from './access.js'

/** An agent of its own, since Node's global one can be told to send loopback traffic to a corporate proxy. */
const agent = new Agent({ keepAlive: true })

export interface LoopbackReply {
  status: number
  body: string
}

/** Posts JSON to the proxy. Rejects when it is gone or does not answer in time. */
export function postToProxy(
  connection: Connection,
  path: string,
  body: string,
  timeoutMs: number,
): Promise<LoopbackReply> {
  const headers = {
    authorization: `Bearer ${connection.bearer}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  }
  const { port } = new URL(connection.url)
  const options = {
    host: '127.0.0.1',
    port,
    path,
    method: 'POST',
    headers,
    agent,
    signal: AbortSignal.timeout(timeoutMs),
  }
  return new Promise((resolve, reject) => {
    request(options, (response) => {
      text(response).then((body) => resolve({ status: response.statusCode ?? 0, body }), reject)
    })
      .on('error', reject)
      .end(body)
  })
}
