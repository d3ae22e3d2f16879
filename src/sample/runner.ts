// A stand-in for GitHub's runner: it lays out a job's folders and runs the built action's steps as processes.
import { type ChildProcess, execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join, resolve } from 'node:path'
import type { Client } from '@modelcontextprotocol/sdk/client/index.js'
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import { parse } from 'yaml'
import { connectClient, cursorTransport, httpTransport } from './agent.js'
import { hexOf, SLUG } from './basics.js'
import { pullRequestEvent, REPOSITORY } from './github.js'
import type { Services } from './services.js'
import { runStep, type Step, type StepResult, type Variables } from './step.js'

export type Inputs = Record<string, string | number | boolean>

export interface JobOptions {
  services: Services
  /** The folder that holds `action.yml` and `dist`. */
  actionRoot: string
  /** Set over the defaults of `action.yml` and the three services' tokens. An empty token turns its source off. */
  inputs?: Inputs
  /** By default, the opening of the company's first pull request. */
  event?: object
  eventName?: string
  /** Set over the environment of every step. Undefined removes a variable. */
  env?: Step['env']
  /** The workspace's files, by path. */
  files?: Variables
  /** Makes the workspace a git repository with `files` committed. */
  git?: boolean
}

/** One `uses:` step, with its post step. */
export interface Use {
  /** Filled by `main`. */
  outputs: Variables
  state: Variables
  /** Neither throws when the step fails. `env` is set over the job's. */
  main(env?: Step['env']): Promise<StepResult>
  post(env?: Step['env']): Promise<StepResult>
  /** An MCP client through the stdio entry of the written `.cursor/mcp.json`. */
  connect(): Promise<Client>
  /** An MCP client through the `url` and `bearer` outputs. */
  connectHttp(): Promise<Client>
}

/** A job, and the first use of the action in it. */
export interface Job extends Use {
  /** Holds the three folders below. */
  root: string
  workspace: string
  temp: string
  home: string
  /** Every step that has ended. */
  steps: StepResult[]
  /** The environment of the next `run:` step, without its command files. */
  environment(): Step['env']
  /** A `run:` step, in bash. */
  run(script: string, env?: Step['env']): Promise<StepResult>
  /** Another use of the action in this job. */
  use(inputs?: Inputs): Use
  /** Signals the steps that are running, as a cancellation does. */
  signal(signal: NodeJS.Signals): void
  /** Closes the clients, runs each post step that is due, last first, and removes the folders. */
  cleanup(): Promise<void>
}

interface Manifest {
  inputs: Record<string, { default?: string }>
  runs: { main: string; post: string }
}

type Folders = Pick<Job, 'root' | 'workspace' | 'temp' | 'home'> & { commandFolder: string }

function layOut({ files = {}, git }: JobOptions): Folders {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'sample-job-')))
  const [workspace, temp, home] = [join(root, 'work', 'shop', 'shop'), join(root, 'work', '_temp'), join(root, 'home')]
  const commandFolder = join(temp, '_runner_file_commands')
  for (const folder of [workspace, commandFolder, home]) mkdirSync(folder, { recursive: true })
  for (const [path, content] of Object.entries(files)) writeInto(join(workspace, path), content)
  if (git) {
    const identity = ['-c', 'user.name=Sample', '-c', 'user.email=sample@example.com']
    const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1' }
    for (const command of ['init -q -b main', 'add -A', 'commit -q --allow-empty -m Start']) {
      execFileSync('git', [...identity, ...command.split(' ')], { cwd: workspace, env })
    }
  }
  return { root, workspace, temp, home, commandFolder }
}

function writeInto(path: string, content: string): string {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
  return path
}

function runnerVariables({ services, eventName = 'pull_request', ...options }: JobOptions, at: Folders): Variables {
  const { pullRequests, visibility } = services.company.github ?? {}
  const event = options.event ?? pullRequestEvent(pullRequests?.[0], visibility)
  const pull = (event as { pull_request?: { number?: number; head?: { ref?: string } } }).pull_request
  return {
    ...services.env,
    HOME: at.home,
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    LANG: 'C.UTF-8',
    CI: 'true',
    GITHUB_ACTIONS: 'true',
    GITHUB_ACTOR: 'sample-author',
    GITHUB_API_URL: 'https://api.github.com',
    GITHUB_SERVER_URL: 'https://github.com',
    GITHUB_EVENT_NAME: eventName,
    GITHUB_EVENT_PATH: writeInto(join(at.temp, '_github_workflow', 'event.json'), JSON.stringify(event)),
    GITHUB_HEAD_REF: pull?.head?.ref ?? '',
    GITHUB_JOB: 'review',
    GITHUB_REF: pull ? `refs/pull/${pull.number}/merge` : 'refs/heads/main',
    GITHUB_REPOSITORY: REPOSITORY,
    GITHUB_REPOSITORY_OWNER: SLUG,
    GITHUB_RETENTION_DAYS: '90',
    GITHUB_RUN_ATTEMPT: '1',
    GITHUB_RUN_ID: '1001',
    GITHUB_RUN_NUMBER: '1',
    GITHUB_SHA: hexOf('merge', 40),
    GITHUB_WORKFLOW: 'Review',
    GITHUB_WORKSPACE: at.workspace,
    RUNNER_ENVIRONMENT: 'self-hosted',
    RUNNER_OS: { darwin: 'macOS', win32: 'Windows' }[process.platform as string] ?? 'Linux',
    RUNNER_TEMP: at.temp,
    RUNNER_TRACKING_ID: `github_${randomUUID()}`,
  }
}

function inputVariables(manifest: Manifest, { tokens }: Services, inputs: Inputs): Variables {
  const values: Inputs = {
    ...Object.fromEntries(Object.entries(manifest.inputs).map(([name, input]) => [name, input.default ?? ''])),
    ...Object.fromEntries(Object.entries(tokens).map(([service, token]) => [`${service}-token`, token])),
    ...inputs,
  }
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, `${value}`]))
}

export function createJob(options: JobOptions): Job {
  const { services, actionRoot } = options
  const manifest = parse(readFileSync(join(actionRoot, 'action.yml'), 'utf8')) as Manifest
  const folders = layOut(options)
  const { workspace, commandFolder } = folders
  const base = runnerVariables(options, folders)
  const [steps, clients, running] = [[] as StepResult[], [] as Client[], new Set<ChildProcess>()]
  const duePosts = new Set<Use>()
  let uses = 0

  function environment(): Step['env'] {
    const exported = steps.flatMap((step) => Object.entries(step.exported)).filter(([name]) => name !== 'NODE_OPTIONS')
    const env: Step['env'] = { ...base, ...options.env, ...Object.fromEntries(exported) }
    return { ...env, PATH: [...steps.flatMap(({ paths }) => paths).reverse(), env.PATH].join(delimiter) }
  }

  async function step(command: string, args: string[], env: Step['env'] = {}): Promise<StepResult> {
    const onSpawn = (child: ChildProcess): unknown => running.add(child.on('close', () => running.delete(child)))
    const whole = { ...environment(), ...env }
    const result = await runStep({ command, args, cwd: workspace, env: whole, commandFolder, onSpawn })
    steps.push(result)
    return result
  }

  async function connect(transport: Transport): Promise<Client> {
    const client = await connectClient(transport)
    clients.push(client)
    return client
  }

  function use(inputs: Inputs = {}): Use {
    const given = { ...inputVariables(manifest, services, inputs), GITHUB_ACTION: `__context_proxy_${++uses}` }
    const actionStep = (script: string, env?: Step['env']): Promise<StepResult> =>
      step(process.execPath, [join(actionRoot, script)], { ...services.artifactEnv, ...options.env, ...given, ...env })
    const self: Use = {
      outputs: {},
      state: {},
      async main(env) {
        duePosts.add(self)
        const result = await actionStep(manifest.runs.main, env)
        Object.assign(self.outputs, result.outputs)
        Object.assign(self.state, result.state)
        return result
      },
      post(env) {
        duePosts.delete(self)
        const state = Object.entries(self.state).map(([name, value]) => [`STATE_${name}`, value] as const)
        return actionStep(manifest.runs.post, { ...Object.fromEntries(state), ...env })
      },
      async connect() {
        const cwd = resolve(workspace, String(inputs['working-directory'] ?? '').trim())
        return connect(cursorTransport(cwd, { HOME: folders.home, PATH: environment().PATH ?? '' }))
      },
      connectHttp: async () => connect(httpTransport(self.outputs)),
    }
    return self
  }

  function signal(name: NodeJS.Signals): void {
    for (const child of running) child.kill(name)
  }

  return {
    ...use(options.inputs),
    ...{ ...folders, steps, environment, use, signal },
    run(script, env) {
      const path = writeInto(join(folders.temp, `${randomUUID()}.sh`), script)
      return step('bash', ['--noprofile', '--norc', '-eo', 'pipefail', path], env)
    },
    async cleanup() {
      signal('SIGKILL')
      await Promise.all(clients.splice(0).map((client) => client.close()))
      try {
        for (const due of [...duePosts].reverse()) await due.post()
      } finally {
        rmSync(folders.root, { recursive: true, force: true })
      }
    },
  }
}
