import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from '@jest/globals'
import { CONFIDENTIAL, PASTED_KEY } from '../src/sample/company/cast.js'
import { ACTION_ROOT, onCleanup, testServices } from './support/index.js'

/** Runs with an empty PATH, so with no git, and a temp folder of its own. */
async function runDemo(prepare: (folder: string) => Record<string, string> = () => ({})) {
  const folder = mkdtempSync(join(tmpdir(), 'demo-test-'))
  onCleanup(() => rmSync(folder, { recursive: true, force: true }))
  const env = { PATH: '', TMPDIR: folder, TEMP: folder, ...prepare(folder) }
  const args = [join(ACTION_ROOT, 'dist', 'cli', 'index.js'), 'demo']
  return { folder, ...(await promisify(execFile)(process.execPath, args, { cwd: folder, env })) }
}

test('shows the answers and the budget, and keeps only the artifact', async () => {
  const { folder, stdout, stderr } = await runDemo()
  expect(stderr).toBe('')
  expect(stdout).toMatch(/^Example Books is a fictional company.*stand-ins/)
  expect(stdout).toMatch(/pr_context[^]*linear_search[^]*notion_get_page[^]*slack_search[^]*context-proxy review/)
  const answers = ['five attempts', 'never retry a 4xx', 'after PR opened', 'Root cause', 'Postgres', '72 hours']
  for (const text of [...answers, '[redacted]', '5 of 40']) expect(stdout).toContain(text)
  expect(stdout).not.toMatch(/warning:|incomplete:/)
  expect(stdout.split('\n').length).toBeLessThan(130)

  const kept = dirname(/Artifact: +(.+\.zip)$/m.exec(stdout)![1]!)
  expect(readdirSync(folder)).toEqual([basename(kept)])
  expect(readFileSync(join(kept, 'report.html'), 'utf8')).toContain('ENG-142')
  const whole = readFileSync(join(kept, 'answers.txt'), 'utf8')
  expect(whole).toContain('Please add jitter')
  for (const text of [CONFIDENTIAL, PASTED_KEY]) expect(whole).not.toContain(text)
})

test("uses none of the caller's proxy, CI variables or checkout", async () => {
  const { origin, tunnels, refused, requests } = await testServices({ company: {} })
  const { folder, stdout } = await runDemo((folder) => {
    mkdirSync(join(folder, '.git'))
    return {
      ...Object.fromEntries(['http_proxy', 'https_proxy', 'HTTP_PROXY', 'HTTPS_PROXY'].map((name) => [name, origin])),
      ...{ NODE_USE_ENV_PROXY: '1', CI: 'true', GITHUB_ACTIONS: 'true', 'INPUT_MAX-CALLS': '1' },
      ...{ GITHUB_OUTPUT: join(folder, 'output'), GITHUB_STEP_SUMMARY: join(folder, 'summary') },
      ...{ GITHUB_EVENT_PATH: join(folder, 'event.json'), ACTIONS_RESULTS_URL: origin },
    }
  })
  expect(stdout).toContain('5 of 40')
  expect([...tunnels, ...refused, ...requests]).toEqual([])
  expect(readdirSync(folder).sort()).toEqual(['.git', expect.stringMatching(/^context-proxy-demo-/)])
})
