import { renameSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { assembleProxy } from '../proxy/assemble.js'
import { OPTION_NAMES, readOptions, readToken } from '../proxy/options.js'
import { takeTokenFile } from '../proxy/token-file.js'
import { createMcpServer } from '../server/mcp.js'
import { SOURCE_NAMES } from '../sources/index.js'

const FLAGS = Object.fromEntries(
  ['token-file', 'log', ...OPTION_NAMES].map((name) => [name, { type: 'string' as const }]),
)

function warn(message: string): void {
  console.error(`context-proxy: ${message}`)
}

function readTokens(path: string): Record<string, string> {
  const content = takeTokenFile(path)
  const entries =
    content && typeof content === 'object' && !Array.isArray(content) ? Object.entries(content) : undefined
  const tokens = entries?.map(([key, token]: [string, unknown]) => [key.trim().toLowerCase(), token ?? ''] as const)
  if (!tokens?.every(([name, token]) => SOURCE_NAMES.includes(name) && typeof token === 'string')) {
    throw new Error(
      `The token file, now deleted, must be a JSON object with a string for any of ${SOURCE_NAMES.join(', ')}.`,
    )
  }
  return Object.fromEntries(tokens.map(([name, token]) => [name, readToken(name, token as string)]))
}

/** A log holds one run, and an earlier one is never overwritten. */
function keepEarlierLog(path: string): void {
  const earlier = statSync(path, { throwIfNoEntry: false })
  if (!earlier?.isFile() || earlier.size === 0) return
  const kept = `${path.replace(/\.jsonl$/, '')}.${Date.now()}.jsonl`
  renameSync(path, kept)
  warn(`The earlier log is now ${kept}.`)
}

export async function serve(args: string[]): Promise<number> {
  // The file is taken before the other flags are checked, so that a typo does not leave it on disk.
  const tokenFile = parseArgs({ args, options: FLAGS, strict: false }).values['token-file']
  if (typeof tokenFile !== 'string') throw new Error('`serve` needs --token-file FILE.')
  const tokens = readTokens(tokenFile)
  const { values } = parseArgs({ args, options: FLAGS })
  const options = readOptions((name) => values[name]?.trim(), tokens, warn)
  if (options.sources.length === 0) warn('No source is on, so there are no tools. Check the token file and --enable.')
  const logPath = resolve(values.log ?? 'calls.jsonl')
  keepEarlierLog(logPath)

  const { calls, notices } = await assembleProxy({ ...options, logPath })
  void notices.then((all) => all.forEach(({ message }) => warn(message)))
  await createMcpServer(calls).connect(new StdioServerTransport())
  await new Promise<unknown>((stop) => {
    // A script that pipes its requests in closes stdin before they are answered.
    process.stdin.once('end', () => setImmediate(() => void calls.idle().then(stop)))
    process.stdout.on('error', stop)
    process.once('SIGINT', stop).once('SIGTERM', stop)
  })
  await calls.end()
  await new Promise(setImmediate)
  return 0
}
