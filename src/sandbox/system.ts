import { spawnSync } from 'node:child_process'

/** Only folders that root alone can write. On a hosted runner, anyone can plant a program in /usr/local/bin. */
export const SYSTEM_ENV = { PATH: '/usr/sbin:/usr/bin:/sbin:/bin', LC_ALL: 'C' }

/** Runs a system program to its end, and gives its output. */
export function system(program: string, args: string[]): Buffer {
  const { status, stdout, stderr, error } = spawnSync(program, args, { env: SYSTEM_ENV, maxBuffer: Infinity })
  if (status !== 0) throw new Error(`${program} failed: ${error?.message ?? stderr.toString().trim()}`)
  return stdout
}
