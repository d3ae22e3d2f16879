// Moves a checkout's agent config out of the way and back. No step follows a symlink, since a pull request or an
// agent may have left one anywhere.
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join, posix, relative, sep } from 'node:path'
import { which } from '@actions/io'
import { AGENT_CONFIG_FILES, configFolders } from './cursor-config.js'
import { type IndexEntry, readIndex, type Repository, setHidden, setKeepHidden, unhidesFiles } from './git-index.js'

const IGNORE_FILE = '.cursor/.gitignore'
const REPLACED =
  "A checkout after this action replaced Cursor's config, so an agent outside `context-sandbox` ran with that commit's " +
  'servers and permissions. Check out the code before the action.'

/** Planned before anything is changed, so that post can undo a main that stopped halfway. Paths are from `root`. */
export interface SetAside {
  root: string
  moved: string[]
  written: Record<string, string>
  createdFolders: string[]
  repository?: Repository
  tracked: Record<string, IndexEntry>
  /** Whether git must be told to leave hidden files hidden. */
  isSparse: boolean
}

function stat(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false })
}

/** What stands in the way of a config file: the file, or the link or file that is where its folder should be. */
function obstacle(root: string, path: string): string | undefined {
  const folder = stat(join(root, dirname(path)))
  if (folder && !folder.isDirectory()) return posix.dirname(path)
  return folder && stat(join(root, path)) ? path : undefined
}

/** Keeps the written files, itself included, out of `git status`. The checkout's own rules stay in force. */
function ignoreFile(root: string, path: string, files: string[]): string {
  const hasOwn = obstacle(root, path) === path && stat(join(root, path))?.isFile()
  const ours = [...files, IGNORE_FILE].map((file) => `/${posix.basename(file)}\n`)
  return [hasOwn ? `${readFileSync(join(root, path), 'utf8')}\n` : '', ...ours].join('')
}

export async function planSetAside(workingDirectory: string, files: Record<string, string>): Promise<SetAside> {
  const folders = configFolders(workingDirectory)
  const root = folders[0] ?? workingDirectory
  const inFolder = (folder: string, file: string): string => relative(root, join(folder, file)).replaceAll(sep, '/')

  const written: SetAside['written'] = {}
  for (const folder of new Set([root, workingDirectory])) {
    for (const [file, content] of Object.entries(files)) written[inFolder(folder, file)] = content
    written[inFolder(folder, IGNORE_FILE)] = ignoreFile(root, inFolder(folder, IGNORE_FILE), Object.keys(files))
  }
  const paths = [
    ...Object.keys(written),
    ...folders.flatMap((at) => AGENT_CONFIG_FILES.map((file) => inFolder(at, file))),
  ]
  const moved = [...new Set(paths.flatMap((path) => obstacle(root, path) ?? []))]
  const createdFolders = [...new Set(Object.keys(written).map((path) => posix.dirname(path)))].filter(
    (path) => !stat(join(root, path)),
  )

  const git = existsSync(join(root, '.git')) ? await which('git') : ''
  const repository = git ? { git, root } : undefined
  const tracked = repository ? await readIndex(repository, [...moved, ...Object.keys(written)]) : {}
  const isSparse = repository !== undefined && Object.keys(tracked).length > 0 && (await unhidesFiles(repository))
  return { root, moved, written, createdFolders, repository, tracked, isSparse }
}

/** For a temp folder on another file system. Half a copy, as a full disk leaves, must not pass for the file. */
function copyWhole(from: string, to: string): void {
  try {
    // cpSync refuses a link that leads nowhere, as a relative one does once it is set aside.
    if (stat(from)?.isSymbolicLink()) symlinkSync(readlinkSync(from), to)
    else cpSync(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true })
  } catch (error) {
    rmSync(to, { recursive: true, force: true })
    throw error
  }
}

/** Renaming needs no free space. */
function move(from: string, to: string): void {
  try {
    renameSync(from, to)
  } catch {
    copyWhole(from, to)
    rmSync(from, { recursive: true })
  }
}

/** Files that were hidden before, as by an earlier use of the action, are left so. */
function toHide({ tracked }: SetAside): string[] {
  return Object.keys(tracked).filter((path) => !tracked[path]?.hidden)
}

export async function applySetAside(plan: SetAside, asideFolder: string): Promise<void> {
  mkdirSync(asideFolder)
  if (plan.repository && plan.isSparse) await setKeepHidden(plan.repository, true)
  plan.moved.forEach((path, index) => move(join(plan.root, path), join(asideFolder, String(index))))
  for (const [path, content] of Object.entries(plan.written)) {
    mkdirSync(dirname(join(plan.root, path)), { recursive: true })
    writeFileSync(join(plan.root, path), content, { flag: 'wx' })
  }
  if (plan.repository) await setHidden(plan.repository, toHide(plan), true)
}

/** Makes every folder above `path` a real one, in place of any link, and removes what is at `path`. */
function clear(root: string, path: string): void {
  let folder = root
  for (const name of path.split('/').slice(0, -1)) {
    folder = join(folder, name)
    if (stat(folder)?.isDirectory()) continue
    rmSync(folder, { force: true })
    mkdirSync(folder)
  }
  rmSync(join(root, path), { recursive: true, force: true })
}

/** Puts the checkout's files back, and gives any warnings. A second run does nothing. */
export async function restore(plan: SetAside, asideFolder: string): Promise<string[]> {
  const { root, moved, repository } = plan
  if (!stat(asideFolder) || !stat(root)) return []
  if (realpathSync(root) !== root || realpathSync(asideFolder) !== asideFolder) {
    throw new Error(`Cursor's config was not put back, since ${root} or ${asideFolder} has become a link.`)
  }
  const hasRepository = repository !== undefined && existsSync(join(root, '.git'))
  const trackedNow = hasRepository
    ? await readIndex(repository, [...moved, ...Object.keys(plan.written)])
    : plan.tracked
  const stored = (path: string): string => join(asideFolder, String(moved.indexOf(path)))
  // A later checkout of another commit owns its version of the file.
  const isReplaced = (path: string): boolean => trackedNow[path]?.blob !== plan.tracked[path]?.blob
  const wasNeverMoved = (path: string): boolean => moved.includes(path) && !stat(stored(path))

  for (const path of Object.keys(plan.written)) {
    const isTheirs =
      (isReplaced(path) && path in trackedNow) || wasNeverMoved(path) || wasNeverMoved(posix.dirname(path))
    if (!isTheirs) clear(root, path)
  }
  for (const path of moved.filter((path) => !isReplaced(path) && !wasNeverMoved(path))) {
    clear(root, path)
    move(stored(path), join(root, path))
  }
  for (const folder of plan.createdFolders.map((path) => join(root, path))) {
    if (stat(folder)?.isDirectory() && readdirSync(folder).length === 0) rmSync(folder, { recursive: true })
  }
  if (hasRepository) {
    const hidden = toHide(plan).filter((path) => path in trackedNow)
    await setHidden(repository, hidden, false)
    if (plan.isSparse) await setKeepHidden(repository, false)
  }
  rmSync(asideFolder, { recursive: true })
  return Object.keys(plan.written).some(isReplaced) ? [REPLACED] : []
}
