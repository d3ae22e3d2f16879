import { post } from '../action/post.js'
import { runStep } from '../action/step.js'

// Post is the clean-up, so it goes on when the job is cancelled.
await runStep(post, () => {})
