// One step of a job: a process, its command files, and the workflow commands that it prints.
import { type ChildProcess, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'

export type Variables = Record<string, string>

export interface Annotation {
  level: 'error' | 'warning' | 'notice'
  message: string
}

export interface StepResult {
  /** Null when a signal ended the step. */
  code: number | null
  stdout: string
  stderr: string
  annotations: Annotation[]
  masks: string[]
  outputs: Variables
  state: Variables
  /** What it wrote to `GITHUB_ENV` and `GITHUB_PATH`. */
  exported: Variables
  paths: string[]
  summary: string
  milliseconds: number
}

export interface Step {
  command: string
  args: string[]
  cwd: string
  /** The whole environment, but for the command files. An undefined value is left out. */
  env: Record<string, string | undefined>
  commandFolder: string
  onSpawn?: (child: ChildProcess) => void
}

const COMMAND_FILES = ['GITHUB_OUTPUT', 'GITHUB_STATE', 'GITHUB_ENV', 'GITHUB_PATH', 'GITHUB_STEP_SUMMARY'] as const

/** Reads `name=value` lines and `name<<DELIMITER` blocks. */
function parseVariables(content: string): Variables {
  const entries = content.matchAll(/^([^=\n]+?)(?:<<(.+)\n([^]*?)\n?^\2$|=(.*))/gm)
  return Object.fromEntries([...entries].map(([, name = '', , block, line]) => [name, block ?? line ?? '']))
}

function workflowCommands(output: string): { name: string; data: string }[] {
  return [...output.matchAll(/^[ \t]*::([\w-]+)(?: .*?)?::(.*)$/gm)].map(([, name = '', data = '']) => ({
    name,
    data: data.replace(/%(0D|0A|25)/g, decodeURIComponent),
  }))
}

/** Resolves once the process has exited and its pipes have closed, which a careless background child prevents. */
export async function runStep({ command, args, cwd, env, commandFolder, onSpawn }: Step): Promise<StepResult> {
  const id = randomUUID()
  const pathOf = (name: string): string => join(commandFolder, `${name.toLowerCase()}_${id}`)
  const read = (name: (typeof COMMAND_FILES)[number]): string => readFileSync(pathOf(name), 'utf8')
  for (const name of COMMAND_FILES) writeFileSync(pathOf(name), '')
  const files = Object.fromEntries(COMMAND_FILES.map((name) => [name, pathOf(name)]))

  const started = performance.now()
  const child = spawn(command, args, { cwd, env: { ...env, ...files }, stdio: ['ignore', 'pipe', 'pipe'] })
  onSpawn?.(child)
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  const milliseconds = performance.now() - started

  const commands = workflowCommands(`${stdout}\n${stderr}`)
  return {
    ...{ code: child.exitCode, stdout, stderr, milliseconds },
    annotations: commands.flatMap(({ name, data }) =>
      name === 'error' || name === 'warning' || name === 'notice' ? { level: name, message: data } : [],
    ),
    masks: commands.filter(({ name }) => name === 'add-mask').map(({ data }) => data),
    outputs: parseVariables(read('GITHUB_OUTPUT')),
    state: parseVariables(read('GITHUB_STATE')),
    exported: parseVariables(read('GITHUB_ENV')),
    paths: read('GITHUB_PATH').split('\n').filter(Boolean),
    summary: read('GITHUB_STEP_SUMMARY'),
  }
}
