// `context-proxy finish`: post's verdict, early enough to stop an approval or a commit.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parseArgs } from 'node:util'
import type { EndLine } from '../audit/log-format.js'
import { totalsOf } from '../audit/totals.js'
import { verdict } from '../audit/verdict.js'
import { type KeyedConnection, PATHS } from '../server/access.js'
import { askSigned } from '../server/signature.js'
import { restore } from './set-aside.js'
import { readUseRecord, USE_FOLDER_PREFIX, usePaths } from './use-record.js'

async function endAccess(connectionFile: string): Promise<Pick<EndLine, 'totals' | 'verified'>> {
  try {
    return await askSigned<EndLine>(JSON.parse(readFileSync(connectionFile, 'utf8')) as KeyedConnection, PATHS.finish)
  } catch {
    return { totals: totalsOf([]), verified: false }
  }
}

/** Gives the reasons to fail. */
async function finishUse(folder: string, requireCall: boolean): Promise<string[]> {
  const { setAside, failOnBudget, tools } = readUseRecord(folder)
  const paths = usePaths(folder)
  const end = tools.length > 0 ? await endAccess(paths.connection) : undefined
  for (const note of setAside ? await restore(setAside, paths.aside) : []) console.error(`Warning: ${note}`)
  writeFileSync(paths.finished, '')
  if (!end) return requireCall ? ['`--require-call` was given, but the agent had no tools, so no call succeeded.'] : []
  const { failures, warnings } = verdict(end, { failOnBudget, requireCall })
  for (const warning of warnings) console.error(`Warning: ${warning}`)
  return failures
}

/** This use and any other of the job that is still open, the last one first. */
function openUses(own: string): string[] {
  const temp = dirname(own)
  const folders = readdirSync(temp)
    .filter((name) => name.startsWith(USE_FOLDER_PREFIX))
    .map((name) => join(temp, name))
  const isOpen = (folder: string): boolean =>
    existsSync(usePaths(folder).record) && !existsSync(usePaths(folder).finished)
  return folders
    .filter((folder) => folder === own || isOpen(folder))
    .sort()
    .reverse()
}

export async function finish(args: string[], useFolder: string | undefined): Promise<number> {
  const { values } = parseArgs({ args, options: { 'require-call': { type: 'boolean', default: false } } })
  if (!useFolder)
    throw new Error('`finish` runs in a job after the action, which puts its own `context-proxy` on PATH.')
  const failures: string[] = []
  for (const folder of openUses(useFolder)) failures.push(...(await finishUse(folder, values['require-call'])))
  for (const failure of failures) console.error(`Error: ${failure}`)
  if (failures.length === 0) console.log("The agent's access has ended.")
  return failures.length > 0 ? 1 : 0
}
