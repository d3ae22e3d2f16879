import { createHash, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { type Access, PATHS, type Signed } from './access.js'
import type { CallPath } from './call-path.js'
import { createMcpServer } from './mcp.js'
import { signatureOf } from './signature.js'

const LOOPBACK = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i

interface Endpoint {
  secret: string
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>
}

function send(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json', ...(status === 405 && { allow: 'POST' }) })
  response.end(JSON.stringify(body))
}

function refuse(response: ServerResponse, status: number, message: string): void {
  send(response, status, { jsonrpc: '2.0', id: null, error: { code: -32000, message } })
}

function presents(request: IncomingMessage, secret: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest()
  return timingSafeEqual(digest(/^bearer +(.*)$/i.exec(request.headers.authorization ?? '')?.[1] ?? ''), digest(secret))
}

/** A web page on the runner could otherwise reach the port, by DNS rebinding or by a plain request. */
function isFromLoopback({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return LOOPBACK.test(host) && (origin === undefined || LOOPBACK.test(origin.replace(/^http:\/\//, '')))
}

/** Serves MCP on 127.0.0.1 and gives the endpoint's address. `onStopped` runs once post has the record. */
export async function serveHttp(calls: CallPath, access: Access, onStopped: () => void): Promise<string> {
  let finished = false
  const signed = <T>({ url }: IncomingMessage, value: T): Signed<T> => ({
    value,
    signature: signatureOf([url, value], access.signingKey),
  })

  const mcp: Endpoint['handle'] = async (request, response) => {
    if (finished) return refuse(response, 403, 'Access has ended: `context-proxy finish` ran.')
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true })
    await createMcpServer(calls).connect(transport)
    await transport.handleRequest(request, response)
  }
  // The agent's bearer is enough: this only takes access away, and gives back nothing but counts.
  const finish: Endpoint['handle'] = async (request, response) => {
    finished = true
    send(response, 200, signed(request, (await calls.end()).end))
  }
  const stop: Endpoint['handle'] = async (request, response) => {
    response.on('close', onStopped)
    send(response, 200, signed(request, await calls.end()))
  }
  const endpoints = new Map<string, Endpoint>([
    [PATHS.mcp, { secret: access.bearer, handle: mcp }],
    [PATHS.finish, { secret: access.bearer, handle: finish }],
    [PATHS.stop, { secret: access.adminSecret, handle: stop }],
  ])

  // Idle connections stay open, so that a client never writes to one that is being closed.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    const endpoint = endpoints.get(request.url?.split('?', 1)[0] ?? '')
    if (!isFromLoopback(request)) return refuse(response, 403, 'Only loopback hosts and origins are served.')
    if (!endpoint) return refuse(response, 404, 'Not found.')
    // Never 401, which makes agents start an OAuth flow.
    if (!presents(request, endpoint.secret)) return refuse(response, 403, "Send the action's `bearer` output.")
    if (request.method !== 'POST') return refuse(response, 405, 'Only POST is served.')
    endpoint.handle(request, response).catch(() => response.destroy())
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATHS.mcp}`
}
