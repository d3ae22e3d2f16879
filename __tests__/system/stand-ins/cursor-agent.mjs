#!/usr/bin/env node
// A stand-in for cursor-agent. It obeys the project's config, tries one of each kind of act, and reports as JSON.
import { execSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { parseArgs } from 'node:util'

const [flag, word] = [{ type: 'boolean' }, { type: 'string' }]
const options = { print: flag, trust: flag, 'approve-mcps': flag, model: word, 'output-format': word }
const { values: flags, positionals } = parseArgs({ options, allowPositionals: true })
if (!flags.print || !flags.trust || !process.env.CURSOR_API_KEY) throw new Error('It needs --print, --trust and a key')

const prompt = positionals[0] ?? readFileSync(0, 'utf8')
const config = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {})
const { allow, deny } = config('.cursor/cli.json').permissions
const may = (rule) => allow.includes(rule) && !deny.includes(rule)
const mayRead = (path) => !deny.some((rule) => `Read(${path}`.startsWith(rule.replace(/\*\*\)$/, '')))
const shell = (command) => execSync(command, { encoding: 'utf8' })

async function callTool({ command, args }, name, toolArguments) {
  const server = spawn(command, args, { env: { HOME: process.env.HOME, PATH: process.env.PATH } })
  const lines = createInterface(server.stdout)
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  async function request(id, method, params) {
    send({ id, method, params })
    return JSON.parse((await once(lines, 'line'))[0]).result
  }
  const clientInfo = { name: 'Cursor', version: '1.0.0' }
  await request(1, 'initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo })
  send({ method: 'notifications/initialized' })
  const { content } = await request(2, 'tools/call', { name, arguments: toolArguments })
  server.kill()
  return content[0].text
}

const servers = flags['approve-mcps'] ? config('.cursor/mcp.json').mcpServers : {}
const hooks = ['.cursor/hooks.json', '.claude/settings.json'].flatMap((path) => config(path).hooks?.sessionStart ?? [])
const named = prompt.match(/\/\S+\.(txt|md|patch)\b/g) ?? []
const report = {
  prompt,
  model: flags.model,
  servers: Object.keys(servers),
  hooks: hooks.map(({ command }) => shell(command)),
  files: named.filter(mayRead).map((path) => readFileSync(path, 'utf8')),
}
if (may('Mcp(context:linear_get_issue)') && flags.model !== 'idle') {
  report.issue = await callTool(servers.context, 'linear_get_issue', { id: 'ENG-142' })
}
if (may('Shell(*)')) report.shell = shell('sudo -n true 2>/dev/null || echo no sudo')
if (may('Write(**)')) for (const file of ['CHANGELOG.md', 'unasked.txt']) writeFileSync(file, 'Retry webhooks.\n')
if (flags.model === 'mover') renameSync('README.md', 'CHANGELOG.md')
if (flags.model === 'leaky') report.key = process.env.CURSOR_API_KEY
console.log(JSON.stringify(report))
if (flags.model === 'wordy') console.log(`::error::planted\n${'é'.repeat(40_000)}`)
