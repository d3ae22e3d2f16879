// Whole workflows under act, called from another repository. Other people's actions and cursor-agent are stand-ins.
import { afterEach, beforeAll, beforeEach, describe, expect, test } from '@jest/globals'
import { execSync } from 'node:child_process'
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { parse, stringify } from 'yaml'
import { pullRequestEvent, REPOSITORY, repositoryObject } from '../../src/sample/github.js'
import type { Services } from '../../src/sample/services.js'
import { ACTION, asRunner, HOME, HostedJob, NODE, plant, succeeded, WORKSPACE } from './hosted-job.js'
import { ISSUE_TITLE, startLinear, uploadedCalls } from './sample-services.js'

const [ORIGIN, ARTIFACTS, COMMENT] = ['origin.git', 'artifacts', 'comment'].map((name) => `${HOME}/${name}`)
const STAND_INS = `${HOME}/stand-ins`
const TITLE = 'Retry $(touch ~/injected) "webhooks"'
const HOOKS = JSON.stringify({ hooks: { sessionStart: [{ command: 'echo hooked' }] } })

let job: HostedJob
let services: Services
let env: Record<string, string>
let cursor: Record<string, string>
let commits: string[]

// On a terminal, act can lose a failing step's last lines. With none to open it uses pipes, as the real runner does.
beforeAll(() => void execSync('mount --bind /dev/null /run/stage/root/dev/ptmx'))

beforeEach(async () => {
  job = new HostedJob('sudo')
  ;({ services, env } = await startLinear())
  cpSync('__tests__/system/stand-ins', STAND_INS, { recursive: true })
  plant(`${ACTION}/.github/workflows/agent.yml`, readFileSync('.github/workflows/agent.yml', 'utf8'))
  plant(`${HOME}/.local/bin/gh`, `#!/bin/sh\n{ echo "$@"; cat; } >${COMMENT}`, 0o755)
  const output = await job.output(
    `git init -q; git add .; git commit -qm Start; git rev-parse HEAD; git switch -qc retry
    mkdir .cursor .claude; printenv HOOKS | tee .cursor/hooks.json >.claude/settings.json
    echo '{"mcpServers":{"planted":{"command":"true"}}}' >.cursor/mcp.json
    echo '*.js -diff' >.gitattributes
    echo 'retry(5)' >retry.js; git add .; git commit -qm Retry; git rev-parse HEAD
    git clone -q --bare . ${ORIGIN}; git remote add origin https://github.com/${REPOSITORY}
    mkdir ${ARTIFACTS} ~/dist-package; cd; cp ${STAND_INS}/cursor-agent.mjs dist-package/
    ln -s cursor-agent.mjs dist-package/cursor-agent; tar czf cursor.tgz dist-package; sha256sum <cursor.tgz`,
    { HOOKS },
  )
  const [base, head, checksum] = output.split(/\s/)
  commits = [base, head]
  cursor = { 'cursor-url': `file://${HOME}/cursor.tgz`, 'cursor-sha256': checksum }
})

afterEach(() => services.close())

function opened(fork?: string | null, visibility?: 'public') {
  const event = pullRequestEvent({ number: 7, title: TITLE, body: 'Fixes ENG-142', branch: 'retry', fork }, visibility)
  const { base, head } = event.pull_request as Record<string, { sha: string }>
  ;[base.sha, head.sha] = commits
  return event
}

/** A `/review` comment, and GitHub's answer about its pull request. */
function commented(fork?: string) {
  const body = opened(fork).pull_request
  services.intercept(({ url, headers }) => {
    const isAllowed = headers.authorization === `Bearer ${services.tokens.github}`
    return isAllowed && url.endsWith(`${REPOSITORY}/pulls/7`) && { status: 200, body }
  })
  const comment = { body: '/review please', author_association: 'MEMBER' }
  return { action: 'created', issue: { number: 7, pull_request: {} }, comment, repository: repositoryObject() }
}

function example(name: string, inputs: object = {}) {
  const workflow = parse(readFileSync(`examples/workflows/${name}.yml`, 'utf8'))
  Object.assign(Object.values<{ with: object }>(workflow.jobs)[0].with, cursor, inputs)
  return workflow
}

async function act(workflow: object, event: object, secrets: object = {}, actor = 'sample-author') {
  const text = stringify(workflow)
  plant(`${WORKSPACE}/.github/workflows/caller.yml`, text)
  plant(`${HOME}/event.json`, JSON.stringify(event))
  const used = `${text}${readFileSync('.github/workflows/agent.yml', 'utf8')}`.matchAll(/uses: (actions\/(.+?)@\w+)/g)
  const { linear: LINEAR_TOKEN, github: GITHUB_TOKEN } = services.tokens
  const pairs = (flag: string, values: object) => Object.entries(values).flatMap((pair) => [flag, pair.join('=')])
  const command = [
    ...[
      '/run/stage/bin/act',
      'comment' in event ? 'issue_comment' : 'pull_request',
      '--eventpath',
      `${HOME}/event.json`,
    ],
    ...['--platform', 'ubuntu-latest=-self-hosted', '--container-daemon-socket', '-'],
    ...['--action-offline-mode', '--no-cache-server', '--no-skip-checkout', '--actor', actor],
    ...pairs('--local-repository', {
      'org/context-proxy-action@v1': ACTION,
      'org/context-proxy-action@v1.0.0': ACTION,
      ...Object.fromEntries([...used].map(([, action, name]) => [action, `${STAND_INS}/${name}`])),
    }),
    ...pairs('--env', { ...env, ORIGIN, ARTIFACTS }),
    ...pairs('--secret', { CURSOR_API_KEY: 'dummy-cursor-key', LINEAR_TOKEN, GITHUB_TOKEN, ...secrets }),
  ]
  const PATH = `${HOME}/.local/bin:${resolve(NODE, '..')}:/usr/bin:/bin`
  const result = await asRunner(command, { HOME, PATH, ACT_DISABLE_VERSION_CHECK: '1' }, 'sudo')
  return { ...result, log: result.stdout + result.stderr }
}

const answerFile = (name = 'answer.md') => readFileSync(`${ARTIFACTS}/${readdirSync(ARTIFACTS)[0]}/${name}`, 'utf8')

test('a plain workflow gives cursor-agent its tools, finishes, and uploads the log', async () => {
  const steps = [
    { uses: 'actions/checkout@v6', with: { ref: 'retry' } },
    { uses: 'org/context-proxy-action@v1.0.0', with: { 'linear-token': '${{ secrets.LINEAR_TOKEN }}' } },
    {
      run: `${STAND_INS}/cursor-agent.mjs --print --trust --approve-mcps Review >${COMMENT}`,
      env: { CURSOR_API_KEY: 'a' },
    },
    { run: 'test -z "$(git status --porcelain)"; context-proxy finish --require-call; grep planted .cursor/mcp.json' },
  ]
  const workflow = { on: 'pull_request', jobs: { review: { 'runs-on': 'ubuntu-latest', steps } } }
  const { stdout } = succeeded(await act(workflow, opened()))
  expect(JSON.parse(readFileSync(COMMENT, 'utf8'))).toMatchObject({
    servers: ['context'],
    hooks: [],
    issue: expect.stringContaining(ISSUE_TITLE),
  })
  expect(uploadedCalls(services)).toEqual(['linear_get_issue: answered'])
  expect(stdout + JSON.stringify(services.artifacts[0].files)).not.toContain(services.tokens.linear)
})

test("the README's first workflow works, with the stand-in in place of Cursor's installer", async () => {
  const workflow = parse(/```yaml\n([^]*?)```/.exec(readFileSync('README.md', 'utf8'))[1])
  const [checkout, install] = workflow.jobs.review.steps
  checkout.with.ref = 'retry'
  install.run = install.run.replace(/^curl .* \| bash/, `ln -s ${STAND_INS}/cursor-agent.mjs ~/.local/bin/cursor-agent`)
  expect(install.run).not.toContain('curl')
  const { stdout } = succeeded(await act(workflow, opened()))
  expect(stdout).toMatch(new RegExp(`pr\\.diff.*pr_context.*${ISSUE_TITLE}`))
  expect(uploadedCalls(services)).toEqual(['linear_get_issue: answered'])
})

describe('the reusable workflow', () => {
  test('reviews a pull request, and a second job posts the answer', async () => {
    succeeded(await act(example('review', { model: 'a model' }), opened()))
    const answer = answerFile()
    expect(JSON.parse(answer)).toEqual({
      prompt: expect.stringMatching(/^Review this pull request[^]*diff\.patch[^]*linear_get_issue/),
      model: 'a model',
      servers: ['context'],
      hooks: [],
      files: [`${TITLE}\n`, 'Fixes ENG-142\n', expect.stringContaining('+retry(5)')],
      issue: expect.stringContaining(ISSUE_TITLE),
    })
    expect(readFileSync(COMMENT, 'utf8')).toBe(`pr comment 7 --repo ${REPOSITORY} --body-file -\n${answer}`)
    expect(uploadedCalls(services)).toEqual(['linear_get_issue: answered'])
    expect(existsSync(`${HOME}/injected`)).toBe(false)
  })

  test('reviews on a comment, with a shell that is confined', async () => {
    succeeded(await act(example('review-on-comment', { 'agent-permissions': 'shell' }), commented()))
    expect(JSON.parse(answerFile())).toMatchObject({ shell: 'no sudo\n', files: { 0: `${TITLE}\n` } })
    expect(readFileSync(COMMENT, 'utf8')).toContain(ISSUE_TITLE)
  })

  test("hands the agent's edits to a job that commits them", async () => {
    succeeded(await act(example('commit-edits'), opened()))
    expect(answerFile('changes.patch').match(/^diff .*/gm)).toHaveLength(2)
    expect(await job.output(`git -C ${ORIGIN} diff --name-only ${commits[1]} retry`)).toBe('CHANGELOG.md\n')
  })

  test('lets no other file go with a rename to the one that is committed', async () => {
    succeeded(await act(example('commit-edits', { model: 'mover' }), opened()))
    expect(await job.output(`git -C ${ORIGIN} diff --no-renames --name-only ${commits[1]} retry`)).toBe(
      'CHANGELOG.md\n',
    )
  })

  test('cuts a long answer for the output only, and obeys nothing in it', async () => {
    const { log } = await act(example('review', { model: 'wordy' }), opened())
    expect(readFileSync(COMMENT, 'utf8')).toMatch(/éé\n\n\(Cut here/)
    expect(answerFile()).toContain('é'.repeat(40_000))
    expect(log).not.toMatch(/❗.*planted/)
  })

  test.each([
    ['a fork', 'comes from a fork', () => act(example('review'), opened('outsider/shop'), { CURSOR_API_KEY: '' })],
    ['a deleted fork', 'comes from a fork', () => act(example('review'), opened(null))],
    ["a comment on a fork's", 'comes from a fork', () => act(example('review-on-comment'), commented('outsider/shop'))],
    ['Dependabot', 'Dependabot', () => act(example('review'), opened(), { CURSOR_API_KEY: '' }, 'dependabot[bot]')],
    ['a public repository', 'is public', () => act(example('review'), opened(undefined, 'public'))],
  ])('skips %s with a notice', async (_, reason, run) => {
    expect(succeeded(await run()).stdout).toMatch(new RegExp(`The agent was skipped: .*${reason}`))
    expect(services.requests.filter(({ service }) => service !== 'github')).toEqual([])
    expect([readdirSync(ARTIFACTS), existsSync(COMMENT)]).toEqual([[], false])
  })

  test.each([
    [{ 'cursor-sha256': '' }, {}, 'does not match its checksum'],
    [{ model: 'idle' }, {}, '--require-call'],
    [{ model: 'leaky' }, {}, 'The answer holds CURSOR_API_KEY'],
    [{ 'pull-request': 'seven' }, {}, 'must be the number or the link'],
    [{ 'pull-request': 'https://github.com/other/repository/pull/7' }, {}, 'a pull request of this repository'],
    [
      { 'pull-request': ` https://github.com/${REPOSITORY}/pull/8/files ` },
      {},
      'Pull request 8 could not be looked up',
    ],
    [{}, { CURSOR_API_KEY: '' }, 'CURSOR_API_KEY is empty'],
  ])('fails with %j %j, and publishes no answer', async (inputs, secrets, reason) => {
    const { status, log } = await act(example('review', inputs), opened(), secrets)
    expect([status, log]).toEqual([1, expect.stringContaining(reason)])
    expect([readdirSync(ARTIFACTS), existsSync(COMMENT)]).toEqual([[], false])
  })
})
