// Searches the workspace for what needs a cover. In a large one this is most of a launch, so every core takes a share.
import { accessSync, constants, readdirSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { basename } from 'node:path'
import { inspect } from './paths.js'
import { find } from './system.js'

const SEARCH = '( -name .git -o -type s -o -type p -o -type d ( ! -readable -o ! -executable ) ) -prune -print0'

const MAX_OPENED_FOLDERS = 32
const MAX_SEARCHES = 8
/** With less to do, a search takes longer to start than to run. */
const MIN_PARTS_PER_SEARCH = 16
/** Well within the 2 MiB that a command line may have. */
const MAX_PART_BYTES = 1024 * 1024
/** With one more name, a path must stay under the kernel's 4,096 bytes. */
const MAX_FOLDER_BYTES = 2048

/** What stands for a folder in a search: its entries, less plain files. Nothing when `find` must judge it whole. */
function partsOf(folder: string): string[] | undefined {
  if (basename(folder) === '.git' || !inspect(folder)?.isDirectory()) return undefined
  if (Buffer.byteLength(folder) > MAX_FOLDER_BYTES) return undefined
  try {
    accessSync(folder, constants.X_OK)
    const entries = readdirSync(folder, { withFileTypes: true })
    const names = entries.filter((entry) => !entry.isFile() || entry.name === '.git').map(({ name }) => name)
    // A name that is not UTF-8 cannot be an argument.
    return names.some((name) => name.includes('\ufffd')) ? undefined : names.map((name) => `${folder}/${name}`)
  } catch {
    return undefined
  }
}

/** Paths whose searches together equal that of the folders. */
function divide(folders: string[]): string[] {
  const whole: string[] = []
  let waiting = folders
  let bytes = 0
  for (let opened = 0; opened < MAX_OPENED_FOLDERS; opened++) {
    const [folder, ...rest] = waiting
    if (folder === undefined) break
    const parts = partsOf(folder)
    bytes += Buffer.byteLength(parts?.join(' ') ?? '')
    if (bytes > MAX_PART_BYTES) break
    if (!parts) whole.push(folder)
    waiting = rest.concat(parts ?? [])
  }
  return whole.concat(waiting)
}

/** Every `.git`, socket, named pipe and unreadable folder. Paths are bytes, since a name need not be UTF-8. */
export async function survey(folders: string[]): Promise<Buffer[]> {
  const parts = divide(folders)
  const searches = Math.min(availableParallelism(), MAX_SEARCHES, Math.ceil(parts.length / MIN_PARTS_PER_SEARCH))
  const shares = Array.from({ length: searches }, (_, search) => parts.filter((_, at) => at % searches === search))
  const found = Buffer.concat(await Promise.all(shares.map((share) => find(share, SEARCH)))).toString('latin1')
  return found.split('\0').flatMap((path) => (path ? [Buffer.from(path, 'latin1')] : []))
}
