// What an agent does with a job: it connects a real MCP client and calls tools.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js'
import { configFolders } from '../action/cursor-config.js'
import type { Variables } from './step.js'

export interface Answer {
  text: string
  isError: boolean
}

export async function connectClient(transport: Transport): Promise<Client> {
  const client = new Client({ name: 'sample-agent', version: '1.0.0' })
  await client.connect(transport)
  return client
}

/** Starts the `context` server of the project's `.cursor/mcp.json` as Cursor does, with a stripped environment. */
export function cursorTransport(cwd: string, env: Variables): Transport {
  const path = join(configFolders(cwd)[0] ?? cwd, '.cursor', 'mcp.json')
  const config = JSON.parse(readFileSync(path, 'utf8')) as { mcpServers: { context?: StdioServerParameters } }
  const server = config.mcpServers.context
  if (!server) throw new Error(`${path} names no server "context"`)
  return new StdioClientTransport({ cwd, ...server, env: { ...env, ...server.env }, stderr: 'ignore' })
}

export function httpTransport({ url = '', bearer }: Variables): Transport {
  const requestInit = { headers: { authorization: `Bearer ${bearer}` } }
  return new StreamableHTTPClientTransport(new URL(url), { requestInit })
}

export async function ask(client: Client, name: string, args: Record<string, unknown> = {}): Promise<Answer> {
  const { content, isError = false } = (await client.callTool({ name, arguments: args })) as CallToolResult
  return { text: content.map((part) => (part.type === 'text' ? part.text : '')).join('\n'), isError }
}

/** Follows `More: call again with page=N` to the end, and gives the text of each page. A failed page throws. */
export async function askForPages(client: Client, name: string, args: Record<string, unknown> = {}): Promise<string[]> {
  const pages: string[] = []
  for (let paging: object | undefined = {}; paging;) {
    const { text, isError } = await ask(client, name, { ...args, ...paging })
    if (isError) throw new Error(`Page ${pages.length + 1} of ${name} failed: ${text}`)
    pages.push(text)
    const page = pages.length + 1
    paging = new RegExp(`^More: call again with page=${page}\\b`, 'm').test(text) ? { page } : undefined
  }
  return pages
}
