import { readFileSync } from 'node:fs'

/** A process that has ended but that nobody has reaped does not count. */
export function isRunning(pid: number | string) {
  try {
    process.kill(Number(pid), 0)
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}
