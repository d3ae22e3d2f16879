import * as core from '@actions/core'

/** Runs main or post, and exits even if a request that was given up on is still open. */
export async function runStep(step: () => Promise<void>): Promise<void> {
  // The runner cancels with a signal. Exiting, unlike dying of it, runs the clean-up hooks.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1))
  await step().catch((error: Error) => core.setFailed(error.message))
  process.stdout.write('', () => process.exit())
}
