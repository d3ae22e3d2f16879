import { dirname, join, relative, sep } from 'node:path'
import type { UseRecord } from './use-record.js'

export function isInside(path: string, folder: string): boolean {
  const route = relative(folder, path)
  return route.split(sep)[0] !== '..' && join(folder, route) === join(path)
}

/** The runner's own folders and files: scripts with secrets in them, command files, actions, its registration. */
export function runnerFolders({ runnerTemp, workingDirectory }: UseRecord): string[] {
  // The runner starts an action with <its own folder>/externals/<runtime>/bin/node.
  const installed = /^(.+)[\\/]externals[^\\/]*[\\/]node/.exec(process.execPath)?.[1]
  const ownFiles = installed ? [installed, join(installed, '_diag'), join(installed, '.credentials*')] : []
  // A self-hosted runner keeps its workspaces inside its own folder.
  return [runnerTemp, join(dirname(runnerTemp), '_actions'), ...ownFiles].filter(
    (path) => !isInside(workingDirectory, path),
  )
}
