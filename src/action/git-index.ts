import { getExecOutput } from '@actions/exec'

export interface Repository {
  /** Found by main, since a later step or an agent may have changed PATH. */
  git: string
  root: string
}

export interface IndexEntry {
  blob: string
  hidden: boolean
}

/** Git gets none of this step's variables, which hold the tokens, and runs no program that the repository names. */
async function git({ git, root }: Repository, args: string[]): Promise<string> {
  const config = ['core.fsmonitor=false', 'core.hooksPath=/dev/null', 'safe.directory=*'].flatMap((pair) => [
    '-c',
    pair,
  ])
  const env = { GIT_LITERAL_PATHSPECS: '1', SystemRoot: process.env.SystemRoot ?? '' }
  const options = { cwd: root, env, silent: true, ignoreReturnCode: true }
  const { exitCode, stdout, stderr } = await getExecOutput(`"${git}"`, [...config, ...args], options)
  if (exitCode !== 0) throw new Error(`\`git ${args[0]}\` failed on Cursor's config in ${root}: ${stderr.trim()}`)
  return stdout
}

/** The tracked files at or below `paths`, by path. */
export async function readIndex(repository: Repository, paths: string[]): Promise<Record<string, IndexEntry>> {
  const listing = await git(repository, ['ls-files', '--stage', '-t', '-z', '--', ...paths])
  const entries = [...listing.matchAll(/(\S) \d+ (\w+) \d\t([^\0]+)\0/g)]
  return Object.fromEntries(entries.map(([, tag, blob = '', path = '']) => [path, { blob, hidden: tag === 'S' }]))
}

/** A hidden file's changes do not show in `git status`, and `git add` leaves them out. */
export async function setHidden(repository: Repository, paths: string[], hidden: boolean): Promise<void> {
  if (paths.length > 0)
    await git(repository, ['update-index', hidden ? '--skip-worktree' : '--no-skip-worktree', '--', ...paths])
}

/** In a sparse checkout, git unhides every file that it finds on disk, unless this is set. */
const KEEP_HIDDEN = 'sparse.expectFilesOutsideOfPatterns'

function isSet(repository: Repository, key: string): Promise<boolean> {
  return git(repository, ['config', '--type=bool', '--default=false', key]).then((value) => value.trim() === 'true')
}

export async function unhidesFiles(repository: Repository): Promise<boolean> {
  return (await isSet(repository, 'core.sparseCheckout')) && !(await isSet(repository, KEEP_HIDDEN))
}

export async function setKeepHidden(repository: Repository, keep: boolean): Promise<void> {
  if (keep) await git(repository, ['config', KEEP_HIDDEN, 'true'])
  else if (await isSet(repository, KEEP_HIDDEN)) await git(repository, ['config', '--unset', KEEP_HIDDEN])
}
