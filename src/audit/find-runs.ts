// Finds the runs in logs, downloaded artifacts and folders of either.

import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import pLimit from 'p-limit'
import yauzl from 'yauzl'
import { readLog } from './read-log.js'
import type { NamedRun } from './report.js'
import { size } from './units.js'

export interface Unreadable {
  name: string
  reason: string
}

export const RUN_FILE = /\.(jsonl|zip)$/i

const MAX_BYTES = 64 * 1024 ** 2
const MAX_ZIP_ENTRIES = 1000
const LOG_NAME = /(^|\/)calls\.jsonl$/
const FILES_AT_ONCE = 8

/** One bad file does not hide the others: it comes back among `unreadable`. */
export async function findRuns(paths: string[]): Promise<{ runs: NamedRun[]; unreadable: Unreadable[] }> {
  const files = new Map(paths.flatMap(filesAt).map((file) => [resolve(file), file]))
  const results = await pLimit(FILES_AT_ONCE).map([...files.values()], async (name): Promise<NamedRun | Unreadable> => {
    try {
      return { name, run: readLog(await logTextOf(name)) }
    } catch (error) {
      return { name, reason: (error as Error).message }
    }
  })
  return {
    runs: results.filter((result) => 'run' in result),
    unreadable: results.filter((result) => 'reason' in result),
  }
}

/** A path that leads to no run stands for itself, and is reported when it is read. */
function filesAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path]
  const files = readdirSync(path, { recursive: true, withFileTypes: true })
    // macOS leaves a "._" twin beside each file that it copies or unpacks.
    .filter((entry) => entry.isFile() && RUN_FILE.test(entry.name) && !entry.name.startsWith('._'))
    .map((entry) => join(entry.parentPath, entry.name))
  return files.length > 0 ? files.sort() : [path]
}

async function logTextOf(file: string): Promise<string> {
  const stats = statSync(file, { throwIfNoEntry: false })
  if (!stats) throw new Error('no such file or folder')
  if (stats.isDirectory()) throw new Error('no .jsonl or .zip file in this folder')
  refuseOversized(stats.size)
  const bytes = readFileSync(file)
  if (bytes.toString('latin1', 0, 2) !== 'PK') return bytes.toString()

  const zip = await yauzl.fromBufferPromise(bytes).catch((error: Error) => {
    throw new Error(`not a whole zip, so download it again (${error.message})`)
  })
  if (zip.entryCount > MAX_ZIP_ENTRIES) throw new Error(`too large: the zip has over ${MAX_ZIP_ENTRIES} entries`)
  const logs: yauzl.Entry[] = []
  for await (const entry of zip.eachEntry()) if (LOG_NAME.test(entry.fileName)) logs.push(entry)
  const [log] = logs
  if (!log) throw new Error("not this action's artifact: the zip has no calls.jsonl")
  if (logs.length > 1) throw new Error('the zip holds more than one run: unpack it and review the folder')
  // yauzl stops as soon as an entry outgrows the size that it states.
  refuseOversized(log.uncompressedSize)
  return text(await zip.openReadStreamPromise(log))
}

function refuseOversized(bytes: number): void {
  if (bytes > MAX_BYTES) throw new Error(`too large: ${size(bytes)}, and the limit is ${size(MAX_BYTES)}`)
}
