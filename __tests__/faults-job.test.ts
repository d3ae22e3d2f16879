// Jobs that are cancelled, doubled, run on GitHub Enterprise Server, or lose their proxy's port.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { delimiter, join } from 'node:path'
import { describe, expect, test } from '@jest/globals'
import { expectNothingLeft, OWN_CONFIG, tokenFilesOf } from './faults/leftovers.js'
import { ACTION_ROOT, ask, onCleanup, parseLog, prepareJob, scratchFolder, startJob, until } from './support/index.js'
import { isRunning } from './support/processes.js'

const company = { linear: { issues: [{ key: 'ENG-1', title: 'Retry payments' }] } }
const options = { company, files: OWN_CONFIG, git: true }

describe('a cancelled job leaves no token file and no proxy, and has its config back', () => {
  test('before the proxy has read the token file', async () => {
    const actionRoot = scratchFolder()
    for (const path of ['action.yml', 'dist/main', 'dist/post']) {
      cpSync(join(ACTION_ROOT, path), join(actionRoot, path), { recursive: true })
    }
    mkdirSync(join(actionRoot, 'dist/proxy'))
    writeFileSync(join(actionRoot, 'dist/proxy/index.js'), 'setTimeout(() => {}, 60_000)')
    const job = await prepareJob({ ...options, actionRoot })
    const main = job.main()
    await until(() => tokenFilesOf(job).length > 0)
    job.signal('SIGINT')
    expect((await main).code).toBe(1)
    await expectNothingLeft(job)
  })

  test.each(['SIGINT', 'SIGTERM', 'SIGKILL'] as const)('by %s during the credential check', async (signal) => {
    const job = await prepareJob(options)
    // One signal only: another service's check may arrive when post is already running.
    const remove = job.services.intercept(() => (remove(), job.signal(signal), true))
    expect((await job.main()).code).not.toBe(0)
    expect((await job.post()).code).toBe(0)
    await expectNothingLeft(job)
  })

  test("during the agent's call", async () => {
    const job = await startJob(options)
    job.services.intercept(({ operation }) => operation === 'Issue' && (job.signal('SIGINT'), true))
    const call = {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'linear_get_issue', arguments: { id: 'ENG-1' } },
    }
    const [relay] = Object.values<{ args: string[] }>(JSON.parse(job.outputs['mcp-config']!).mcpServers)
    expect((await job.run(`exec node ${relay!.args.join(' ')} <<< '${JSON.stringify(call)}'`)).code).toBeNull()
    await job.post()
    await expectNothingLeft(job)
    const log = parseLog(job.services.artifacts[0]!.files['calls.jsonl']!)
    expect(log.slice(1)).toMatchObject([{ tool: 'linear_get_issue', outcome: 'error' }, { verified: true }])
  })

  test.each(['main', 'post'])('while %s is changing the config', async (step) => {
    // A git that cancels the step that runs it.
    const bin = scratchFolder()
    const git = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim()
    const cancel = `[ -e ${bin}/armed ] && case "$*" in *${step === 'main' ? 'update-index' : 'ls-files'}*) true;; *) false;; esac`
    const script = `#!/bin/sh\nif ${cancel}; then kill -INT $PPID; /bin/sleep 0.3; fi\n${git} "$@"\n: > ${bin}/done$7\n`
    writeFileSync(join(bin, 'git'), script, { mode: 0o755 })
    const arm = (now: string) =>
      now === step ? writeFileSync(join(bin, 'armed'), '') : rmSync(join(bin, 'armed'), { force: true })

    const job = await prepareJob(options)
    arm('main')
    expect((await job.main({ PATH: bin + delimiter + process.env.PATH })).code).toBe(step === 'main' ? 1 : 0)
    await until(() => existsSync(join(bin, 'doneupdate-index')))
    arm('post')
    await job.post()
    await expectNothingLeft(job)
    expect((await job.run('git status --porcelain; git ls-files -t')).stdout).toBe('H .cursor/mcp.json\n')
  })
})

test('two uses in one job have their own tools, budget, bearer and artifact', async () => {
  const job = await startJob({ ...options, inputs: { enable: 'linear', 'max-calls': 1 } })
  const second = job.use({ enable: 'notion' })
  await second.main()
  expect((await job.call('linear_get_issue', { id: 'ENG-1' })).text).toContain('0 calls left')
  expect((await ask(await second.connect(), 'notion_search', { query: 'spec' })).isError).toBe(false)
  const headers = { authorization: `Bearer ${job.outputs.bearer}` }
  expect((await fetch(second.outputs.url!, { method: 'POST', headers })).status).toBe(403)

  expect((await second.post()).code).toBe(0)
  expect(isRunning(job.state.pid!)).toBe(true)
  expect((await job.post()).code).toBe(0)
  await expectNothingLeft(job)
  const { artifacts } = job.services
  expect(new Set(artifacts.map(({ name }) => name)).size).toBe(2)
  const calls = artifacts.map(({ files }) => parseLog(files['calls.jsonl']!).slice(1, -1))
  expect(calls).toMatchObject([[{ tool: 'notion_search' }], [{ tool: 'linear_get_issue' }]])
})

test('on GitHub Enterprise Server the job passes with its summary, and one warning that there is no artifact', async () => {
  const env = { GITHUB_SERVER_URL: 'https://github.example.com', ACTIONS_RESULTS_URL: undefined }
  const job = await startJob({ ...options, env })
  expect((await job.call('linear_get_issue', { id: 'ENG-1' })).isError).toBe(false)
  const { code, annotations, summary } = await job.post()
  expect(code).toBe(0)
  expect(annotations).toEqual([{ level: 'warning', message: expect.stringMatching(/not uploaded.*Enterprise Server/) }])
  expect(summary).toContain('ENG-1')
  expect(summary).toContain('not uploaded')
  expect([job.requests('artifacts'), job.services.refused]).toEqual([[], []])
  await expectNothingLeft(job)
})

test("a process that takes over a killed proxy's port passes for it neither at finish nor at post", async () => {
  const job = await startJob(options)
  await job.call('linear_get_issue', { id: 'ENG-1' })
  // It has all that an agent can learn, the proxy's own reply to `finish` included.
  const url = new URL('/finish', job.outputs.url)
  const learnt = await fetch(url, { method: 'POST', headers: { authorization: `Bearer ${job.outputs.bearer}` } })
  const [start, , end] = job.log()
  const replayed = (await learnt.json()) as object
  const forged = (path = '') =>
    path.startsWith('/stop') ? { ...replayed, value: { start, calls: [], end } } : replayed
  process.kill(Number(job.state.pid), 'SIGKILL')
  await until(() => !isRunning(job.state.pid!))

  let asked = 0
  const impostor = createServer(({ url }, response) => (asked++, response.end(JSON.stringify(forged(url)))))
  await until(() => once(impostor.listen(Number(url.port), '127.0.0.1'), 'listening').catch(() => false))
  onCleanup(() => impostor.close())
  expect((await job.run('context-proxy finish')).code).toBe(1)
  expect((await job.post()).code).toBe(1)
  expect(asked).toBe(2)
  const log = parseLog(job.services.artifacts[0]!.files['calls.jsonl']!)
  expect(log.slice(1)).toMatchObject([{ tool: 'linear_get_issue' }, { verified: false }])
})
