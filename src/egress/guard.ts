// The only code that holds the services' tokens once the proxy runs, and the only code that sends to the services.
import { promisify } from 'node:util'
import { gunzip } from 'node:zlib'
import { type Dispatcher, EnvHttpProxyAgent } from 'undici'
import { parseJson } from '../text/json.js'
import { allowedRoute, GuardRefusal } from './rules.js'
import { type Reply, type Request, type Route, type Service, ServiceError } from './service.js'

const MAX_REPLY_BYTES = 8 * 1024 * 1024
const TOO_LARGE = ['UND_ERR_RES_EXCEEDED_MAX_SIZE', 'ERR_BUFFER_TOO_LARGE']

export type Send = (source: string, request: Request, timeoutMs: number) => Promise<Reply>

/** Honours the proxy variables. An agent thinks between calls, so connections are kept for a minute. */
function createDispatcher(): Dispatcher {
  try {
    return new EnvHttpProxyAgent({ maxResponseSize: MAX_REPLY_BYTES, keepAliveTimeout: 60_000, headersTimeout: 15_000 })
  } catch {
    // The cause would quote the variable, which may hold a password.
    throw new Error('`https_proxy` or `http_proxy` is not a URL. Write it as http://host:port.')
  }
}

function encodeBody(route: Route, fields: Request['body']): { body?: string; headers?: Record<string, string> } {
  if (route.json) return { body: JSON.stringify(fields ?? {}), headers: { 'content-type': 'application/json' } }
  if (!route.form) return {}
  const given = Object.entries(fields ?? {}).filter(([, value]) => value !== undefined)
  const body = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)])).toString()
  return { body, headers: { 'content-type': 'application/x-www-form-urlencoded' } }
}

async function readReply(
  label: string,
  { statusCode: status, headers, body }: Dispatcher.ResponseData,
): Promise<Reply> {
  const redirected = status >= 300 && status < 400
  if (redirected || Number(headers['content-length']) > MAX_REPLY_BYTES) {
    body.on('error', () => {}).destroy()
    throw redirected
      ? new ServiceError('broken', `${label} sent a redirect, which is never followed.`)
      : tooLarge(label)
  }
  const sent = await body.bytes()
  const gzipped = headers['content-encoding'] === 'gzip'
  const text = new TextDecoder().decode(
    gzipped ? await promisify(gunzip)(sent, { maxOutputLength: MAX_REPLY_BYTES }) : sent,
  )
  return { status, headers, json: parseJson(text) }
}

function tooLarge(label: string): ServiceError {
  return new ServiceError('broken', `${label} sent a reply over the limit of 8 MiB.`, { code: 'too_large' })
}

function transportError(label: string, error: unknown): ServiceError {
  if (error instanceof ServiceError) return error
  const code = String((error as NodeJS.ErrnoException).code ?? 'connection failed')
  if (TOO_LARGE.includes(code)) return tooLarge(label)
  if (code.startsWith('Z_')) return new ServiceError('broken', `${label} sent a malformed reply (bad gzip).`)
  return new ServiceError('passing', `${label} could not be reached (${code}).`)
}

export function createGuard(services: Service[], tokens: Record<string, string>): Send {
  const dispatcher = createDispatcher()

  return async (source, request, timeoutMs) => {
    const service = services.find(({ name }) => name === source)
    const token = service && tokens[service.name]
    if (!service || !token) throw new GuardRefusal('its source is not on')
    const route = allowedRoute(service, request)

    const origin = `https://${service.host}`
    const encoded = encodeBody(route, request.body)
    const isBare = service.bareTokenPrefix !== undefined && token.startsWith(service.bareTokenPrefix)
    const headers = {
      ...service.headers,
      ...encoded.headers,
      authorization: isBare ? token : `Bearer ${token}`,
      'accept-encoding': 'gzip',
      'user-agent': 'context-proxy-action',
    }
    const stop = new AbortController()
    const path = request.url.slice(origin.length)
    const options = { origin, path, method: route.method, headers, body: encoded.body, signal: stop.signal }

    // The timer rejects by itself, since undici does not act on an abort while it is still connecting.
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        reject(new ServiceError('passing', `${service.label} did not answer in time.`))
        stop.abort()
      }, timeoutMs)
      dispatcher
        .request(options)
        .then((response) => readReply(service.label, response))
        .then(resolve, (error: unknown) => reject(transportError(service.label, error)))
        .finally(() => clearTimeout(timer))
    })
  }
}
