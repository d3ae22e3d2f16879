// A real SDK server for the gateway's tests. As a program it serves stdio: shop.mjs JOURNAL [stubborn].
import { spawn } from 'node:child_process'
import { appendFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'

const text = (value) => ({ content: [{ type: 'text', text: value }] })
const object = (properties = {}, required = []) => ({ type: 'object', properties, required })
const string = { type: 'string' }

const HANDLERS = {
  echo: (args) => text(JSON.stringify(args)),
  'Get-Order': () => text('order 7'),
  say: ({ text: said }) => text(said),
  raw: ({ result }) => result,
  fail: (args) => ({ ...text(`no luck with ${JSON.stringify(args)}`), isError: true }),
  raise: (args) => Promise.reject(new Error(`no luck with ${JSON.stringify(args)}`)),
  lines: ({ count, page = 1 }) => text(Array.from({ length: count }, (_, n) => `line ${n} of page ${page}`).join('\n')),
  huge: () => text('x'.repeat(9 * 1024 * 1024)),
  environment: () => text(JSON.stringify(process.env)),
  hang: () => new Promise(() => {}),
  die: () => process.exit(3),
  unlisted: () => text('this must never run'),
}

const SCHEMAS = {
  echo: object({ text: string, region: string }, ['region']),
  lines: object({ count: { type: 'integer' }, page: { type: 'integer' } }),
}

export const shopTools = () =>
  Object.keys(HANDLERS).map((name) => ({
    name,
    description: `The ${name} tool.`,
    inputSchema: SCHEMAS[name] ?? object(),
    annotations: { readOnlyHint: true },
  }))

/** `note` gets each call and cancellation. The tools are listed five to a page. */
export function shop(note, tools = shopTools()) {
  const server = new Server({ name: 'shop', version: '1' }, { capabilities: { tools: {} } })
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
    const from = Number(params?.cursor ?? 0)
    return { tools: tools.slice(from, from + 5), nextCursor: from + 5 < tools.length ? String(from + 5) : undefined }
  })
  server.setRequestHandler(CallToolRequestSchema, ({ params: { name, arguments: args } }, { signal }) => {
    note({ name, args })
    signal.addEventListener('abort', () => note({ cancelled: name }))
    return (HANDLERS[name] ?? HANDLERS.echo)(args)
  })
  return server
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const note = (entry) => appendFileSync(process.argv[2], `${JSON.stringify(entry)}\n`)
  const pids = [process.pid]
  if (process.argv[3] === 'stubborn') {
    const stay = "process.on('SIGTERM', () => {}); setTimeout(() => {}, 120000)"
    pids.push(spawn(process.execPath, ['-e', stay], { stdio: 'ignore' }).pid)
    process.on('SIGTERM', () => {})
  }
  note({ pids, proxyPid: process.ppid, cwd: process.cwd() })
  console.log('A banner, which is not JSON')
  await shop(note).connect(new StdioServerTransport())
}
