import { runDaemon } from '../proxy/daemon.js'

await runDaemon(process.argv[2] ?? '')
