import * as core from '@actions/core'

/** Runs main or post, and exits even if a request that was given up on is still open. */
export async function runStep(step: () => Promise<void>, onCancel: () => void): Promise<void> {
  // The runner cancels with these signals, and kills a step that is still running some 10 s later.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, onCancel)
  await step().catch((error: Error) => core.setFailed(error.message))
  process.stdout.write('', () => process.exit())
}
