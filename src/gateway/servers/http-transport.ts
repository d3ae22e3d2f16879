// The only code that sends to a fronted server over the network, and the only code that attaches its headers.
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import type { FetchLike, Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import type { RequestId } from '@modelcontextprotocol/sdk/types.js'
import { Agent, type Dispatcher, EnvHttpProxyAgent } from 'undici'
import { isLoopback } from '../names.js'
import { type HttpEndpoint, MAX_REPLY_BYTES } from '../settings.js'
import { LOST_REPLIES, lostReply, ServerFault, SessionExpired } from './fault.js'

const TOO_LARGE = 'UND_ERR_RES_EXCEEDED_MAX_SIZE'
const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT']

/** The protocol says 404. Servers that follow the SDK's examples say 400, in these words. */
const UNKNOWN_SESSION = /Bad Request: (?:No valid session ID|Server not initialized)/i

interface Sent {
  id?: RequestId
  method?: string
  params?: { requestId?: RequestId }
}

function codeOf(error: unknown): string {
  return String((error as NodeJS.ErrnoException).code ?? 'no code')
}

function asFault(error: unknown): ServerFault {
  if (error instanceof ServerFault) return error
  const code = codeOf(error)
  if (code === TOO_LARGE) return new ServerFault(LOST_REPLIES.tooLarge.message)
  if (NEVER_CONNECTED.includes(code)) return new ServerFault(`could not be reached (${code})`)
  return new ServerFault(`failed on the connection (${code}), so a call may have run`)
}

function statusFault(status: number, body: string, hadSession: boolean): ServerFault {
  if (status < 400) return new ServerFault('sent a redirect, which is never followed. Set `url` to the final address')
  if (hadSession && (status === 404 || (status === 400 && UNKNOWN_SESSION.test(body)))) {
    return new SessionExpired(`does not keep its session (HTTP ${status})`)
  }
  const advice = status === 401 || status === 403 ? '. Check its `headers`' : ''
  return new ServerFault(`answered HTTP ${status}${advice}`, body)
}

/**
 * The SDK would wait for ever on a stream that ends without its answer, so an error event is put at the end.
 * It is ignored when the answer came, and left out when the server closed a stream that it can resume.
 */
async function* endingInError(body: AsyncIterable<Buffer>, id?: RequestId): AsyncGenerator<Buffer> {
  let why: keyof typeof LOST_REPLIES | undefined = 'cutShort'
  try {
    for await (const chunk of body) {
      if (why && /^id:/m.test(chunk.toString('latin1'))) why = undefined
      yield chunk
    }
  } catch (error) {
    why = codeOf(error) === TOO_LARGE ? 'tooLarge' : 'cutShort'
  }
  if (why && id !== undefined) yield Buffer.from(`\n\ndata: ${JSON.stringify(lostReply(id, why))}\n\n`)
}

async function toResponse(reply: Dispatcher.ResponseData, hadSession: boolean, id?: RequestId): Promise<Response> {
  const { statusCode: status, body } = reply
  if (status >= 300) throw statusFault(status, await body.text(), hadSession)
  const headers = new Headers()
  for (const name of ['content-type', 'mcp-session-id']) {
    if (reply.headers[name]) headers.set(name, String(reply.headers[name]))
  }
  if (/^text\/event-stream/i.test(headers.get('content-type') ?? '')) {
    return new Response(endingInError(body, id), { headers })
  }
  const text = await body.text()
  if (!text && id !== undefined) throw new ServerFault(`answered HTTP ${status} with no result`)
  return new Response(text || null, { status, headers })
}

/** It ignores the address that the SDK asks for, so that the headers can reach no other. */
function fetchOnly(url: URL, ownHeaders: HttpEndpoint['headers'], dispatcher: Dispatcher): FetchLike {
  const open = new Map<RequestId | undefined, AbortController>()
  return async (_, { method = 'GET', headers, body, signal } = {}) => {
    const given = Object.fromEntries(new Headers(headers))
    // Nothing listens for what a server says unasked. A GET is sent only to resume a reply.
    if (method === 'GET' && !given['last-event-id']) return new Response(null, { status: 405 })

    const sent = typeof body === 'string' ? (JSON.parse(body) as Sent) : {}
    const id = sent.method === undefined ? undefined : sent.id
    // A server without sessions learns of a cancellation only from the closed connection.
    if (sent.method === 'notifications/cancelled') open.get(sent.params?.requestId)?.abort()
    const stop = new AbortController()
    const abort = (): void => stop.abort()
    const forget = (): void => {
      open.delete(id)
      signal?.removeEventListener('abort', abort)
    }
    if (id !== undefined) open.set(id, stop)
    signal?.addEventListener('abort', abort)
    try {
      const reply = await dispatcher.request({
        origin: url.origin,
        path: url.pathname + url.search,
        method,
        headers: { 'user-agent': 'context-proxy-action', ...ownHeaders, ...given },
        body: body as string | undefined,
        signal: stop.signal,
      })
      reply.body.once('close', forget)
      return await toResponse(reply, 'mcp-session-id' in given, id)
    } catch (error) {
      forget()
      throw asFault(error)
    }
  }
}

/** Gives a maker of transports, one for each session, that share their connections. */
export function httpTransports({ url: address, headers }: HttpEndpoint): () => Transport {
  const url = new URL(address)
  const limits = { maxResponseSize: MAX_REPLY_BYTES }
  const dispatcher = isLoopback(url) ? new Agent(limits) : new EnvHttpProxyAgent(limits)
  return () => new StreamableHTTPClientTransport(url, { fetch: fetchOnly(url, headers, dispatcher) })
}
