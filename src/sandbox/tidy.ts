// Removes what the command left for a later step to trip over. Whatever it locked or hid must not stop this.
import { mkdtempSync, renameSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { UseRecord } from '../action/use-record.js'
import { openFolder } from './paths.js'
import { survey } from './survey.js'
import { find } from './system.js'
import { workFolders } from './work-folders.js'

/** Leaves only files and folders, since a later step that reads or uploads the results would follow a link. */
export async function removeLinks(results: string): Promise<void> {
  await find([results], '-type d ! -perm -700 -execdir chmod u+rwx {} ;')
  await find([results], '! -type f ! -type d -delete')
}

/** Moves out each `.git` that the command made, since a later `git status` would run what its config names. */
export async function removeNewRepositories(
  use: UseRecord,
  before: Buffer[],
  say: (message: string) => void,
): Promise<void> {
  const seen = new Set(before.map((path) => path.toString('latin1')))
  let failure: Error | undefined
  for (let searchAgain = true; searchAgain;) {
    searchAgain = false
    for (const path of await survey(workFolders(use))) {
      const name = path.toString('latin1')
      if (seen.has(name)) continue
      seen.add(name)
      try {
        if (basename(name) === '.git') say(moveOut(path, use.runnerTemp))
        else if (openFolder(path)) searchAgain = true
      } catch (error) {
        failure = error as Error
      }
    }
  }
  if (failure) throw failure
}

function moveOut(dotGit: Buffer, runnerTemp: string): string {
  const aside = join(mkdtempSync(join(runnerTemp, 'context-sandbox-git-')), 'git')
  for (const folder of [dotGit.subarray(0, -'/.git'.length), dotGit]) openFolder(folder)
  renameSync(dotGit, aside)
  return `moved ${JSON.stringify(String(dotGit))}, which the command made, to ${aside}`
}
