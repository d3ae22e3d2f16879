// Stand-ins for Linear, Notion, Slack, GitHub's API and its artifact service, in this process, on loopback.
import { randomBytes } from 'node:crypto'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { gzipSync } from 'node:zlib'
import { type Artifact, type ArtifactFault, artifactStandIn, runtimeToken } from './artifacts.js'
import { sampleCompany } from './company/index.js'
import { type GitHubData, gitHubStandIn } from './github.js'
import type { LinearData } from './linear/data.js'
import { linearStandIn } from './linear/service.js'
import { type Network, startNetwork } from './network.js'
import type { NotionData } from './notion/data.js'
import { notionStandIn } from './notion/service.js'
import { type RateLimits, rateLimits } from './rate-limits.js'
import type { SlackData } from './slack/data.js'
import { DEFAULT_SLACK_SCOPES, slackStandIn } from './slack/service.js'
import { Refusal, type Reply, type ServiceName, type ServiceRequest, type StandIn } from './stand-in.js'

/** Plain data, read once when the services start. Whatever is left out is empty. */
export interface Company {
  linear?: LinearData
  notion?: NotionData
  slack?: SlackData
  github?: GitHubData
}

/** In milliseconds. */
export interface Delays {
  roundTrip?: number
  /** Added once to each new connection. */
  connection?: number
  /** The time that a service takes over a request: one figure for all, or one for each. */
  service?: number | Partial<Record<ServiceName, number>>
  /** In place of `service`, for Notion's Markdown. */
  markdown?: number
}

export const REAL_DELAYS: Delays = {
  roundTrip: 30,
  connection: 60,
  service: { linear: 100, notion: 150, slack: 70, github: 70, artifacts: 70 },
  markdown: 400,
}

export type Tokens = Record<'linear' | 'notion' | 'slack' | 'github', string>

export interface ServiceOptions {
  /** The sample company by default. */
  company?: Company
  /** The tokens to accept, random by default. */
  tokens?: Partial<Tokens>
  delays?: Delays
  /** Changes to the real limits, or false for none. */
  rateLimits?: Partial<RateLimits> | false
  slackScopes?: string[]
  /** The cap on distributed apps: 15 messages a request and, unless `rateLimits` says otherwise, one a minute. */
  slackCapped?: boolean
  /** False takes the "read comments" capability from the Notion connection. */
  notionComments?: boolean
  artifactFault?: ArtifactFault
}

/**
 * Sees each request before the stand-in. Return a reply to send, or true once `response` is yours to end or to leave
 * hanging. Anything else lets the request through. `usual` gives the stand-in's own reply, for changing it.
 */
export type Interceptor = (
  request: ServiceRequest,
  response: ServerResponse,
  usual: () => Promise<Reply>,
) => Reply | boolean | void | Promise<Reply | boolean | void>

export interface Services extends Network {
  company: Company
  tokens: Tokens
  /** What a process needs to reach the stand-ins, as on a self-hosted runner behind a proxy. */
  env: { https_proxy: string; NODE_EXTRA_CA_CERTS: string }
  /** What the runner adds for an action, so that it can upload. */
  artifactEnv: { ACTIONS_RESULTS_URL: string; ACTIONS_RUNTIME_TOKEN: string }
  requests: ServiceRequest[]
  artifacts: Artifact[]
  /** Gives a function that removes the interceptor. */
  intercept(interceptor: Interceptor): () => void
}

function randomTokens(): Tokens {
  const random = (length: number): string => randomBytes(length / 2).toString('hex')
  const slack = ['xoxb', 1234567890, 1234567890123, random(24)].join('-')
  return { linear: `lin_api_${random(40)}`, notion: `ntn_${random(46)}`, slack, github: `ghs_${random(36)}` }
}

function standInsByHost(company: Company, tokens: Tokens, options: ServiceOptions): Record<string, StandIn> {
  const { slackScopes: scopes = DEFAULT_SLACK_SCOPES, slackCapped: capped = false, notionComments = true } = options
  const cappedRates = capped ? { slack: { 'conversations.history': 1, 'conversations.replies': 1 } } : {}
  const limits = rateLimits(options.rateLimits ?? cappedRates)
  return {
    'api.linear.app': linearStandIn(company.linear ?? {}, tokens.linear, limits),
    'api.notion.com': notionStandIn(company.notion ?? {}, tokens.notion, limits, notionComments),
    'slack.com': slackStandIn(company.slack ?? {}, { token: tokens.slack, scopes, capped }, limits),
    'api.github.com': gitHubStandIn(company.github ?? {}, tokens.github),
  }
}

function delayOf({ service, operation }: ServiceRequest, delays: Delays): number {
  const usual = typeof delays.service === 'object' ? delays.service[service] : delays.service
  return (delays.roundTrip ?? 0) + ((operation.endsWith('/markdown') ? delays.markdown : undefined) ?? usual ?? 0)
}

function send({ status, headers, body }: Reply, request: ServiceRequest, response: ServerResponse): void {
  if (body === undefined) return void response.writeHead(status, headers).end()
  const json = Buffer.from(JSON.stringify(body))
  const isZipped = /\bgzip\b/.test(request.headers['accept-encoding'] ?? '')
  const bytes = isZipped ? gzipSync(json, { level: 1 }) : json
  const framing = { 'content-length': bytes.length, ...(isZipped && { 'content-encoding': 'gzip' }) }
  response.writeHead(status, { 'content-type': 'application/json; charset=utf-8', ...framing, ...headers }).end(bytes)
}

export async function startServices(options: ServiceOptions = {}): Promise<Services> {
  const { company = sampleCompany(), delays = {} } = options
  const tokens = { ...randomTokens(), ...options.tokens }
  const [requests, artifacts, interceptors] = [[] as ServiceRequest[], [] as Artifact[], new Set<Interceptor>()]
  const uploadToken = runtimeToken()
  const artifactService = artifactStandIn(artifacts, uploadToken, options.artifactFault)
  const standIns = standInsByHost(company, tokens, options)

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = '', headers } = incoming
    const standIn = standIns[headers.host ?? ''] ?? artifactService
    const url = new URL(incoming.url ?? '', `${standIn === artifactService ? 'http' : 'https'}://${headers.host}`)
    const bytes = await buffer(incoming)
    const body = bytes.toString()
    const operation = standIn.operation(url, body)
    const request: ServiceRequest = { service: standIn.name, operation, method, url: url.href, headers, body }
    requests.push(request)
    response.on('finish', () => (request.status = response.statusCode))

    async function usual(): Promise<Reply> {
      try {
        return await standIn.answer(request, bytes)
      } catch (error) {
        if (error instanceof Refusal) return error.reply
        throw error
      }
    }

    for (const interceptor of interceptors) {
      const reply = await interceptor(request, response, usual)
      if (reply) return reply === true ? undefined : send(reply, request, response)
    }
    const delay = delayOf(request, delays)
    const [reply] = await Promise.all([usual(), delay > 0 && sleep(delay, undefined, { ref: false })])
    send(reply, request, response)
  }

  const network = await startNetwork(Object.keys(standIns), delays.connection ?? 0, (incoming, response) => {
    serve(incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy()
      else response.writeHead(500).end(`The stand-in failed: ${String(error)}`)
    })
  })
  const folder = await mkdtemp(join(tmpdir(), 'sample-services-'))
  const certificateFile = join(folder, 'ca.pem')
  await writeFile(certificateFile, network.certificate)

  return {
    ...network,
    ...{ company, tokens, requests, artifacts },
    env: { https_proxy: network.origin, NODE_EXTRA_CA_CERTS: certificateFile },
    artifactEnv: { ACTIONS_RESULTS_URL: `${network.origin}/`, ACTIONS_RUNTIME_TOKEN: uploadToken },
    intercept(interceptor) {
      interceptors.add(interceptor)
      return () => interceptors.delete(interceptor)
    },
    async close() {
      await Promise.all([network.close(), rm(folder, { recursive: true, force: true })])
    },
  }
}
