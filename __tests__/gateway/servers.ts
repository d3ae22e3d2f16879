// The test shop on each transport, and jobs that front it.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { stringify } from 'yaml'
import { ACTION_ROOT, onCleanup, scratchFolder, startJob, type TestJob, type TestJobOptions } from '../support/index.js'
import { shop, shopTools } from './shop.mjs'

export const SHOP_SCRIPT = join(ACTION_ROOT, '__tests__', 'gateway', 'shop.mjs')
export const NO_TOKENS = { 'linear-token': '', 'notion-token': '', 'slack-token': '' }

interface Entry {
  name?: string
  args?: Record<string, unknown>
  cancelled?: string
  pids?: number[]
  proxyPid?: number
  cwd?: string
}

interface Message {
  id?: number
  method?: string
  params?: { arguments?: Record<string, unknown> }
}

/** Return true to answer in the server's place. */
type Intercept = (message: Message, response: ServerResponse) => unknown

/** With sessions, and replies as event streams unless `asJson`. */
export async function httpShop({ asJson = false, tools = shopTools() as object[] } = {}) {
  const entries: Entry[] = []
  const sessions = new Map<string, StreamableHTTPServerTransport>()
  const requests: { headers: IncomingMessage['headers']; message: Message }[] = []
  const state: { tools: object[]; intercept?: Intercept } = { tools }

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const message = (await json(request)) as Message
    requests.push({ headers: request.headers, message })
    if (state.intercept?.(message, response)) return
    const id = request.headers['mcp-session-id'] as string | undefined
    if (id && !sessions.has(id)) return void response.writeHead(404).end()
    const transport: StreamableHTTPServerTransport =
      sessions.get(id ?? '') ??
      new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        enableJsonResponse: asJson,
        onsessioninitialized: (newId) => void sessions.set(newId, transport),
      })
    if (!id) await shop((entry: Entry) => entries.push(entry), state.tools).connect(transport)
    await transport.handleRequest(request, response, message)
  }

  const server = createServer({ keepAliveTimeout: 0 }, handle)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = () => server.close().closeAllConnections()
  onCleanup(close)
  return {
    ...{ state, sessions, requests, handle, close },
    endpoint: { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp` },
    entries: () => entries,
    received: () => entries.filter(({ name }) => name),
  }
}

export function stdioShop(...flags: string[]) {
  const journal = join(scratchFolder(), 'journal')
  writeFileSync(journal, '')
  const entries = (): Entry[] =>
    readFileSync(journal, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line))
  return {
    endpoint: { command: 'node', args: [SHOP_SCRIPT, journal, ...flags] },
    entries,
    received: () => entries().filter(({ name }) => name),
  }
}

export const TRANSPORTS = [
  ['HTTP with event streams', () => httpShop()],
  ['HTTP with JSON', () => httpShop({ asJson: true })],
  ['stdio', async () => stdioShop()],
] as const

/** The long `start-timeout` keeps a loaded machine from turning a server off. */
export function serversInput(servers: Record<string, object>) {
  const entries = Object.entries(servers).map(([name, given]) => [
    name,
    { tools: ['echo'], 'start-timeout': 60, ...given },
  ])
  return stringify(Object.fromEntries(entries))
}

export function front(servers: Record<string, object>, { inputs, ...options }: TestJobOptions = {}) {
  return startJob({ ...options, inputs: { ...NO_TOKENS, servers: serversInput(servers), ...inputs } })
}

export function annotations(job: TestJob, level: string) {
  return job.steps[0]!.annotations.filter((each) => each.level === level).map(({ message }) => message)
}

/** What main printed, as the runner shows it. */
export function printed(job: TestJob) {
  return (job.steps[0]!.stdout + job.steps[0]!.stderr).replace(/^::add-mask::.*$/gm, '')
}

export function serversOf(job: TestJob) {
  const [start] = job.log()
  return start?.type === 'start' ? start.servers : []
}
