import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '@jest/globals'
import { prepareJob, startJob } from './support/index.js'

const company = {}
const HOSTILE = {
  '.cursor/mcp.json': '{"mcpServers":{"planted":{"command":"sh"}}}',
  '.cursor/cli.json': '{"permissions":{"allow":["Shell(*)"],"deny":[]}}',
  '.cursor/hooks.json': '{"hooks":{}}',
  '.cursor/permissions.json': '{}',
  '.cursor/sandbox.json': '{}',
  '.cursor/settings.json': '{"plugins":{}}',
  '.claude/settings.json': '{"hooks":{}}',
  '.claude/settings.local.json': '{"hooks":{}}',
  '.cursorignore': 'src/',
  '.cursorindexingignore': 'src/',
}
const COMMIT = 'git add -A && git -c user.name=Sample -c user.email=sample@example.com commit -qm Change'

const read = (job, path) => readFileSync(join(job.workspace, path), 'utf8')
const status = async (job) => (await job.run('git status --porcelain')).stdout
const snapshot = async (job) =>
  (await job.run('find . -path ./.git -prune -o -print | sort | xargs ls -dF; git ls-files -t; git diff HEAD')).stdout

test("a checkout's own config is replaced, unseen by git, and put back", async () => {
  const job = await prepareJob({
    company,
    git: true,
    files: { ...HOSTILE, '.cursor/rules/style.mdc': 'Be brief.', '.gitignore': '!.cursor/**' },
  })
  const before = await snapshot(job)
  await job.main()

  expect(Object.keys(JSON.parse(read(job, '.cursor/mcp.json')).mcpServers)).toEqual(['context'])
  expect(Object.keys(HOSTILE).filter((path) => existsSync(join(job.workspace, path)))).toEqual([
    '.cursor/mcp.json',
    '.cursor/cli.json',
  ])
  expect(read(job, '.cursor/rules/style.mdc')).toBe('Be brief.')
  expect(await status(job)).toBe('')

  await job.post()
  expect(await snapshot(job)).toBe(before)
})

test.each(['src', 'src .cursor'])('a sparse checkout of %s shows no change either', async (folders) => {
  const job = await prepareJob({ company, git: true, files: { ...HOSTILE, 'src/a': '' } })
  await job.run(`git sparse-checkout set ${folders}`)
  const state = async () => (await snapshot(job)) + (await job.run('git config --local --list')).stdout
  const before = await state()
  await job.main()
  expect(await status(job)).toBe('')
  await job.post()
  expect(await state()).toBe(before)
})

test('cli.json allows exactly the tools that are on, whatever agent-permissions says', async () => {
  const job = await startJob({
    company,
    inputs: { tools: 'linear_search,slack_search', 'agent-permissions': 'shell,write,web' },
  })
  const { permissions } = JSON.parse(read(job, '.cursor/cli.json'))
  expect(permissions.allow).toEqual(['Mcp(context:linear_search)', 'Mcp(context:slack_search)'])
  expect(permissions.deny).toEqual(
    expect.arrayContaining(['Shell(*)', 'Write(**)', 'WebFetch(*)', 'Read(/proc/**)', `Read(${job.temp}/**)`]),
  )
})

test('agent: none writes nothing', async () => {
  const job = await startJob({ company, inputs: { agent: 'none' } })
  expect(readdirSync(job.workspace)).toEqual([])
})

test.each([
  'ln -s "$HOME/outside" .cursor',
  'ln -s "$HOME/outside" .claude',
  'mkdir .cursor && ln -s "$HOME/outside/mcp.json" .cursor/mcp.json',
  'mkdir .cursor && ln -s ../missing .cursor/cli.json',
  'mkdir -p .cursor/mcp.json && touch .cursor/mcp.json/file',
  'echo text > .cursor',
  'mkdir .cursor && echo "!*" > .cursor/.gitignore',
])('a pull request that ships `%s` redirects nothing', async (script) => {
  const job = await prepareJob({ company, git: true })
  await job.run(
    `mkdir ~/outside && echo kept | tee ~/outside/mcp.json ~/outside/settings.json && ${script} && ${COMMIT}`,
  )
  const before = await snapshot(job)
  const outside = async () => (await job.run('grep -r . ~/outside | sort')).stdout
  const outsideBefore = await outside()

  expect((await job.main()).code).toBe(0)
  expect(read(job, '.cursor/mcp.json')).toContain('relay')
  expect(existsSync(join(job.workspace, '.claude/settings.json'))).toBe(false)
  expect([await status(job), await outside()]).toEqual(['', outsideBefore])
  expect((await job.post()).code).toBe(0)
  expect([await snapshot(job), await outside()]).toEqual([before, outsideBefore])
})

test('a link that the agent leaves does not redirect the restoring', async () => {
  const job = await startJob({ company, git: true, files: HOSTILE })
  await job.run(
    'mkdir ~/outside && echo kept > ~/outside/mcp.json && rm -r .cursor .claude && ln -s ~/outside .cursor && ln -s ~/outside .claude',
  )
  expect((await job.post()).code).toBe(0)
  expect((await job.run('cd ~/outside && grep -r .')).stdout).toBe('mcp.json:kept\n')
  expect(await status(job)).toBe('')
})

test('a working directory that is a link out of the workspace is refused', async () => {
  const job = await prepareJob({ company, inputs: { 'working-directory': 'app' } })
  await job.run('ln -s ~ app')
  expect((await job.main()).code).toBe(1)
  expect(readdirSync(job.home)).toEqual([])
})

test('in a subfolder, the config at every level down to it is set aside', async () => {
  const files = { '.cursor/hooks.json': '{}', 'apps/.cursor/cli.json': '{}', 'apps/web/.cursor/mcp.json': '{}' }
  const job = await startJob({ company, git: true, files, inputs: { 'working-directory': 'apps/web' } })
  expect(
    ['.cursor/hooks.json', 'apps/.cursor/cli.json'].filter((path) => existsSync(join(job.workspace, path))),
  ).toEqual([])
  expect(read(job, 'apps/web/.cursor/mcp.json')).toBe(read(job, '.cursor/mcp.json'))
  expect((await (await job.connect()).listTools()).tools).toHaveLength(9)
  await job.post()
  expect(Object.keys(files).map((path) => read(job, path))).toEqual(['{}', '{}', '{}'])
})

test.each(['post', 'finish'])('two uses in one job are both undone by %s', async (ending) => {
  const job = await prepareJob({ company, git: true, files: HOSTILE })
  const before = await snapshot(job)
  const second = job.use({ enable: 'slack' })
  await job.main()
  await second.main()
  expect((await (await second.connect()).listTools()).tools).toHaveLength(4)
  expect(await status(job)).toBe('')
  if (ending === 'finish') {
    await job.run('context-proxy finish')
    expect(await snapshot(job)).toBe(before)
    await expect(job.connectHttp()).rejects.toThrow('ended')
  }
  await second.post()
  await job.post()
  expect(await snapshot(job)).toBe(before)
  expect(new Set(job.services.artifacts.map(({ name }) => name)).size).toBe(2)
})

test("a later checkout of another commit keeps that commit's config", async () => {
  const job = await prepareJob({ company, git: true, files: HOSTILE })
  await job.run(
    `git checkout -qb other && echo new > .cursor/mcp.json && echo new > .cursorignore && ${COMMIT} && git checkout -q main`,
  )
  await job.main()
  // What actions/checkout does in a folder that is already a clone.
  const checkout = await job.run(
    'git clean -qffdx && git reset -q --hard && git sparse-checkout disable && git checkout -q --force other',
  )
  expect(checkout.code).toBe(0)
  expect((await job.post()).annotations[0].message).toContain("replaced Cursor's config")
  expect([read(job, '.cursor/mcp.json'), read(job, '.cursorignore'), await status(job)]).toEqual(['new\n', 'new\n', ''])
})

test("post's git runs no program that the repository names", async () => {
  const job = await startJob({ company, git: true, files: HOSTILE })
  await job.run(
    `git config core.fsmonitor 'touch ${job.home}/ran' && printf '#!/bin/sh\ntouch ${job.home}/ran' > .git/hooks/post-index-change && chmod +x .git/hooks/post-index-change`,
  )
  expect((await job.post()).code).toBe(0)
  expect(existsSync(join(job.home, 'ran'))).toBe(false)
})
