import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from '@jest/globals'
import { message, startJob } from './support/index.js'
import { processesNaming, readEachProcess } from './support/processes.js'

const onLinux = process.platform === 'linux' ? test : test.skip
const tokens = {
  linear: 'lin_api_first-secret',
  notion: 'second-secret-value',
  slack: 'third-secret-value',
  github: 'fourth-secret-value',
}
const pasted = `The keys are ${tokens.linear}, ${tokens.notion} and ${tokens.slack}. RESULT-MARKER`
const company = {
  linear: { issues: [{ key: 'ENG-1', title: 'RESULT-MARKER', description: pasted }] },
  slack: { channels: [{ name: 'eng', messages: [message(pasted)] }] },
}

function filesUnder(root: string) {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  return Object.fromEntries(
    files.map(({ parentPath, name }) => [join(parentPath, name), readFileSync(join(parentPath, name), 'latin1')]),
  )
}

/** The environment and command line of each process that belongs to the job. */
function processesOf(root: string) {
  const environments = readEachProcess('environ')
  const environment = (pid) => environments.find((each) => each.pid === pid)?.text
  return Object.fromEntries(processesNaming(root).map(({ pid, text }) => [`process ${pid}`, text + environment(pid)]))
}

test('no token is in any file, environment, command line, output, result or artifact of a job', async () => {
  const job = await startJob({ company, services: { tokens }, git: true })
  const client = await job.connect()
  const results = [
    await client.callTool({ name: 'linear_get_issue', arguments: { id: 'ENG-1' } }),
    await client.callTool({ name: 'slack_search', arguments: { query: `keys ${tokens.slack}` } }),
    await client.callTool({ name: tokens.notion, arguments: { [tokens.linear]: [tokens.slack] } }),
  ]
  expect(JSON.stringify(results[0])).toContain('[redacted], [redacted] and [redacted]')
  await job.run('env; context-proxy --help')

  const everything = () => ({
    ...filesUnder(job.root),
    ...processesOf(job.root),
    results: JSON.stringify(results),
    // The runner consumes the masking commands, and never prints them.
    steps: JSON.stringify(
      job.steps.map((step) => ({ ...step, masks: [], stdout: step.stdout.replace(/^::add-mask::.*$/gm, '') })),
    ),
    artifacts: JSON.stringify(job.services.artifacts.map(({ files }) => files)),
  })
  const holding = (secrets) =>
    Object.entries(everything())
      .filter(([, text]) => secrets.some((secret) => text.includes(secret)))
      .map(([place]) => place)

  if (process.platform === 'linux') expect(Object.keys(processesOf(job.root))).toHaveLength(2)
  expect(holding(Object.values(tokens))).toEqual([])
  await job.post()
  expect(job.services.artifacts).toHaveLength(1)
  expect(holding(Object.values(tokens))).toEqual([])
  expect(holding(['RESULT-MARKER'])).toEqual(['results'])
  expect(holding([job.outputs.bearer])).not.toContain('artifacts')
})

onLinux('the proxy has an allow-listed environment and no child', async () => {
  const job = await startJob({ company, env: { CURSOR_API_KEY: 'model-key', NODE_OPTIONS: '--no-warnings' } })
  const { pid } = job.state
  const names = readFileSync(`/proc/${pid}/environ`, 'utf8')
    .split('\0')
    .map((pair) => pair.split('=')[0])
  expect(names.filter((name) => name && !name.startsWith('NODE_CHANNEL')).sort()).toEqual([
    'NODE_EXTRA_CA_CERTS',
    'RUNNER_TRACKING_ID',
    'https_proxy',
  ])
  expect(readEachProcess('status').filter(({ text }) => text.includes(`\nPPid:\t${pid}\n`))).toEqual([])
})

onLinux('SIGUSR1 opens no inspector in the proxy', async () => {
  const job = await startJob({ company })
  const { pid } = job.state
  process.kill(Number(pid), 'SIGUSR1')
  await sleep(500)
  const descriptors = (await job.run(`ls -l /proc/${pid}/fd`)).stdout
  const listening = readFileSync('/proc/net/tcp', 'utf8')
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
  expect(
    listening.filter((fields) => fields[3] === '0A' && descriptors.includes(`socket:[${fields[9]}]`)),
  ).toHaveLength(1)
  expect((await job.call('linear_get_issue', { id: 'ENG-1' })).isError).toBe(false)
})
