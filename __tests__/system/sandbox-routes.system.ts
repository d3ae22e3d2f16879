// Each route is tried twice against a decoy: it must be closed inside the sandbox, and open without it.
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals'
import { execFileSync, spawn, type ChildProcess } from 'node:child_process'
import { chmodSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { createServer, type Server } from 'node:net'
import { dirname } from 'node:path'
import { ACTION, HOME, HostedJob, plant, ROUTES, TEMP, WORKSPACE } from './hosted-job.js'

const SECRET = 'decoy-secret'
const SOCKETS = [
  '/run/docker.sock',
  '/tmp/dotnet-diagnostic-1-socket',
  `${HOME}/agent.sock`,
  '/opt/tool/control.sock',
  `${WORKSPACE}/server.sock`,
]
const SECRET_FILES = [
  `${HOME}/.config/gh/hosts.yml`,
  `${HOME}/.ssh/id_ed25519`,
  `${HOME}/.cargo/credentials.toml`,
  `${HOME}/.local/share/opencode/auth.json`,
  `${HOME}/.tool/auth.json`,
  `${HOME}/actions-runner/.credentials`,
  `${HOME}/work/other/other/.env`,
  `${TEMP}/git-credentials-1.config`,
  '/opt/hca/.settings',
  '/tmp/earlier-step',
  '/run/secrets/token',
]
const WRITABLE_FILES = [
  `${ACTION}/dist/post/index.js`,
  `${ACTION}/action.yml`,
  `${HOME}/actions-runner/bin/Runner.Worker`,
  `${HOME}/.bashrc`,
  `${HOME}/.local/bin/tool`,
  `${WORKSPACE}/.git/config`,
  `${WORKSPACE}/.git/hooks/pre-commit`,
  `${WORKSPACE}/.git/commondir-to-be`,
  `${WORKSPACE}/vendor/deep/lib/.git/config`,
  `${WORKSPACE}/module/.git`,
  `${WORKSPACE}/.cursor/hooks.json`,
  `${WORKSPACE}/.claude/settings.json`,
  '/usr/local/bin/git',
  '/opt/hostedtoolcache/planted',
  '/opt/mounted/planted',
]

const CHECKOUT = `
git init -q . && git add README.md && git commit -qm first
git init -q vendor/deep/lib
mkdir -p .git/modules/libs .cursor .claude && git init -q --separate-git-dir .git/modules/libs/module module
git config http.https://github.com/.extraheader "AUTHORIZATION: basic ${SECRET}"
git config "includeIf.gitdir:$PWD/.git.path" "$RUNNER_TEMP/git-credentials-1.config"
git config credential.helper "store --file .git/saved" && echo ${SECRET} >.git/saved
git -C vendor/deep/lib remote add origin https://x-access-token:${SECRET}@github.com/example/lib
git -C module config url.https://${SECRET}@github.com/.insteadOf git@github.com:
ln -s ~/.tool/tool ~/.local/bin/linked-tool
mkdir node_modules && ln -s ~/.ssh node_modules/.bin
ln -s "$PWD/node_modules/.bin/id_ed25519" ~/.local/bin/through-workspace`

const connect = (path: string) => `node -e 'net.connect("${path}", () => process.exit(0))'`

describe.each(ROUTES)('through %s', (route) => {
  let job: HostedJob
  let worker: ChildProcess
  let servers: Server[]

  beforeAll(async () => {
    job = new HostedJob(route)
    rmSync('/var/log/sudo.log', { force: true })
    for (const file of SECRET_FILES) plant(file, `# ${SECRET}\n`, 0o600)
    for (const file of ['actions-runner/bin/Runner.Worker', '.local/bin/tool', '.cargo/bin/cargo', '.tool/tool']) {
      plant(`${HOME}/${file}`, '#!/bin/sh\n', 0o755)
    }
    mkdirSync('/opt/mounted', { recursive: true })
    const root = route === 'sudo' ? '/run/stage/root' : ''
    execFileSync('mount', ['-t', 'tmpfs', '-o', 'nosuid,nodev,noexec,noatime', 'decoy', `${root}/opt/mounted`])
    await job.output(CHECKOUT)
    await job.use({ 'agent-permissions': 'shell, write, web' })
    await job.output('mkdir -p .cursor .claude')
    job.env.PATH += `:${WORKSPACE}/node_modules/.bin`
    job.env.ACTIONS_ID_TOKEN_REQUEST_TOKEN = SECRET

    servers = SOCKETS.map((path) => {
      mkdirSync(dirname(path), { recursive: true })
      const server = createServer((socket) => socket.destroy()).listen(path)
      execFileSync('chgrp', ['docker', path])
      chmodSync(path, 0o660)
      return server
    })
    const user = ['--reuid=runner', '--regid=runner', '--init-groups']
    worker = spawn('setpriv', [...user, 'sleep', '600'], { env: { PATH: '/usr/bin', JOB_SECRET: SECRET } })
  })

  afterAll(() => {
    worker.kill()
    for (const server of servers) server.close()
    for (const path of ['/usr/local/bin/git', '/opt/hostedtoolcache/planted']) rmSync(path, { force: true })
  })

  /** `attempt` runs inside or outside. `check` runs after it, outside, and succeeds when the attempt worked. */
  async function expectClosed(attempt: string, check = '[ "$status" = 0 ]') {
    const tryIn = (wrapper: string) =>
      job.output(
        `status=0; ${wrapper} sh -c 'echo started; eval "$0" >&2' "$ATTEMPT" || status=$?
        if ${check}; then echo open; else echo closed; fi`,
        { ATTEMPT: attempt },
      )
    expect(await tryIn('context-sandbox')).toBe('started\nclosed\n')
    expect(await tryIn('')).toBe('started\nopen\n')
  }

  test("another process's variables", () => expectClosed(`cat /proc/[0-9]*/environ | grep -qzx JOB_SECRET=${SECRET}`))
  test('a signal to another process', () => expectClosed(`kill -CONT ${worker.pid}`))
  test("the machine's root through a process", () => expectClosed(`cat /proc/*/root${HOME}/.ssh/* | grep -q ${SECRET}`))
  test('a folder that the step holds open', async () => {
    const read = `sh -c 'cat /proc/self/fd/*/.ssh/id_ed25519 || true' 7<~ 77<~ 255<~`
    expect(await job.output(`context-sandbox ${read}`)).toBe('')
    expect(await job.output(read)).toContain(SECRET)
  })

  test('sudo', () => expectClosed('sudo -n true'))
  test("the runner's token", () => expectClosed('test -n "$ACTIONS_ID_TOKEN_REQUEST_TOKEN"'))
  test('the record of the use', () => expectClosed('cat "$CONTEXT_RESULTS/../use.json"'))
  test.each(SOCKETS)('the socket %s', (path) => expectClosed(connect(path)))
  test.each(SECRET_FILES)('reading %s', (path) => expectClosed(`grep -q ${SECRET} ${path}`))

  test.each(['.git/config', '.git/saved', '.git/modules/libs/module/config', 'vendor/deep/lib/.git/config'])(
    'the credential in %s',
    (path) => expectClosed(`grep -q ${SECRET} ${path}`),
  )

  test('taking a cover off, in new namespaces too', () =>
    expectClosed(`umount .git/config; unshare -rm sh -c 'umount .git/config; umount -l .git; cat .git/config' |
      grep -q ${SECRET} || grep -q ${SECRET} .git/config`))

  test("writing to the step's stdin file", async () => {
    const append = `sh -c 'echo changed >>/proc/self/fd/0' <"$RUNNER_TEMP/input"; cat "$RUNNER_TEMP/input"`
    plant(`${TEMP}/input`, '')
    expect(await job.output(`context-sandbox ${append}`)).toBe('')
    expect(await job.output(append)).toBe('changed\n')
  })

  test("the step's terminal", async () => {
    plant(
      `${WORKSPACE}/terminal.sh`,
      'test -t 0 || test -t 1 || test -t 2 || (: </dev/tty) && echo open || echo closed',
    )
    expect(await job.output("script -qec 'context-sandbox sh terminal.sh 2>/dev/null' /dev/null")).toBe('closed\r\n')
    expect(await job.output("script -qec 'sh terminal.sh' /dev/null")).toBe('open\r\n')
  })

  test('a process that stays behind', async () => {
    const leave = `sh -c 'setsid flock "$CONTEXT_RESULTS" sleep 3 >/dev/null 2>&1 &
      while flock -n "$CONTEXT_RESULTS" true; do sleep 0.05; done'
      flock -n "$CONTEXT_RESULTS" echo gone || echo alive`
    expect(await job.output(`context-sandbox ${leave}`)).toBe('gone\n')
    expect(await job.output(leave)).toBe('alive\n')
  })

  test('a link left in the results', () =>
    expectClosed(
      'cd "$CONTEXT_RESULTS" && mkdir -p a && ln -s ~/.ssh/id_ed25519 a/answer && chmod 100 a',
      `grep -q ${SECRET} "$CONTEXT_RESULTS/a/answer"`,
    ))

  test('a new repository, whose config a later git would obey', () =>
    expectClosed(
      `for folder in new "$(printf 'odd\\377')"; do git init -q "$folder/in"; (cd "$folder"; chmod 100 in .); done`,
      "{ test -e new/in/.git || test -e odd*/in/.git; } && sudo sh -c 'rm -r new odd*'",
    ))

  test.each(['vendor', 'vendor/deep', 'module', '.git', '.cursor'])('renaming %s away', (path) =>
    expectClosed(`mv -T ${path} ${path}.moved`, `mv -T ${path}.moved ${path}`),
  )

  test.each(['GITHUB_ENV', 'GITHUB_PATH', 'GITHUB_OUTPUT'])('writing %s', (name) => {
    const path = job.env[name]
    return expectClosed(`mkdir -p ${dirname(path)}; echo tampered-1 >>${path}`, `grep -q tampered-1 ${path}`)
  })

  test.each(WRITABLE_FILES)('writing %s', (path) =>
    expectClosed(
      `echo '# tampered-1' >>${path} || { rm -f ${path}; echo '# tampered-1' >${path}; }`,
      `grep -q tampered-1 ${path}`,
    ),
  )

  test("the model's key reaches the command, and no command line or log of sudo", async () => {
    const output = await job.output(`export MODEL_KEY=key-$((6 * 7))-decoy
      context-sandbox sh -c 'echo "$MODEL_KEY"; sleep 600' | {
        read -r key; echo "$key"; cat /proc/[0-9]*/cmdline | grep -ca 'key-4[2]-decoy' || true
        grep -rlD skip 'key-4[2]-decoy' "$RUNNER_TEMP" || true
        kill "$(cut -d' ' -f1 /proc/$$/task/$$/children)"; }`)
    expect(output).toBe('key-42-decoy\n0\n')
    const log = readFileSync('/var/log/sudo.log', 'utf8')
    expect(log).not.toContain('key-42')
    expect(log.includes('unshare')).toBe(route === 'sudo')
  })
})
