// The parts of the sandbox that need no namespace. __tests__/system tries the sandbox itself.
import { describe, expect, test } from '@jest/globals'
import fc from 'fast-check'
import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { withoutCredentials } from '../src/sandbox/git.js'
import { startScript } from '../src/sandbox/scripts.js'
import { defuseStream } from '../src/sandbox/step-log.js'
import { survey } from '../src/sandbox/survey.js'

/** The search needs GNU find, and names that are not UTF-8. */
const onLinux = process.platform === 'linux' ? test : test.skip
const SEEDED = { seed: 5, numRuns: 500 }

function defused(bytes: Buffer, cuts: number[] = []): Promise<string> {
  const borders = [0, ...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length]
  return text(Readable.from(borders.slice(1).map((end, at) => bytes.subarray(borders[at], end))).pipe(defuseStream()))
}

/** As the runner reads a log. */
function hasCommand(log: string): boolean {
  return log.split(/[\r\n]/).some((line) => /^[\s\u0085]*::/.test(line) || line.includes('##['))
}

describe("the step's log", () => {
  const pieces = fc.constantFrom(
    ':',
    '::',
    '#',
    '##',
    '[',
    '\n',
    '\r',
    ' ',
    '\t',
    '\u0085',
    '\u3000',
    '\ufeff',
    'é',
    'a',
  )
  const output = fc.array(pieces, { maxLength: 30 }).map((parts) => parts.join(''))
  const cuts = fc.array(fc.nat(), { maxLength: 12 })

  test('gets no workflow command, and only spaces more, wherever chunks and launches divide the output', () =>
    fc.assert(
      fc.asyncProperty(output, output, cuts, async (first, second, cuts) => {
        const log = (await defused(Buffer.from(`a${first}`), cuts)) + (await defused(Buffer.from(`a${second}`), cuts))
        const joined = (await defused(Buffer.from(`\n${first}`), cuts)) + (await defused(Buffer.from(second), cuts))
        expect(hasCommand(log) || hasCommand(joined)).toBe(false)
        expect(log.replaceAll(' ', '')).toBe(`a${first}a${second}`.replaceAll(' ', ''))
      }),
      SEEDED,
    ))

  test('gets ordinary text as it is', async () => {
    const ordinary = '## Review\nstd::vector, [a](#b)\n  : note\r\nVerdict:'
    expect(await defused(Buffer.from(ordinary))).toBe(ordinary)
  })

  test('gets no byte order mark of another encoding', async () => {
    expect(await defused(Buffer.from('\ufeff::error::a', 'utf16le'))).toMatch(/^\ufffd\ufffd:/)
  })
})

describe("git's config", () => {
  test.each([
    '[http "https://github.com/"]\n\textraheader = AUTHORIZATION: basic decoy',
    '[HTTP] extraHeader = decoy',
    '[core] [http]\nextraheader = decoy',
    '[http]\r\n\textraheader = basic \\\r\n[core]\\\r\ndecoy',
    '[remote "origin"]\n\turl = https://user:de@coy-decoy@github.com/a/b\n\tproxy = user:decoy@host',
    '[branch "main"]\n\tremote = "https://decoy@github.com/a/b"',
    '[submodule "https://decoy@github.com/a"]\n\turl = https://decoy@github.com/a/b',
    '[url "https://decoy@github.com/"]\n\tinsteadOf = git@github.com:',
    '[credential]\n\thelper = "!echo password=decoy"',
    '[core]\n\tsshCommand = sshpass -p decoy ssh\n# decoy',
    '[includeIf "gitdir:/a"]\n\tpath = /decoy',
  ])('loses the credential in %j', (config) => {
    expect(withoutCredentials(`[core]\n\tbare = false\n${config}\n`)).not.toContain('decoy')
  })

  test('keeps what git needs', () => {
    const config =
      '[core]\n\tworktree = ../a\n[extensions]\n\tobjectFormat = sha256\n[remote "o"]\n\turl = git@host:a\n'
    expect(withoutCredentials(config)).toBe(config)
  })
})

describe('the start script', () => {
  const show = [process.execPath, '-p', 'JSON.stringify([process.argv.slice(1), process.env])', '--']
  const started = (args: string[], env: NodeJS.ProcessEnv) =>
    JSON.parse(execFileSync('/bin/sh', ['-c', startScript([...show, ...args], env, '/')], { env: {} }).toString())

  test('hands over any text as text', () => {
    const word = fc.string({ unit: fc.constantFrom(...`'"\\$\`(){};*\n é-a`) })
    const words = fc.sample(word, { ...SEEDED, numRuns: 200 })
    const env = Object.fromEntries(words.map((value, at) => [`V${at}`, value]))
    expect(started(words, env)).toEqual([words, expect.objectContaining(env)])
  })

  test("drops the runner's variables and keeps the step's", () => {
    const runner = ['ACTIONS_RUNTIME_TOKEN', 'ACTIONS_ID_TOKEN_REQUEST_TOKEN', 'GITHUB_ENV', 'SSH_AUTH_SOCK', 'a;b']
    const env = { ...Object.fromEntries(runner.map((name) => [name, 'a'])), NEW: '/t/_runner_file_commands/new' }
    expect(started([], { ...env, CURSOR_API_KEY: 'key' })[1]).toEqual({ PWD: '/', CURSOR_API_KEY: 'key' })
  })

  test('runs nothing when it is cut short', () => {
    const { status, stdout } = spawnSync('/bin/sh', ['-c', startScript(['echo', 'ran'], {}, '/').slice(0, -1)])
    expect([status, stdout.length]).toEqual([2, 0])
  })
})

test.each(['darwin', 'win32'])('on %s, context-sandbox says why it runs nothing', (platform) => {
  const folder = mkdtempSync(join(tmpdir(), 'sandbox-'))
  const pretend = `data:text/javascript,Object.defineProperty(process,"platform",{value:"${platform}"})`
  const args = ['--import', pretend, 'dist/sandbox/index.js', folder, 'touch', join(folder, 'ran')]
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' })
  expect([status, existsSync(join(folder, 'ran'))]).toEqual([125, false])
  expect(stderr).toContain(`cannot confine a command on ${platform}`)
  rmSync(folder, { recursive: true })
})

onLinux('the search of the workspace finds the same, however it is divided', async () => {
  const name = fc.constantFrom('a', 'b', 'c', 'd', 'e f', '-g', 'h\n', 'odd\xff', '.git')
  const entry = fc.tuple(fc.array(name, { minLength: 1, maxLength: 4 }), fc.constantFrom('file', 'folder', 'link'))
  for (const entries of fc.sample(fc.array(entry, { maxLength: 150, size: 'max' }), { ...SEEDED, numRuns: 20 })) {
    const root = mkdtempSync(join(tmpdir(), 'survey-'))
    const bytes = (names: string[]) => Buffer.from(join(root, ...names), 'latin1')
    const expected = new Set<string>()
    for (const [at, [names, kind]] of entries.entries()) {
      const parent = [...names, String(at)]
      const path = bytes([...parent, '.git'])
      mkdirSync(kind === 'folder' ? path : bytes(parent), { recursive: true })
      if (kind === 'file') writeFileSync(path, '')
      if (kind === 'link') symlinkSync(root, path)
      expected.add(path.toString('latin1').replace(/(?<=\/\.git)\/.*/s, ''))
    }
    symlinkSync(root, join(root, 'loop'))
    execFileSync('mkfifo', [join(root, 'pipe')])
    const found = (await survey([root])).map((path) => path.toString('latin1'))
    rmSync(root, { recursive: true })
    expect(found.sort()).toEqual([...expected, join(root, 'pipe')].sort())
  }
})

onLinux('the search of the workspace goes below the longest path that the kernel takes', async () => {
  const root = mkdtempSync(join(tmpdir(), 'survey-'))
  execFileSync('bash', ['-c', 'for _ in {1..20}; do mkdir $0; cd $0; done; mkdir .git', 'a'.repeat(250)], { cwd: root })
  const found = await survey([root]).finally(() => execFileSync('rm', ['-r', root]))
  expect(found.map(String)).toEqual([expect.stringMatching(/a\/\.git$/)])
})
