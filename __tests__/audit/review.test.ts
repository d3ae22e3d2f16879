import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { afterEach, beforeEach, expect, test } from '@jest/globals'
import { strToU8, Zip, ZipDeflate, zipSync } from 'fflate'
import { writeLog } from '../../src/audit/read-log.js'
import { ACTIVE_IN_A_LOG, call, FIXTURE, HOSTILE, issue, runOf, runQuoting } from './runs.js'

let folder: string
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'review-'))
})
afterEach(() => rmSync(folder, { recursive: true }))

function save(name: string, content: string | Uint8Array) {
  mkdirSync(dirname(join(folder, name)), { recursive: true })
  writeFileSync(join(folder, name), content)
  return name
}

const review = (...args: string[]) =>
  spawnSync(process.execPath, [resolve('dist/cli/index.js'), 'review', ...args], { cwd: folder, encoding: 'utf8' })

/** Streamed, as the artifact client writes it: the sizes come after the data. */
function artifactZip(log: string) {
  const chunks = []
  const zip = new Zip((_, chunk) => chunks.push(chunk))
  for (const [name, content] of Object.entries({ 'report.html': '<p>', 'calls.jsonl': log })) {
    const file = new ZipDeflate(name)
    zip.add(file)
    file.push(strToU8(content), true)
  }
  zip.end()
  return Buffer.concat(chunks)
}

test.each([
  ['a log', () => save('calls.jsonl', FIXTURE)],
  ['a zip', () => save('artifact.zip', artifactZip(FIXTURE))],
  ['a zip that lost its extension', () => save('download', artifactZip(FIXTURE))],
  ['a folder', () => [save('run/a/calls.jsonl', FIXTURE), save('run/a/._calls.jsonl', '\0'), 'run'].at(-1)],
])('prints the findings of %s', (_, make) => {
  const { status, stdout, stderr } = review(make())
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
  expect(stdout).toMatch(/^Within budget: 12 calls/)
  expect(stdout).toMatch(/Linear +ENG-412 +https:\/\/linear.app\/example\/issue\/ENG-412\n/)
  expect(stdout).toMatch(/Found nothing +notion_search "refund rollout plan"/)
})

test.each([
  ['broke a budget', writeLog(runOf([call(), call({ outcome: 'over_budget' })])), 1],
  ['is unverified', writeLog(runOf([call()], { verified: false })), 1],
  ['was cut short', FIXTURE.slice(0, -20), 1],
  ['made no call', writeLog(runOf([])), 0],
])('when one run %s, the exit code tells', (_, log, code) => {
  expect(review(save('good.jsonl', FIXTURE), save('other.jsonl', log)).status).toBe(code)
})

test('over many runs, gives the use of each budget, the most-read items and the commonest errors', () => {
  for (const count of [1, 2, 3, 10]) {
    const calls = [
      call({ outcome: 'error', error: `ENG-${count} was not found.` }),
      ...Array(count).fill(call({ items: [issue(`OPS-${count}`), issue('ENG-7')] })),
      call({ tool: 'linear_search', items: [issue('ENG-8')] }),
    ]
    save(`runs/${count}.zip`, artifactZip(writeLog(runOf(calls))))
  }
  const { stdout } = review('runs', 'runs/1.zip', '--html', 'all.html')
  expect(stdout).toMatch(/^4 runs: 4 within budget/)
  expect(stdout).toMatch(/Calls +4.5 +12 +40\n/)
  expect(stdout).toMatch(/Most read\n +4 runs +Linear ENG-7 /)
  expect(stdout).not.toContain('ENG-8')
  expect(stdout).toMatch(/Commonest errors\n +4 calls +linear_get_issue → ENG-1 was not found/)
  expect(readFileSync(join(folder, 'all.html'), 'utf8')).toContain('4 runs: 4 within budget')

  const { overview, runs } = JSON.parse(review('runs', '--json').stdout)
  expect(overview.budgets[0]).toEqual({ name: 'max-calls', median: 4.5, maximum: 12, allowed: 40 })
  expect(runs[0]).toMatchObject({ status: 'ok', listed: [{ id: 'ENG-8' }], concerns: [{ kind: 'error', call: 1 }] })
})

test('hostile text and file names do nothing to a terminal or a step log, and --json keeps them exactly', () => {
  const text = HOSTILE.join('')
  const log = save('runs/\n::error::\u001b[2J.jsonl', writeLog(runQuoting(text)))
  save('runs/##[error]\u001b.jsonl', 'not a log')
  for (const [index, one] of HOSTILE.entries()) save(`runs/${index}.jsonl`, writeLog(runQuoting(one)))
  for (const args of [[log], ['runs'], ['runs', '--json']]) {
    const { stdout, stderr } = review(...args)
    expect(stdout).toContain('evil.example')
    expect(stdout + stderr).not.toMatch(ACTIVE_IN_A_LOG)
  }
  expect(JSON.parse(review(log, '--json').stdout).runs[0].concerns[0].arguments).toEqual({ [text]: text })
})

/** A zip of 4 MiB of blanks, whose directory states another size. */
function zipStating(size: number) {
  const zip = Buffer.from(zipSync({ 'calls.jsonl': Buffer.alloc(4 << 20, ' ') }))
  zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24)
  return zip
}

test.each([
  ['a file that is no log', () => save('x', '<html>'), /Cannot review x: not a call log/],
  ['a newer log', () => save('x', FIXTURE.replaceAll('"v":1', '"v":2')), /newer release/],
  ['another artifact', () => save('x', zipSync({ 'a.txt': strToU8('a') })), /has no calls.jsonl/],
  ['a cut zip', () => save('x', artifactZip(FIXTURE).subarray(0, 500)), /download it again/],
  ['a zip that unpacks to 2 GiB', () => save('x', zipStating(2 ** 31)), /too large: 2048 MiB, and the limit is 64 MiB/],
  ['a zip that understates its size', () => save('x', zipStating(10)), /too many bytes/],
  ['a huge file', () => [truncateSync(join(folder, save('x', '')), 2 ** 27), 'x'][1], /too large: 128 MiB/],
  ['a missing path', () => 'nowhere', /nowhere: no such file or folder/],
  ['a folder with no run', () => '.', /no .jsonl or .zip file/],
  ['an unknown option', () => '--xml', /--xml/],
  ['no path', () => '--json', /Name a log/],
])('refuses %s, and says why', (_, make, message) => {
  const { status, stderr } = review(make(), '--html', 'out.html')
  expect(stderr).toMatch(message)
  expect(status).toBe(2)
  expect(existsSync(join(folder, 'out.html'))).toBe(false)
})

test('one unreadable file is named, and does not hide the others', () => {
  const { status, stdout, stderr } = review(save('bad.jsonl', 'x\ny'), 'missing.zip', save('good.jsonl', FIXTURE))
  expect(stdout).toContain('Within budget')
  expect(stderr).toContain('bad.jsonl: not a call log')
  expect(status).toBe(2)
})

test('--html with no file of its own overwrites no log', () => {
  const { status, stderr } = review('--html', save('a.jsonl', FIXTURE), save('b.jsonl', FIXTURE))
  expect([status, stderr]).toEqual([2, expect.stringContaining('takes the file to write')])
  expect(readFileSync(join(folder, 'a.jsonl'), 'utf8')).toBe(FIXTURE)
})

test('the example in the documentation is a whole log', () => {
  const [, example] = /```json\n([^]*?)```/.exec(readFileSync('docs/call-log.md', 'utf8'))
  expect(review(save('calls.jsonl', example)).stdout).toMatch(/^Within budget: 1 call, 1 item opened\n/)
})
