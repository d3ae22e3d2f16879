import { runSandbox } from '../sandbox/run.js'

await runSandbox(process.argv[2] ?? '', process.argv.slice(3))
