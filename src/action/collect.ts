import { closeSync, constants, fstatSync, openSync, readFileSync, realpathSync } from 'node:fs'
import { type Run, unverified } from '../audit/read-log.js'
import { PATHS, type StopReply } from '../server/access.js'
import { postToProxy } from '../server/loopback.js'
import { hashProof, type ProxyState } from './state.js'

const STOP_TIMEOUT_MS = 10_000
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

async function takeRecord({ url, adminSecret, proofHash, pid }: ProxyState): Promise<Run | undefined> {
  try {
    const { body } = await postToProxy({ url, bearer: adminSecret }, PATHS.stop, '{}', STOP_TIMEOUT_MS)
    const { proof, record } = JSON.parse(body) as StopReply
    return hashProof(proof) === proofHash ? record : undefined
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
