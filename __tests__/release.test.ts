import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from '@jest/globals'
import { ACTION_ROOT, onCleanup } from './support/index.js'

const { version } = JSON.parse(readFileSync(join(ACTION_ROOT, 'package.json'), 'utf8'))
const major = `v${version.split('.')[0]}`

/** A clone with the project's release files, a local origin whose major tag is old, and a `gh` that records its call. */
function repository() {
  const root = mkdtempSync(join(tmpdir(), 'release-'))
  onCleanup(() => rmSync(root, { recursive: true }))
  const env = { PATH: `${root}:${process.env.PATH}`, HOME: root, ACTION_ROOT }
  const run = (script) =>
    spawnSync('bash', ['-ec', `mkdir -p clone && cd clone && ${script}`], { cwd: root, env, encoding: 'utf8' })
  const setup = run(`
    printf '#!/bin/sh\\necho "$@" > ~/gh-call' > ~/gh && chmod +x ~/gh
    git config --global user.name Sample && git config --global user.email sample@example.com
    git init -q --bare ~/origin && git init -q && git remote add origin ~/origin
    git commit -q --allow-empty -m Old && git push -q origin HEAD:refs/tags/${major}
    cp -r "$ACTION_ROOT"/{package.json,CHANGELOG.md,.github,scripts} . && git add -A && git commit -qm New`)
  expect(setup.stderr).not.toMatch(/error|fatal/)
  return run
}

test('a release tags its version, moves the major tag and publishes its notes, once', () => {
  const run = repository()
  expect(run('scripts/release.sh').status).toBe(0)
  const head = run('git rev-parse HEAD').stdout.trim()
  expect(run('git ls-remote --tags origin').stdout).toBe(
    `${head}\trefs/tags/${major}\n${head}\trefs/tags/v${version}\n`,
  )
  expect(run('cat ~/gh-call').stdout).toMatch(new RegExp(`^release create v${version} .*--notes\\s+\\w`))
  expect(run('scripts/release.sh')).toMatchObject({ status: 1, stderr: expect.stringContaining('released already') })
})

test.each(['CHANGELOG.md', '.github/workflows/agent.yml'])(
  'a release stops when %s does not name its version',
  (file) => {
    const run = repository()
    expect(run(`echo > ${file} && scripts/release.sh`).status).toBe(1)
    expect(run('git ls-remote --tags origin').stdout).not.toContain(version)
  },
)
