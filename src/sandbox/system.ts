import { execFile } from 'node:child_process'

/** Only folders that root alone can write. On a hosted runner, anyone can plant a program in /usr/local/bin. */
export const SYSTEM_ENV = { PATH: '/usr/sbin:/usr/bin:/sbin:/bin', LC_ALL: 'C' }

/** Runs a system program, and gives its output. Not in the current folder, which the command may have locked. */
export function system(program: string, args: string[]): Promise<Buffer> {
  const options = { cwd: '/', env: SYSTEM_ENV, encoding: 'buffer', maxBuffer: Infinity } as const
  return new Promise((resolve, reject) => {
    execFile(program, args, options, (error, stdout, stderr) =>
      error ? reject(new Error(`${program} failed: ${stderr.toString().trim() || error.code}`)) : resolve(stdout),
    )
  })
}

export function find(paths: string[], expression: string): Promise<Buffer> {
  return system('find', [...paths, '-ignore_readdir_race', ...expression.split(' ')])
}
