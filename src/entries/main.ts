import { actionRoot } from '../action/action-root.js'
import { main } from '../action/main.js'
import { runStep } from '../action/step.js'

// Exiting, unlike dying of the signal, runs the clean-up hooks.
await runStep(
  () => main(actionRoot()),
  () => process.exit(1),
)
