import { basename, join } from 'node:path'
import { isInside } from '../action/runner-folders.js'
import type { UseRecord } from '../action/use-record.js'
import { gitLayers } from './git.js'
import { hiddenFolder, type Layer, readOnly, replacedFile } from './layer.js'
import { inspect, isInsideAny } from './paths.js'

export function workFolders({ workspace, workingDirectory }: UseRecord): string[] {
  const isApart = !isInside(workingDirectory, workspace) && inspect(workingDirectory)?.isDirectory()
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
  const isSubfolder = isInsideAny(use.actionRoot, folders) && !isInside(use.workingDirectory, use.actionRoot)
  const action = isSubfolder ? [use.actionRoot] : ['action.yml', 'dist'].map((name) => join(use.actionRoot, name))
  return [
    ...folders.map((path): Layer => ({ kind: 'host', path, writable })),
    ...[...action, process.execPath].filter(inspect).map(readOnly),
    ...guarded,
  ]
}
