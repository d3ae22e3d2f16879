#!/usr/bin/env node
import { actionRoot } from '../action/action-root.js'
import { run } from '../cli/run.js'

await run(process.argv.slice(2), actionRoot())
