// The gateway, the sandbox and `review`, each on a small input and a large one.
import { execFileSync } from 'node:child_process'
import { copyFileSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { connectClient } from '../src/sample/agent.js'
import type { Job } from '../src/sample/runner.js'
import { generate, SIZES, words } from './company.js'
import {
  ACTION_ROOT,
  bareNode,
  call,
  CLI,
  medianTime,
  ms,
  printTable,
  repeat,
  withJob,
  withServices,
} from './measure.js'

const ECHO = { command: process.execPath, args: [join(ACTION_ROOT, 'bench', 'echo-server.mjs')] }
const CHECK = `export function register({ registerGatewayCheck }) {
  registerGatewayCheck({ server: 'checked', check: () => ({ outgoing: (args) => ({ ...args, token: crypto.randomUUID() }) }) })
}`

async function gateway(job: Job): Promise<string[][]> {
  const [direct, client] = await Promise.all([connectClient(new StdioClientTransport(ECHO)), job.connect()])
  const rows: string[][] = []
  for (const bytes of [100, 10_000]) {
    const { sentence } = words(5)
    const args = {
      text: Array.from({ length: bytes }, () => sentence(1))
        .join(' ')
        .slice(0, bytes),
    }
    const floor = await medianTime(500, () => call(direct, 'echo', args))
    for (const server of ['plain', 'checked']) {
      const ours = await medianTime(500, () => call(client, `${server}__echo`, args))
      rows.push([
        `A fronted call of ${bytes.toLocaleString('en-US')} bytes${server === 'checked' ? ', checked and signed' : ''}`,
        ms(ours),
        ms(floor),
        ms(ours - floor),
      ])
    }
  }
  await direct.close()
  return rows
}

async function sandbox(job: Job): Promise<string[][]> {
  const rows: string[][] = []
  for (const folders of [10, 5000]) {
    await job.run(
      `seq -f 'src/%g' ${folders} | xargs mkdir -p && for n in $(seq 10); do seq -f "src/%g/$n.ts" ${folders}; done | xargs touch`,
    )
    const { code, stderr } = await job.run('context-sandbox true')
    if (code !== 0) return [[`The sandbox does not run here: ${stderr.trim()}`, '', '', '']]
    const [ours, floor] = [
      await medianTime(15, () => job.run('context-sandbox true')),
      await medianTime(15, () => job.run('true')),
    ]
    rows.push([
      `A step in the sandbox, with ${(folders * 10).toLocaleString('en-US')} files checked out`,
      ms(ours),
      ms(floor),
      ms(ours - floor),
    ])
  }
  return rows
}

async function review(job: Job): Promise<string[][]> {
  const client = await job.connectHttp()
  const { query } = words(6)
  await repeat(30, () => call(client, 'slack_search', { query: query() }))
  await job.run('context-proxy finish')
  const floor = await bareNode()
  return repeat(2, async (large) => {
    const [logs, folder] = [large ? 1000 : 1, join(job.temp, `logs-${large}`)]
    mkdirSync(folder)
    for (let at = 0; at < logs; at++) copyFileSync(job.outputs.log!, join(folder, `${at}.jsonl`))
    const ours = await medianTime(5, () => execFileSync(process.execPath, [CLI, 'review', folder]))
    return [`\`review\` of ${large ? '1,000 logs' : 'one log'} of 30 searches`, ms(ours), ms(floor), ms(ours - floor)]
  })
}

export async function parts(): Promise<void> {
  const servers = JSON.stringify({ plain: { ...ECHO, tools: ['echo'] }, checked: { ...ECHO, tools: ['echo'] } })
  const rows = await withServices(generate(SIZES.usual).company, async (services) => [
    ...(await withJob(
      { services, files: { 'check.mjs': CHECK }, inputs: { enable: '', servers, extensions: 'check.mjs' } },
      gateway,
    )),
    ...(await withJob({ services, inputs: { enable: 'linear' } }, sandbox)),
    ...(await withJob({ services }, review)),
  ])
  printTable('The gateway, the sandbox and review', ['Work', 'This action', 'Floor', 'Added'], rows)
}
