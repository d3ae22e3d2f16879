import { actionRoot } from '../action/action-root.js'
import { main } from '../action/main.js'
import { runStep } from '../action/step.js'

await runStep(() => main(actionRoot()))
