// A job on the machine of hosted-machine.sh: a hosted runner's folders, and steps that run as the user `runner`.
import { execFileSync, spawn } from 'node:child_process'
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parse } from 'yaml'

export const HOME = '/home/runner'
export const WORKSPACE = `${HOME}/work/shop/shop`
export const TEMP = `${HOME}/work/_temp`
export const ACTION = `${HOME}/work/_actions/org/context-proxy-action/v1`
export const NODE = `${HOME}/actions-runner/externals/node24/bin/node`

export type Route = 'user namespaces' | 'sudo'
export const ROUTES: Route[] = process.env.USER_NAMESPACES === '0' ? ['sudo'] : ['user namespaces', 'sudo']

export interface Result {
  status: number | null
  stdout: string
  stderr: string
}

const COMMAND_FILES = ['ENV', 'PATH', 'OUTPUT', 'STATE', 'STEP_SUMMARY']
const commandFile = (name: string) => `${TEMP}/_runner_file_commands/${name.toLowerCase()}`

if (process.cwd() !== '/run/stage/repo') throw new Error('Run this through __tests__/system/hosted-machine.sh.')

/** Writes a file that `runner` owns, with the folders above it. */
export function plant(path: string, text: string, mode = 0o644): void {
  const made = mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, text, { mode })
  execFileSync('chown', ['-R', 'runner:', made ?? path])
}

/** Runs a program as `runner`. Its stdout and stderr are pipes that a process outside the step reads. */
export function asRunner(command: string[], env: Record<string, string>, route: Route, cwd = WORKSPACE) {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`)
  const user = ['setpriv', '--reuid=runner', '--regid=runner', '--init-groups', 'env', '-i', '-C', cwd, ...variables]
  const program = [...(route === 'sudo' ? ['chroot', '/run/stage/root'] : []), ...user, ...command]
  const piped = 'set -o pipefail; { "$@" 2>&1 >&3 3>&- | cat >&2; } 3>&1 | cat'
  const child = spawn('bash', ['--norc', '-c', piped, 'runner', ...program], { stdio: ['ignore', 'pipe', 'pipe'] })
  const result: Result = { status: null, stdout: '', stderr: '' }
  child.stdout.setEncoding('utf8').on('data', (text) => (result.stdout += text))
  child.stderr.setEncoding('utf8').on('data', (text) => (result.stderr += text))
  return new Promise<Result>((resolve) => child.on('close', (status) => resolve({ ...result, status })))
}

function takeValues(name: string): Record<string, string> {
  const text = readFileSync(commandFile(name), 'utf8')
  writeFileSync(commandFile(name), '')
  return Object.fromEntries([...text.matchAll(/^(.+?)<<(.+)\n([^]*?)\n\2$/gm)].map(([, key, , value]) => [key, value]))
}

export function installAction(folder: string): void {
  plant(join(folder, 'action.yml'), readFileSync('action.yml', 'utf8'))
  cpSync('dist', join(folder, 'dist'), { recursive: true })
  execFileSync('chown', ['-R', 'runner:', folder])
}

export class HostedJob {
  readonly env: Record<string, string> = {
    HOME,
    PATH: `${HOME}/.local/bin:${HOME}/.cargo/bin:${dirname(NODE)}:/usr/local/bin:/usr/bin:/bin`,
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKSPACE: WORKSPACE,
    GITHUB_REPOSITORY: 'example/shop',
    GITHUB_EVENT_NAME: 'push',
    GITHUB_EVENT_PATH: `${TEMP}/_github_workflow/event.json`,
    GITHUB_JOB: 'review',
    GITHUB_RUN_ID: '1',
    RUNNER_TEMP: TEMP,
    RUNNER_TOOL_CACHE: '/opt/hostedtoolcache',
    ...Object.fromEntries(COMMAND_FILES.map((name) => [`GITHUB_${name}`, commandFile(name)])),
  }
  private steps = 0

  constructor(readonly route: Route) {
    for (const name of readdirSync(HOME).filter((name) => name !== 'actions-runner')) {
      rmSync(join(HOME, name), { recursive: true })
    }
    plant(this.env.GITHUB_EVENT_PATH, JSON.stringify({ repository: { full_name: 'example/shop', private: true } }))
    for (const name of COMMAND_FILES) plant(commandFile(name), '')
    plant(`${HOME}/.gitconfig`, '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n')
    plant(`${WORKSPACE}/README.md`, 'A shop.\n')
    installAction(ACTION)
  }

  /** A `run:` step. */
  run(script: string, env: Record<string, string> = {}): Promise<Result> {
    const file = `${TEMP}/step-${++this.steps}.sh`
    plant(file, script)
    return asRunner(['bash', '-e', file], { ...this.env, ...env }, this.route)
  }

  /** The output of a step that must succeed. */
  async output(script: string, env: Record<string, string> = {}): Promise<string> {
    return succeeded(await this.run(script, env)).stdout
  }

  /** Runs the action's main step. `env` is what only actions get. */
  async use(inputs: Record<string, string> = {}, env: Record<string, string> = {}, action = ACTION) {
    const declared = Object.entries<{ default?: string }>(parse(readFileSync('action.yml', 'utf8')).inputs)
    const values = { ...Object.fromEntries(declared.map(([name, input]) => [name, input.default ?? ''])), ...inputs }
    const prefixed = (prefix: string, pairs: object, name = (key: string) => key) =>
      Object.fromEntries(Object.entries(pairs).map(([key, value]) => [prefix + name(key), value]))
    const given = { ...env, ...prefixed('INPUT_', { ...values, 'github-token': '' }, (key) => key.toUpperCase()) }
    const entry = (name: string, state = {}) =>
      asRunner([NODE, `${action}/dist/${name}/index.js`], { ...this.env, ...given, ...state }, this.route)

    succeeded(await entry('main'))
    const state = prefixed('STATE_', takeValues('STATE'))
    Object.assign(this.env, takeValues('ENV'))
    this.env.PATH = `${readFileSync(commandFile('PATH'), 'utf8').trim()}:${this.env.PATH}`
    writeFileSync(commandFile('PATH'), '')
    return { outputs: takeValues('OUTPUT'), post: () => entry('post', state) }
  }
}

export function succeeded(result: Result): Result {
  if (result.status !== 0) throw new Error(`Exit status ${result.status}:\n${result.stdout}\n${result.stderr}`)
  return result
}
