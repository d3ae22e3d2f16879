import { chmodSync, mkdtempSync, renameSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { UseRecord } from '../action/use-record.js'
import { gitLayers } from './git.js'
import { hiddenFolder, type Layer, readOnly, replacedFile } from './layer.js'
import { inspect, isWithin, isWithinAny } from './paths.js'
import { system } from './system.js'

const UNREADABLE_FOLDER = '-type d ( ! -readable -o ! -executable )'

function find(folders: string[], expression: string): Buffer {
  return system('find', [...folders, '-ignore_readdir_race', ...expression.split(' ')])
}

/** Every `.git`, socket, named pipe and unreadable folder. Paths are bytes, since a name need not be UTF-8. */
export function survey(folders: string[]): Buffer[] {
  const search = `( -name .git -o -type s -o -type p -o ${UNREADABLE_FOLDER} ) -prune -print0`
  const found = find(folders, search).toString('latin1')
  return found.split('\0').flatMap((path) => (path ? [Buffer.from(path, 'latin1')] : []))
}

export function workFolders({ workspace, workingDirectory }: UseRecord): string[] {
  const isApart = !isWithin(workspace, workingDirectory) && inspect(workingDirectory)?.isDirectory()
  return isApart ? [workspace, workingDirectory] : [workspace]
}

/** The workspace, less what would let a change to it run as a later step's code. */
export function workLayers(use: UseRecord, surveyed: Buffer[]): Layer[] {
  const folders = workFolders(use)
  const writable = use.permissions.includes('write')
  const guarded = surveyed.map(String).flatMap((path) => {
    const stats = inspect(path)
    if (path.includes('\ufffd')) throw new Error(`cannot protect ${path}, whose name is not UTF-8. Rename it.`)
    if (basename(path) !== '.git') return stats?.isDirectory() ? hiddenFolder(path) : replacedFile(path)
    if (writable && stats?.isSymbolicLink()) {
      throw new Error(`${path} is a symbolic link, which cannot be made read-only. Use a folder or a "gitdir:" file.`)
    }
    return gitLayers(path, folders)
  })
  // With `uses: ./` the action is the whole workspace, so only what the runner reads again for post is held back.
  const isSubfolder = isWithinAny(folders, use.actionRoot) && !isWithin(use.actionRoot, use.workingDirectory)
  const action = isSubfolder ? [use.actionRoot] : ['action.yml', 'dist'].map((name) => join(use.actionRoot, name))
  return [
    ...folders.map((path): Layer => ({ kind: 'host', path, writable })),
    ...[...action, process.execPath].filter(inspect).map(readOnly),
    ...guarded,
  ]
}

/** Moves out each `.git` that the command made, since a later `git status` would run what its config names. */
export function removeNewRepositories(use: UseRecord, before: Buffer[]): string[] {
  const seen = new Set(before.map((path) => path.toString('latin1')))
  const notes: string[] = []
  for (let searchAgain = true; searchAgain;) {
    searchAgain = false
    for (const path of survey(workFolders(use))) {
      const name = path.toString('latin1')
      if (seen.has(name)) continue
      seen.add(name)
      if (basename(name) === '.git') {
        const aside = join(mkdtempSync(join(use.runnerTemp, 'context-sandbox-git-')), 'git')
        for (const folder of [path.subarray(0, -'/.git'.length), path]) openFolder(folder)
        renameSync(path, aside)
        notes.push(`moved ${JSON.stringify(String(path))}, which the command made, to ${aside}`)
      } else if (openFolder(path)) searchAgain = true
    }
  }
  return notes
}

/** Gives the owner full access to a folder. False for anything else. */
function openFolder(path: Buffer): boolean {
  const stats = inspect(path)
  if (!stats?.isDirectory()) return false
  if ((stats.mode & 0o700) !== 0o700) chmodSync(path, stats.mode | 0o700)
  return true
}

/** Leaves only files and folders, since a later step that reads or uploads the results would follow a link. */
export function removeLinks(results: string): void {
  find([results], '-type d ! -perm -700 -execdir chmod u+rwx {} ;')
  find([results], '! -type f ! -type d -delete')
}
