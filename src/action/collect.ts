import { closeSync, constants, fstatSync, openSync, readFileSync, realpathSync } from 'node:fs'
import { type Run, unverified } from '../audit/read-log.js'
import { PATHS } from '../server/access.js'
import { askSigned } from '../server/signature.js'
import type { ProxyState } from './state.js'

const MAX_DISK_LOG_BYTES = 64 * 1024 * 1024

/** An agent may have put a link, a pipe or a huge file in the log's place. */
function readDiskLog(path: string): string {
  let file: number | undefined
  try {
    if (realpathSync(path) !== path) return ''
    file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK)
    const stats = fstatSync(file)
    return stats.isFile() && stats.size <= MAX_DISK_LOG_BYTES ? readFileSync(file, 'utf8') : ''
  } catch {
    return ''
  } finally {
    if (file !== undefined) closeSync(file)
  }
}

async function takeRecord({ admin, pid }: ProxyState): Promise<Run | undefined> {
  try {
    return await askSigned<Run>(admin, PATHS.stop)
  } catch (error) {
    // Its port is open but silent, so the proxy is stuck rather than gone, and still holds the tokens.
    if ((error as Error).name === 'AbortError') process.kill(pid, 'SIGKILL')
    return undefined
  }
}

/** Stops the proxy and gives its record or, if it has died, what is on disk, as unverified. */
export async function collectRun(proxy: ProxyState, logPath: string): Promise<Run> {
  return (await takeRecord(proxy).catch(() => undefined)) ?? unverified(readDiskLog(logPath), proxy.start)
}
