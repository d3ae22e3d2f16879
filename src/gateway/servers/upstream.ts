import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import { McpError, type Request, ResultSchema } from '@modelcontextprotocol/sdk/types.js'
import { noValidator } from '../../server/mcp.js'
import type { Arguments } from '../../server/tool.js'
import type { JsonObject } from '../json.js'
import type { GatewaySettings, ServerSettings } from '../settings.js'
import { type Offered, pinOf, selectListed } from './definitions.js'
import { LOST_REPLIES, ServerFault, SessionExpired } from './fault.js'
import { httpTransports } from './http-transport.js'
import { StdioTransport } from './stdio-transport.js'

const MAX_LIST_PAGES = 100

/** Longer than any deadline of the proxy's own, which therefore decide. */
const SDK_TIMEOUT_MS = 600_000

/** One fronted server. A stdio server is never started again: by then an agent may have rewritten its files. */
export class Upstream {
  private readonly stdio?: StdioTransport
  private readonly newTransport: () => Transport
  private newest?: Client
  private session?: Promise<Client>

  constructor(
    private readonly settings: ServerSettings,
    place: GatewaySettings['children'],
  ) {
    const { endpoint } = settings
    if ('url' in endpoint) {
      this.newTransport = httpTransports(endpoint)
    } else {
      const stdio = (this.stdio = new StdioTransport(endpoint, place))
      this.newTransport = () => stdio
    }
  }

  /** Connects, and gives every tool that the server offers. */
  async open(): Promise<Offered[]> {
    try {
      this.session = this.connect()
      return await listTools(await this.session)
    } catch (error) {
      throw this.stdio?.fault ?? asFault(error)
    }
  }

  /** `prepare` gives the arguments of one send. There is a second only when the first is known not to have run. */
  async call(name: string, prepare: () => Promise<Arguments>, signal: AbortSignal): Promise<JsonObject> {
    for (let isRetry = false; ; isRetry = true) {
      if (this.stdio?.fault) throw new ServerFault(`${this.stdio.fault.message} earlier, and is never started again`)
      const session = (this.session ??= this.reconnect(signal))
      const client = await session
      const params = { name, arguments: await prepare() }
      try {
        return await request(client, { method: 'tools/call', params }, signal)
      } catch (error) {
        if (this.stdio?.fault) throw new ServerFault(`${this.stdio.fault.message}, so the call may have run`)
        if (error instanceof SessionExpired && this.session === session) this.session = undefined
        if (isRetry || !(error instanceof SessionExpired)) throw asFault(error)
      }
    }
  }

  close(): void {
    void this.newest?.close()
  }

  private async connect(signal?: AbortSignal): Promise<Client> {
    const client = new Client({ name: 'context-proxy', version: '1' }, { jsonSchemaValidator: noValidator })
    this.newest = client
    await client.connect(this.newTransport(), { signal, timeout: SDK_TIMEOUT_MS })
    return client
  }

  /** A session often ends because the server was deployed anew, so the pin is checked again. */
  private async reconnect(signal: AbortSignal): Promise<Client> {
    const { pin, tools } = this.settings
    try {
      const client = await this.connect(signal)
      if (pin && pin !== pinOf(selectListed(await listTools(client, signal), tools))) {
        throw new ServerFault('is held: its tool definitions no longer match its `pin`')
      }
      return client
    } catch (error) {
      this.session = undefined
      throw asFault(error)
    }
  }
}

/** The SDK's typed methods refuse a whole list over one odd tool, and a result over one unknown kind of content. */
function request(client: Client, message: Request, signal?: AbortSignal): Promise<JsonObject> {
  return client.request(message, ResultSchema, { signal, timeout: SDK_TIMEOUT_MS })
}

async function listTools(client: Client, signal?: AbortSignal): Promise<Offered[]> {
  const pages: unknown[][] = []
  let params = {}
  while (pages.length < MAX_LIST_PAGES) {
    const { tools, nextCursor: cursor } = await request(client, { method: 'tools/list', params }, signal)
    if (!Array.isArray(tools)) throw new ServerFault('sent a malformed list of tools')
    pages.push(tools)
    if (!cursor)
      return pages.flat().filter((tool): tool is Offered => typeof (tool as Offered | null)?.name === 'string')
    params = { cursor }
  }
  throw new ServerFault(`lists its tools on more than ${MAX_LIST_PAGES} pages`)
}

function asFault(error: unknown): ServerFault {
  if (error instanceof ServerFault) return error
  if (!(error instanceof McpError)) return new ServerFault('sent a reply that is not MCP')
  const lost = Object.values(LOST_REPLIES).find(({ code }) => code === error.code)
  return lost ? new ServerFault(lost.message) : new ServerFault('answered with an error', error.message)
}
