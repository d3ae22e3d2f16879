// The only code of the proxy that starts a process.
import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process'

/** Its input is a pipe that only the proxy holds, so `read` returns when the proxy ends, even by SIGKILL. */
const WATCHER = 'read _; kill -s TERM -- "-$1" && sleep 1 && kill -s KILL -- "-$1"'

export interface Child {
  process: ChildProcess
  /** Ends it and whatever it started. */
  stop: () => void
  /** Says how it ended, or why it never began. */
  ended: Promise<string>
}

function watchGroup(pid: number): () => void {
  const watcher = spawn('/bin/sh', ['-c', WATCHER, 'context-proxy-watcher', String(pid)], {
    env: { PATH: '/usr/bin:/bin' },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  return () => watcher.stdin.destroy()
}

/** Starts a process that cannot outlive the proxy. */
export function startChild(
  command: string,
  args: string[],
  options: Pick<SpawnOptions, 'cwd' | 'env' | 'stdio'>,
): Child {
  // Windows has no process groups, and itself ends a child that is not detached when its parent ends.
  const detached = process.platform !== 'win32'
  const child = spawn(command, args, { ...options, detached, windowsHide: true })
  const stop = detached && child.pid ? watchGroup(child.pid) : () => void child.kill()
  // What it left running would keep its pipes open, and so hide its end.
  child.once('exit', stop)
  const ended = new Promise<string>((resolve) => {
    child.on('error', ({ code }: NodeJS.ErrnoException) => resolve(`could not be started (${code})`))
    child.once('close', (code, signal) => resolve(`ended (${signal ?? `exit code ${code}`})`))
  })
  return { process: child, stop, ended }
}
