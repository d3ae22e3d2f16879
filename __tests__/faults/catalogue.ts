// The ways in which a service fails, as interceptors of the stand-ins.
import type { ServerResponse } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { gzipSync } from 'node:zlib'
import type { Interceptor } from '../../src/sample/services.js'
import type { Reply, ServiceRequest } from '../../src/sample/stand-in.js'

const JSON_TYPE = { 'content-type': 'application/json' }
const GZIP = { ...JSON_TYPE, 'content-encoding': 'gzip' }
const MEGABYTE = Buffer.alloc(1_000_000, ' ')
/** 1 GB of spaces in about 1 MB. */
const GZIP_BOMB = Buffer.concat(Array(1000).fill(gzipSync(MEGABYTE)))

function raw(status: number, headers: Record<string, string>, body: string | Buffer): Interceptor {
  return (_, response) => (response.writeHead(status, headers).end(body), true)
}

function byService(replies: (request: ServiceRequest) => Record<string, Reply>): Interceptor {
  return (request) => replies(request)[request.service]
}

function fortyMegabytes(headers: Record<string, string>): Interceptor {
  return (_, response) => {
    response.writeHead(200, { ...JSON_TYPE, ...headers })
    for (let sent = 0; sent < 40; sent++) response.write(MEGABYTE)
    return (response.end(), true)
  }
}

async function drip(response: ServerResponse, pieces: string[], pauseMs: number) {
  response.writeHead(200, JSON_TYPE)
  for (const piece of pieces) {
    if (response.destroyed) break
    response.write(piece)
    await sleep(pauseMs, undefined, { ref: false })
  }
  return (response.end(), true)
}

/** Each service says it in its own way. */
export function rateLimit(seconds: number): Interceptor {
  const headers = { 'retry-after': String(seconds) }
  return byService(() => ({
    linear: {
      status: 400,
      headers: {
        'x-ratelimit-requests-remaining': '0',
        'x-ratelimit-requests-reset': String(Date.now() + seconds * 1000),
      },
      body: { errors: [{ message: 'Rate limit exceeded', extensions: { code: 'RATELIMITED' } }] },
    },
    notion: { status: 429, headers, body: { object: 'error', code: 'rate_limited' } },
    slack: { status: 429, headers, body: { ok: false, error: 'ratelimited' } },
  }))
}

/** Says that there is more, on every page of comments, rows or messages. */
export function endlessPages(nextCursor: () => string | null): Interceptor {
  return async ({ service, operation, body }, _, usual) => {
    const cursor = nextCursor()
    if (service === 'slack') {
      const reply = new URLSearchParams(body).has('cursor') ? { ok: true, messages: [] } : (await usual()).body
      return { status: 200, body: { ...(reply as object), has_more: true, response_metadata: { next_cursor: cursor } } }
    }
    if (service === 'notion') {
      const isList = operation === 'comments' || operation.endsWith('/query')
      return isList && { status: 200, body: { results: [], has_more: true, next_cursor: cursor } }
    }
    const comments = { nodes: [], pageInfo: { hasNextPage: true, endCursor: cursor } }
    if (operation.endsWith('Comments')) return { status: 200, body: { data: { owner: { comments } } } }
    const endless = (key: string, value: unknown) => (key === 'comments' ? comments : value)
    return { status: 200, body: JSON.parse(JSON.stringify((await usual()).body, endless)) }
  }
}

/** Worth another try, which follows at once. */
export const PASSING: Record<string, Interceptor> = {
  'a reset': (_, response) => (response.destroy(), true),
  'a reset in the body': (_, response) => {
    response.writeHead(200, { ...JSON_TYPE, 'content-length': '999' }).write('{"ok":', () => response.destroy())
    return true
  },
  'HTTP 502': raw(502, { 'content-type': 'text/html' }, '<h1>404 Not Found upstream</h1>'),
  'an internal error': byService(() => ({
    linear: { status: 200, body: { errors: [{ message: 'Oops', extensions: { code: 'INTERNAL_SERVER_ERROR' } }] } },
    notion: { status: 503, body: { object: 'error', code: 'service_unavailable' } },
    slack: { status: 200, body: { ok: false, error: 'internal_error' } },
  })),
}

/** Worth another try, once the attempt has run out of time. */
export const SLOW: Record<string, Interceptor> = {
  'a hang': () => true,
  'an endless trickle': (_, response) => drip(response, Array(60).fill(' '), 1000),
}

/** Slow, but whole. */
export const trickle: Interceptor = async (_, response, usual) => {
  const { status, body } = await usual()
  const json = JSON.stringify(body)
  return status === 200 && drip(response, json.match(new RegExp(`.{1,${Math.ceil(json.length / 10)}}`, 'gs'))!, 50)
}

/** Not worth another try. Each comes with what its error must say. */
export const UNUSABLE: Record<string, [Interceptor, RegExp]> = {
  'a redirect': [raw(302, { location: '/elsewhere' }, ''), /redirect/],
  'an HTML page': [raw(200, { 'content-type': 'text/html' }, '<h1>Sign in</h1>'), /malformed/],
  "a firewall's 404": [raw(404, { 'content-type': 'text/html' }, '<h1>Not Found</h1>'), /malformed/],
  'an empty body': [raw(200, JSON_TYPE, ''), /malformed/],
  'half of the JSON': [raw(200, JSON_TYPE, '{"ok":true,"data":{"iss'), /malformed/],
  'a bare null': [raw(200, JSON_TYPE, 'null'), /malformed/],
  'the wrong shape': [raw(200, JSON_TYPE, '{"ok":true,"data":{},"results":{},"messages":[7]}'), /malformed/],
  'bad gzip': [raw(200, GZIP, 'not gzip'), /malformed/],
}

export const OVERSIZED: typeof UNUSABLE = {
  '40 MB, announced': [fortyMegabytes({ 'content-length': '40000000' }), /8 MiB/],
  '40 MB, unannounced': [fortyMegabytes({}), /8 MiB/],
  'a gzip bomb': [raw(200, GZIP, GZIP_BOMB), /8 MiB/],
}

let serial = 0

export const ENDLESS: Record<string, Interceptor> = {
  'a repeated cursor': endlessPages(() => 'again'),
  'a missing cursor': endlessPages(() => null),
  'new cursors without end': endlessPages(() => `cursor${serial++}`),
}

/** Applies the fault to the first attempts at each request, and lets later ones through. */
export function atFirst(attempts: number, fault: Interceptor): Interceptor {
  const seen = new Map<string, number>()
  return (request, response, usual) => {
    const key = request.url + request.body
    seen.set(key, (seen.get(key) ?? 0) + 1)
    return seen.get(key)! <= attempts && fault(request, response, usual)
  }
}

/** What a result says when something does not exist, which a failure must never say. */
export const READS_AS_ABSENT = /not found|no (?:issue|title|message)\b.* matches|leads to no |: 0 messages|## 0 rows/i
