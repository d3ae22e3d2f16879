import { post } from '../action/post.js'
import { runStep } from '../action/step.js'

await runStep(post)
