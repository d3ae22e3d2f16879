import { readdirSync, readFileSync } from 'node:fs'

/** A process that has ended but that nobody has reaped does not count. */
export function isRunning(pid: number | string) {
  try {
    process.kill(Number(pid), 0)
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}

/** A file under /proc for each process, by id. Empty on other systems. */
export function readEachProcess(file: string) {
  const pids = process.platform === 'linux' ? readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : []
  return pids.flatMap((pid) => {
    try {
      return [{ pid, text: readFileSync(`/proc/${pid}/${file}`, 'latin1') }]
    } catch {
      return []
    }
  })
}

export function processesNaming(path: string) {
  return readEachProcess('cmdline').filter(({ text }) => text.includes(path))
}

export function childrenOf(parent: number | string) {
  const children = readEachProcess('status').filter(({ text }) => text.includes(`\nPPid:\t${parent}\n`))
  return children.map(({ pid }) => Number(pid)).filter(isRunning)
}
