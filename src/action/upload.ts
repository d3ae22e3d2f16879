import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DefaultArtifactClient } from '@actions/artifact'
import { within } from '../server/within.js'
import type { Inputs } from './inputs.js'

/** The library would otherwise retry for minutes. */
const UPLOAD_DEADLINE_MS = 45_000

/** Uploads fresh copies, since the uploader follows links and an agent could have replaced any known path. */
export async function uploadFiles(
  files: Record<string, string>,
  artifact: Inputs['artifact'],
  tempFolder: string,
): Promise<void> {
  const folder = mkdtempSync(join(tempFolder, 'context-upload-'))
  try {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content, { flag: 'wx' })
    const paths = Object.keys(files).map((name) => join(folder, name))
    const upload = new DefaultArtifactClient().uploadArtifact(artifact.name, paths, folder, {
      retentionDays: artifact.retentionDays,
    })
    if (!(await within(UPLOAD_DEADLINE_MS, upload))) throw new Error('it took more than 45 s')
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
