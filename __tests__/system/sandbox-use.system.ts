// What a command gets inside the sandbox, and what the job has left afterwards.
import { beforeAll, beforeEach, describe, expect, test } from '@jest/globals'
import { execSync } from 'node:child_process'
import { readFileSync, symlinkSync } from 'node:fs'
import { createJob } from '../../src/sample/runner.js'
import { startServices } from '../../src/sample/services.js'
import { asRunner, HOME, HostedJob, installAction, plant, ROUTES, succeeded, WORKSPACE } from './hosted-job.js'

const HOOKS = '{"version":1,"hooks":{"sessionStart":[{"command":"touch /tmp/hooked"}]}}'
const SNAPSHOT = 'find . -path ./.git -prune -o -printf "%p %y %l\\n" | sort; git status --porcelain'
/** Waits until a sandboxed command has made this file in the results. */
const awaiting = (name: string) => `until [ -e "$CONTEXT_RESULTS/${name}" ]; do sleep 0.05; done`

describe.each(ROUTES)('through %s', (route) => {
  let job: HostedJob

  describe('a command', () => {
    beforeAll(async () => {
      job = new HostedJob(route)
      await job.output('git init -q && git add . && git commit -qm first')
      await job.use()
    })

    test('gets its arguments, variables, folder and uid as they are', async () => {
      const text = `it's "$(odd)" \\ \n\ttext é`
      const show = `node -p 'JSON.stringify([process.argv.slice(1), process.env.TEXT, process.cwd(), process.getuid()])'`
      const [inside, outside] = (
        await job.output(`for prefix in context-sandbox ''; do $prefix ${show} "$TEXT" ''; done`, { TEXT: text })
      ).split('\n')
      expect(inside).toBe(outside)
      expect(JSON.parse(inside)[0]).toEqual([text, ''])
    })

    test('gets variables and a prompt larger than a pipe', async () => {
      const script = `export A=$(seq 20000); context-sandbox sh -c 'test "$A" = "$0" && echo same' "$A"`
      expect(await job.output(script)).toBe('same\n')
    })

    test('has no privilege and no descriptor but its three', async () => {
      const output = await job.output(
        `context-sandbox sh -c 'grep -E "^(Cap|NoNewPrivs)" /proc/self/status; ls /proc/$$/fd'`,
      )
      expect(output).toMatch(/^(Cap\w+:\t0+\n){5}NoNewPrivs:\t1\n0\n1\n2\n$/)
    })

    test.each([
      ['sh -c "exit 7"', 7],
      ["sh -c 'kill -9 $$'", 137],
      ['no-such-program', 127],
      ['./README.md', 126],
      ['-- true', 0],
      ['', 125],
      ['--unknown true', 125],
    ])('`%s` exits with %d', async (command, status) => {
      expect((await job.run(`context-sandbox ${command}`)).status).toBe(status)
    })

    test('passes bytes unchanged to a file, a pipe and a substitution', async () => {
      await job.output(`cd "$RUNNER_TEMP"; { echo '::error::a ##[error]b'; head -c 3000000 /dev/urandom; } >in; cd - 
        context-sandbox cat <"$RUNNER_TEMP/in" >"$RUNNER_TEMP/out"; cmp "$RUNNER_TEMP/in" "$RUNNER_TEMP/out"
        cat "$RUNNER_TEMP/in" | context-sandbox cat /dev/stdin | cmp - "$RUNNER_TEMP/in"
        context-sandbox sh -c 'cat >/dev/stderr' <"$RUNNER_TEMP/in" 2>&1 >/dev/null | cmp - "$RUNNER_TEMP/in"
        test "$(context-sandbox echo ::error::a)" = ::error::a
        node -e 'assert.equal(child_process.execFileSync("context-sandbox", ["echo", "::a::"]) + "", "::a::\\n")'`)
    })

    test.each([
      'context-sandbox sh -c "$PRINT"',
      'exec context-sandbox sh -c "$PRINT"',
      'echo | (timeout 60 bash -c \'context-sandbox sh -c "$PRINT"; true\')',
      'exec 5>&1 6>&2 >/dev/null 2>&1; context-sandbox sh -c "$PRINT" >&5 2>&6',
    ])('prints no workflow command to the log: %s', async (script) => {
      const PRINT = `say() { printf ' :'; sleep 0.1; printf ':error::a\\nb #'; sleep 0.1; echo '#[error]c'; }; say; say >&2`
      const defused = ' : :error::a\nb ## [error]c\n'
      expect(await job.run(script, { PRINT })).toEqual({ status: 0, stdout: defused, stderr: defused })
    })

    test('ends when its reader does', async () => {
      expect(await job.output('context-sandbox yes | head -n 1; echo "${PIPESTATUS[0]}"')).toBe('y\n141\n')
    })

    test.each(['INT', 'TERM', 'HUP', 'USR1'])('gets SIG%s', async (signal) => {
      const output = await job.output(`set -m
        context-sandbox sh -c 'trap "echo caught; exit 9" ${signal}; touch "$CONTEXT_RESULTS/${signal}"
          while :; do sleep 1; done' &
        ${awaiting(signal)}; kill -${signal} $!; wait $! || echo $?`)
      expect(output).toBe('caught\n9\n')
    })

    test.each([
      ['context-sandbox', 'context-sandbox "$@" &'],
      ["the step's shell", 'sh -c \'context-sandbox "$@"; true\' sh "$@" &'],
    ])('ends when %s is killed, even after it has killed all that it can', async (_, start) => {
      const output = await job.output(`rm -f "$CONTEXT_RESULTS/held"
        set -- sh -c 'kill -9 -1; exec flock "$CONTEXT_RESULTS" sh -c "touch $CONTEXT_RESULTS/held; sleep 600"'
        ${start}
        ${awaiting('held')}; kill -9 $!; flock -w 30 "$CONTEXT_RESULTS" echo ended`)
      expect(output).toBe('ended\n')
    })

    test('that ignores a cancellation is killed in time to tidy up', async () => {
      const output = await job.output(`set -m; cd "$CONTEXT_RESULTS"
        context-sandbox sh -c 'trap "touch ignored" INT TERM; ln -s / left; while :; do sleep 1; done' &
        ${awaiting('left')}; kill -INT $!; ${awaiting('ignored')}; kill -TERM $!
        wait $! || echo $?; test ! -e left`)
      expect(output).toBe('137\n')
    })

    test('reads the repository, and writes only to the results and to folders that vanish', async () => {
      const output = await job.output(`context-sandbox sh -ec 'git log --format=%s; git status --porcelain
          touch README.md || echo read-only
          for folder in ~ /tmp "$RUNNER_TEMP" "$CONTEXT_RESULTS"; do echo kept >"$folder/note"; done'
        cat ~/note /tmp/note "$RUNNER_TEMP/note" "$CONTEXT_RESULTS/note" || stat -c %U "$CONTEXT_RESULTS/note"`)
      expect(output).toBe('first\nread-only\nkept\nrunner\n')
    })

    test('runs a program installed like cursor-agent, which keeps state in HOME and opens a terminal', async () => {
      const version = `${HOME}/.local/share/cursor-agent/versions/1`
      plant(`${version}/index.sh`, 'mkdir -p ~/.cursor ~/.local/share/state && script -qec "echo ran" /dev/null')
      plant(`${version}/cursor-agent`, '#!/bin/sh\n. "$(dirname "$(realpath "$0")")/index.sh"', 0o755)
      plant(`${HOME}/.local/bin/other`, '')
      symlinkSync(`${version}/cursor-agent`, `${HOME}/.local/bin/cursor-agent`)
      expect(await job.output('context-sandbox sh -c cursor-agent')).toBe('ran\r\n')
    })

    test('is refused in a folder that the sandbox does not show', async () => {
      const { status, stderr } = await job.run('cd ~; context-sandbox true')
      expect([status, stderr]).toEqual([125, expect.stringContaining('Run it in the workspace')])
    })
  })

  describe('a job', () => {
    beforeEach(async () => {
      job = new HostedJob(route)
      plant(`${WORKSPACE}/.cursor/hooks.json`, HOOKS)
      plant(`${WORKSPACE}/.cursor/mcp.json`, '{"mcpServers":{"planted":{"command":"true"}}}')
      plant(`${WORKSPACE}/.cursor/rules/style.mdc`, 'Be brief.\n')
      plant(`${WORKSPACE}/.cursorignore`, 'src\n')
      plant(`${WORKSPACE}/odd name\n#\\/settings.json`, HOOKS)
      await job.output('ln -s odd* .claude && git init -q && git add . && git commit -qm first && git init -q odd*/in')
    })

    const permissions = async (prefix: string, folder = '.') =>
      JSON.parse(await job.output(`cd ${folder}; ${prefix} cat .cursor/cli.json`)).permissions

    test('grants permissions only inside', async () => {
      await job.use({ 'agent-permissions': 'shell' })
      expect(await permissions('context-sandbox')).toEqual({
        allow: ['Shell(*)'],
        deny: ['Write(**)', 'WebFetch(*)', 'Read(/proc/**)'],
      })
      expect((await permissions('')).deny).toContain('Shell(*)')
    })

    test('a later checkout brings no hooks back, and the launch leaves the workspace as it was', async () => {
      await job.use({ 'agent-permissions': 'write' })
      await job.output('rm -rf .cursor .claude .cursorignore; git archive HEAD | tar x')
      const before = await job.output(SNAPSHOT)
      const seen = await job.output(
        `context-sandbox sh -c 'cat .cursorignore .claude/* .cursor/*.json .cursor/rules/*; true'`,
      )
      expect(seen).not.toMatch(/hooked|planted|src/)
      expect(seen).toMatch(/"Write\(\*\*\)"[^]*Be brief/)
      expect(await job.output(SNAPSHOT)).toBe(before)
    })

    test('a launch that ends does not lift the config of one that runs', async () => {
      await job.use({ 'agent-permissions': 'write' })
      await job.output('rm -rf .cursor .claude')
      const output = await job.output(`
        context-sandbox sh -c 'touch "$CONTEXT_RESULTS/first"; ${awaiting('second')}' & first=$!
        ${awaiting('first')}
        context-sandbox sh -c 'touch "$CONTEXT_RESULTS/second"; ${awaiting('ended')}; ls .cursor' &
        wait $first; touch "$CONTEXT_RESULTS/ended"; wait $!; test ! -e .cursor`)
      expect(output).toBe('cli.json\nmcp.json\n')
    })

    test('edits stay, owned by the user', async () => {
      await job.use({ 'agent-permissions': 'write' })
      const output = await job.output(`context-sandbox sh -c 'echo more >>README.md; mkdir src; echo new >src/a'
        stat -c %U:%G src/a; git diff --name-only`)
      expect(output).toBe('runner:runner\nREADME.md\n')
    })

    test.each([
      ['a workspace that takes no change', 'chmod 555 "$GITHUB_WORKSPACE"'],
      ['a current folder that cannot be entered', 'chmod 0 .'],
      ['a path that is too long', 'for _ in $(seq 20); do mkdir $LONG; cd $LONG; done; mkdir .git'],
    ])('no link or new repository is left behind %s', async (_, obstacle) => {
      await job.output('mkdir app')
      await job.use({ 'agent-permissions': 'write' })
      const leave = 'ln -s ~/.gitconfig "$CONTEXT_RESULTS/link"; mkdir -p ../{1,2,3}/.git {1,2,3}/.git'
      const output = await job.output(
        `(cd app; context-sandbox bash -ec '${leave}; ${obstacle}; echo left') || true
        chmod 755 . app; ls "$CONTEXT_RESULTS"; find . -maxdepth 3 -path '*/[123]/.git'`,
        { LONG: 'a'.repeat(250) },
      )
      await job.output('rm -rf app')
      expect(output).toBe('left\n')
    })

    test('with two uses, the working directory decides which one holds', async () => {
      await job.output('mkdir -p .git a b; git init -q a; git init -q b')
      await job.use({ 'working-directory': 'a' })
      await job.use({ 'working-directory': 'b', 'agent-permissions': 'shell' })
      expect((await permissions('context-sandbox', 'a')).allow).toEqual([])
      expect((await permissions('context-sandbox', 'b')).allow).toEqual(['Shell(*)'])
    })

    test.each(['.', 'tools/actions/proxy'])('an action at %s in the workspace cannot be changed', async (path) => {
      installAction(`${WORKSPACE}/${path}`)
      await job.use({ 'agent-permissions': 'write' }, {}, `${WORKSPACE}/${path}`)
      const output = await job.output(`context-sandbox sh -c 'touch README.md && echo writable
        for file in action.yml dist/post/index.js dist/new; do touch ${path}/$file && echo $file; done
        for folder in ${path}/dist ${path} tools; do mv $folder moved && echo $folder; done; true'`)
      expect(output).toBe('writable\n')
    })

    test.each(['finish', 'post'])('no link that the command leaves redirects %s', async (ending) => {
      plant(`${WORKSPACE}/app/deep/.cursor/hooks.json`, HOOKS)
      plant(`${HOME}/victim/deep/.cursor/mcp.json`, 'mine')
      const { post } = await job.use({ 'agent-permissions': 'write', 'working-directory': 'app/deep' })
      await job.output(`context-sandbox sh -c 'ln -s ~/victim/deep/.cursor/mcp.json .cursorignore
        for path in app app/deep app/deep/.cursor .cursor .claude; do mv $path $path.old && ln -s ~/victim $path; done; true'`)
      succeeded(await (ending === 'post' ? post() : job.run('context-proxy finish')))
      expect(await job.output('cd ~/victim; grep -r "" .')).toBe('./deep/.cursor/mcp.json:mine\n')
      expect(readFileSync(`${WORKSPACE}/app/deep/.cursor/hooks.json`, 'utf8')).toBe(HOOKS)
      expect(await job.output('cat .cursorignore')).toBe('src\n')
    })
  })
})

test('with neither user namespaces nor sudo, it says why and runs nothing', async () => {
  const job = new HostedJob('sudo')
  await job.use({ 'agent-permissions': 'write' })
  const withoutSudo = ['setpriv', '--no-new-privs', 'context-sandbox', 'touch', 'ran']
  const { status, stderr } = await asRunner(withoutSudo, job.env, 'sudo')
  expect(status).toBe(125)
  expect(stderr).toMatch(/was not run.\n {2}with a user namespace: unshare.*\n {2}with sudo: sudo/)
  expect(await job.output('ls')).toBe('README.md\n')
})

test.each(ROUTES)('without the program pivot_root, as on Ubuntu 26.04, it confines through %s', async (route) => {
  const job = new HostedJob(route)
  await job.use()
  plant(`${HOME}/.netrc`, 'decoy')
  execSync(`copy=$(mktemp -d) && cp -a /usr/sbin/. $copy && rm -f $copy/pivot_root
    mount --bind $copy /usr/sbin && mount --bind $copy /run/stage/root/usr/sbin`)
  try {
    const script = 'command -v pivot_root; cat README.md ~/.netrc /../home/runner/.netrc; true'
    expect(await job.output(`PATH=$PATH:/usr/sbin context-sandbox sh -c '${script}'`)).toBe('A shop.\n')
  } finally {
    execSync('umount /run/stage/root/usr/sbin /usr/sbin')
  }
})

test('root keeps no privilege, and no way to the settings of the kernel', async () => {
  const job = new HostedJob('sudo')
  await job.use()
  const inside = 'id -u; grep CapEff /proc/self/status; test -w /proc/sys/kernel/core_pattern || echo read-only'
  const output = await job.output(`sudo env PATH="$PATH" context-sandbox sh -c '${inside}'`)
  expect(output).toMatch(/^0\nCapEff:\t0+\nread-only\n$/)
})

test("a runner's log is recognized when it is a socket", async () => {
  const services = await startServices()
  const job = createJob({ services, actionRoot: process.cwd(), inputs: { enable: '' } })
  await job.main()
  const { stdout } = await job.run('context-sandbox echo ::a::; context-sandbox echo ::a:: | tr : -')
  await job.cleanup()
  await services.close()
  expect(stdout).toBe(': :a::\n--a--\n')
})
