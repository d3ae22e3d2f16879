// Carries MCP between an agent's stdio and the proxy's HTTP endpoint. It holds no token.
import { readFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { type Connection, PATHS } from './access.js'
import { postToProxy } from './loopback.js'

/** The proxy ends a call within 45 s and answers all else at once, so a longer silence means that it is stuck. */
const CALL_TIMEOUT_MS = 48_000
const OTHER_TIMEOUT_MS = 8_000

interface Message {
  id?: unknown
  method?: unknown
}

function errorLine(id: unknown, message: string, code = -32000): string {
  return `${JSON.stringify({ jsonrpc: '2.0', id, error: { code, message } })}\n`
}

/** Exits, so that the agent sees a dead server rather than waiting on one. */
function die(reason: string, id?: unknown): void {
  process.stderr.write(`${reason}\n`)
  process.stdout.write(id === undefined ? '' : errorLine(id, reason), () => process.exit(1))
}

async function forward(connection: Connection, line: string): Promise<void> {
  let message: Message
  try {
    message = (JSON.parse(line) ?? {}) as Message
  } catch {
    process.stdout.write(errorLine(null, 'Parse error', -32700))
    return
  }
  const timeoutMs = message.method === 'tools/call' || Array.isArray(message) ? CALL_TIMEOUT_MS : OTHER_TIMEOUT_MS
  const reply = await postToProxy(connection, PATHS.mcp, line, timeoutMs).catch(() => undefined)
  if (!reply) die('The context proxy is not running.', message.id)
  else if (reply.status === 403) die("The agent's access to the context proxy has ended.", message.id)
  else if (reply.status === 200) process.stdout.write(`${reply.body}\n`)
  else if (message.id !== undefined) process.stdout.write(errorLine(message.id, `Refused: ${reply.body}`, -32600))
}

export function relay(connectionFile: string): void {
  let connection: Connection
  try {
    connection = JSON.parse(readFileSync(connectionFile, 'utf8')) as Connection
  } catch {
    return die('The context proxy is not running: its connection file is gone.')
  }
  process.stdout.on('error', () => process.exit(1))
  createInterface({ input: process.stdin }).on('line', (line) => {
    if (line.trim() !== '') void forward(connection, line)
  })
}
