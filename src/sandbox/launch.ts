import { spawn } from 'node:child_process'
import { closeSync, constants, fstatSync, openSync, writeFileSync, writeSync } from 'node:fs'
import { Socket } from 'node:net'
import { constants as os } from 'node:os'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { INIT_SCRIPT } from './scripts.js'
import { defuseStream, isStepLog } from './step-log.js'
import { system, SYSTEM_ENV } from './system.js'

const FORWARDED_SIGNALS = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGUSR1', 'SIGUSR2'] as const
const PARENT_CHECK_MS = 200
const NAMESPACES = ['--mount', '--pid', '--ipc', '--fork', '--kill-child']
const NO_PRIVILEGES = ['--no-new-privs', '--bounding-set=-all', '--inh-caps=-all', '--ambient-caps=-all']

/** A way to get the right to mount, and to give it up again. */
interface Route {
  name: string
  enter: string[]
  /** The user's uid, as the init script sees it. */
  owner: number
  drop: string[]
}

function routes(uid: number, gid: number): Route[] {
  const asUser = ['unshare', `--map-user=${uid}`, `--map-group=${gid}`, '--keep-caps']
  const privileged = {
    owner: uid,
    drop: ['setpriv', `--reuid=${uid}`, `--regid=${gid}`, '--clear-groups', ...NO_PRIVILEGES],
  }
  const asRoot = ['/usr/bin/unshare', ...NAMESPACES]
  return [
    {
      name: 'a user namespace',
      enter: ['/usr/bin/setpriv', '--pdeathsig=KILL', '/usr/bin/unshare', '--map-root-user', ...NAMESPACES],
      owner: 0,
      drop: [...asUser, 'setpriv', ...NO_PRIVILEGES],
    },
    uid === 0
      ? { name: "root's own rights", enter: ['/usr/bin/setpriv', '--pdeathsig=KILL', ...asRoot], ...privileged }
      : { name: 'sudo', enter: ['/usr/bin/sudo', '-n', ...asRoot], ...privileged },
  ]
}

/** Runs the init script. It gives the command's exit status, or why the command was never started. */
function attempt(route: Route, initArguments: string[], stop: AbortSignal): Promise<number | string> {
  const [program = '', ...args] = [...route.enter, '/bin/bash', '--norc', ...initArguments, ...route.drop]
  // A session of its own has no terminal to type into, and makes sudo pass the pipes on as they are.
  const child = spawn(program, args, { env: SYSTEM_ENV, detached: true, stdio: ['inherit', 'pipe', 'pipe'] })
  let entered = false
  let complaint = ''
  child.stdout.on('data', (text: Buffer) => (entered ||= text.includes('entered\n')))
  child.stderr.on('data', (text: Buffer) => (complaint += text.toString()))
  child.on('error', (error) => (complaint ||= error.message))
  // sudo takes no signal from us. There, the command cannot stop the init script from passing one on.
  stop.addEventListener('abort', () => route.name !== 'sudo' && child.kill('SIGKILL'))
  return new Promise((resolve) => {
    child.on('close', (code, signal) => {
      resolve(entered ? (code ?? 128 + os.signals[signal ?? 'SIGKILL']) : complaint.trim().replace(/\s+/g, ' '))
    })
  })
}

/** Copies a named pipe to stdout or stderr. The function that it gives waits for the rest of the output. */
function relay(pipe: string, descriptor: 1 | 2, useFolder: string): () => Promise<void> {
  const source = new Socket({ fd: openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK), writable: false })
  const heldOpen = openSync(pipe, constants.O_WRONLY)
  const destination = descriptor === 1 ? process.stdout : process.stderr
  const copied = isStepLog(descriptor, useFolder)
    ? pipeline(source, defuseStream(), destination, { end: false })
    : pipeline(source, destination, { end: false })
  // When the reader has gone, the source closes, and the command gets its own SIGPIPE.
  const failure = copied.catch((error: NodeJS.ErrnoException) => (error.code === 'EPIPE' ? undefined : error))
  return async () => {
    closeSync(heldOpen)
    const error = await failure
    if (error) throw error
    await new Promise((flushed) => destination.write('', flushed))
  }
}

export interface Ending {
  status: number
  /** Set when the command died of a signal that was passed on to it. */
  signal?: NodeJS.Signals
}

/** Runs `start` in the view that `folder` describes. There is no route that runs it anywhere else. */
export async function launch(folder: string, start: string, useFolder: string): Promise<Ending> {
  const path = (name: string): string => join(folder, name)
  writeFileSync(path('init.sh'), INIT_SCRIPT)
  await system('mkfifo', ['-m', '600', ...['start', 'signals', 'stdout', 'stderr'].map(path)])

  // One pipe for both keeps their order, and lets no workflow command be split between them.
  const [out, err] = [fstatSync(1), fstatSync(2)]
  const isMerged = out.dev === err.dev && out.ino === err.ino
  const relays = [relay(path('stdout'), 1, useFolder), ...(isMerged ? [] : [relay(path('stderr'), 2, useFolder)])]
  new Socket({ fd: openSync(path('start'), 'r+'), readable: false }).write(start)

  const signals = openSync(path('signals'), 'r+')
  const forwarded = new Set<NodeJS.Signals>()
  const stop = new AbortController()
  const forward = (signal: NodeJS.Signals): void => {
    forwarded.add(signal)
    writeSync(signals, `${signal}\n`)
  }
  const kill = (): void => {
    if (!stop.signal.aborted) forward('SIGKILL')
    stop.abort()
  }
  for (const signal of FORWARDED_SIGNALS) {
    // The runner cancels with SIGINT, SIGTERM and then SIGKILL, after which nothing could be tidied up.
    process.on(signal, () => (signal === 'SIGTERM' && forwarded.has('SIGINT') ? kill() : forward(signal)))
  }
  // On a timeout the runner kills only the step's shell. The command must not run on into later steps.
  const parent = process.ppid
  const parentCheck = setInterval(() => process.ppid === parent || kill(), PARENT_CHECK_MS)

  const refusals: string[] = []
  for (const route of routes(process.getuid?.() ?? 0, process.getgid?.() ?? 0)) {
    if (stop.signal.aborted) break
    const settings = [folder, String(route.owner), isMerged ? 'stdout' : 'stderr', String(Buffer.byteLength(start))]
    const status = await attempt(route, [path('init.sh'), ...settings], stop.signal)
    if (typeof status === 'string') {
      refusals.push(`\n  with ${route.name}: ${status}`)
      continue
    }
    clearInterval(parentCheck)
    await Promise.all(relays.map((drain) => drain()))
    return {
      status,
      signal: FORWARDED_SIGNALS.find((name) => forwarded.has(name) && status === 128 + os.signals[name]),
    }
  }
  throw new Error(
    `cannot confine the command here, so it was not run.${refusals.join('')}\n` +
      'It needs util-linux, and either user namespaces or sudo without a password. A container job usually has neither.',
  )
}
