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
  median,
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

/** Entry is from the start of the step until the command's own clock. With `write`, exit searches the workspace again. */
async function sandbox(job: Job): Promise<string[][]> {
  const timeStep = async (prefix: string): Promise<[entry: number, whole: number]> => {
    const runs = await repeat(21, async () => {
      const began = Date.now()
      const { stdout } = await job.run(`${prefix} date +%s%3N`)
      return { entry: Number(stdout) - began, whole: Date.now() - began }
    })
    return [median(runs.map(({ entry }) => entry)), median(runs.map(({ whole }) => whole))]
  }
  const rows: string[][] = []
  for (const [files, folders] of [
    ['1,000', '{1..10}/{1..10}'],
    ['100,000', '{1..10}/{1..10}/{1..10}/{1..10}'],
  ]) {
    await job.run(
      `rm -rf src; echo src/${folders} | xargs mkdir -p; echo src/${folders}/{1..10}.ts | xargs touch; sync --file-system .`,
    )
    const { code, stderr } = await job.run('context-sandbox true')
    if (code !== 0) return [[`The sandbox does not run here: ${stderr.trim()}`, '', '', '']]
    const [ours, floor] = [await timeStep('context-sandbox'), await timeStep('')]
    for (const at of [0, 1] as const) {
      const work = `${at ? 'Entering and leaving' : 'Entering'} the sandbox, with ${files} files that it may write`
      rows.push([work, ms(ours[at]), ms(floor[at]), ms(ours[at] - floor[at])])
    }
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
    ...(await withJob({ services, inputs: { enable: 'linear', 'agent-permissions': 'write' } }, sandbox)),
    ...(await withJob({ services }, review)),
  ])
  printTable('The gateway, the sandbox and review', ['Work', 'This action', 'Floor', 'Added'], rows)
}
