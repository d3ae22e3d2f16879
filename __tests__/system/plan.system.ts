// The reusable workflow's first step, on the events that name a pull request without describing it.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from '@jest/globals'
import { parse } from 'yaml'

const { run } = parse(readFileSync('.github/workflows/agent.yml', 'utf8')).jobs.agent.steps[0]
const repository = { id: 1, full_name: 'example/shop', private: true }
/** Describes the pull request whose number ends the address. */
const CURL = `curl() {
  jq -n --argjson number "$(basename "\${@: -1}")" '{ $number, head: { repo: { full_name: "example/shop" } } }' >"$pull"
}`

function plan(event: object) {
  const folder = mkdtempSync(join(tmpdir(), 'plan-'))
  const files = { GITHUB_EVENT_PATH: join(folder, 'event.json'), GITHUB_OUTPUT: join(folder, 'output') }
  writeFileSync(files.GITHUB_EVENT_PATH, JSON.stringify({ repository, ...event }))
  writeFileSync(files.GITHUB_OUTPUT, '')
  const env = { ...files, PATH: process.env.PATH, RUNNER_TEMP: folder, GITHUB_REPOSITORY: 'example/shop' }
  execFileSync('bash', ['--norc', '-eo', 'pipefail', '-c', `${CURL}\n${run}`], { env: { ...env, HAS_KEY: 'true' } })
  return readFileSync(files.GITHUB_OUTPUT, 'utf8').split('\n')[0]
}

const [foreign, own] = [
  { number: 3, base: { repo: { id: 2 } } },
  { number: 7, base: { repo: { id: 1 } } },
]
const suite = { head_branch: 'retry', pull_requests: [foreign, own] }

test.each([
  ['a run', { workflow_run: { ...suite, head_repository: repository } }, 'number=7'],
  [
    "a run with only another's pull request",
    { workflow_run: { pull_requests: [foreign], head_repository: repository } },
    '',
  ],
  ['a check suite', { check_suite: suite }, 'number=7'],
  ['a check run', { check_run: { check_suite: suite } }, 'number=7'],
  [
    "a fork's check",
    { check_suite: { head_branch: null, pull_requests: [] } },
    'skipped=the pull request comes from a fork',
  ],
  ['a merge queue', { merge_group: { head_ref: 'refs/heads/gh-readonly-queue/main/pr-7-0a1b2c' } }, 'number=7'],
  ['a push', {}, ''],
])('%s', (_, event, expected) => expect(plan(event)).toBe(expected))
