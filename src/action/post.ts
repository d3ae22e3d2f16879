import { rmSync } from 'node:fs'
import * as core from '@actions/core'
import { stripForPublic } from '../audit/publish.js'
import { type Run, writeLog } from '../audit/read-log.js'
import { renderReport } from '../audit/report.js'
import { renderSummary } from '../audit/summary.js'
import { verdict } from '../audit/verdict.js'
import { collectRun } from './collect.js'
import { restore } from './set-aside.js'
import { type ProxyState, readState } from './state.js'
import { usePaths, type UseRecord } from './use-record.js'

const HAS_ARTIFACT_SERVICE = /^github\.com$|\.(?:ghe\.com|localhost)$/

async function addToSummary(markdown: string): Promise<void> {
  await core.summary
    .addRaw(markdown, true)
    .write()
    .catch((error: Error) => core.warning(`The job summary could not be written: ${error.message}`))
}

/** The summary comes first, so that it never waits on a failing upload. */
async function publish(run: Run, { artifact }: ProxyState, { failOnBudget, runnerTemp }: UseRecord): Promise<void> {
  const {
    GITHUB_SERVER_URL: server = 'https://github.com',
    GITHUB_REPOSITORY: repository,
    GITHUB_RUN_ID: runId,
  } = process.env
  const url = `${server}/${repository}/actions/runs/${runId}#artifacts`
  await addToSummary(renderSummary(run, { failOnBudget, artifact: { name: artifact.name, url } }))
  try {
    // The library would say so too, but with advice to try again.
    if (!HAS_ARTIFACT_SERVICE.test(new URL(server).hostname)) {
      throw new Error('GitHub Enterprise Server has no such artifact service.')
    }
    // The artifact library is most of this bundle, and a job that started no proxy never needs it.
    const { uploadFiles } = await import('./upload.js')
    const files = { 'calls.jsonl': writeLog(run), 'report.html': renderReport([{ name: artifact.name, run }]) }
    await uploadFiles(files, artifact, runnerTemp)
  } catch (error) {
    core.warning(`The artifact ${artifact.name} (\`artifact-name\`) was not uploaded: ${(error as Error).message}`)
    await addToSummary('\n**The artifact was not uploaded.** The log of the post step says why.')
  }
}

export async function post(): Promise<void> {
  const { use, proxy } = readState()
  if (!use) return
  const paths = usePaths(use.folder)
  const run = proxy && (await collectRun(proxy, paths.log))
  if (use.setAside) {
    await restore(use.setAside, paths.aside).then(
      (warnings) => warnings.forEach((warning) => core.warning(warning)),
      (error: Error) => core.setFailed(error.message),
    )
  }
  if (!run) return

  const { failures, warnings } = verdict(run.end, { failOnBudget: use.failOnBudget, requireCall: false })
  for (const warning of warnings) core.warning(warning)
  for (const failure of failures) core.setFailed(failure)
  await publish(proxy.isPublic ? stripForPublic(run) : run, proxy, use)
  rmSync(paths.connection, { force: true, recursive: true })
}
