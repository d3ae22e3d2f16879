// Measures how long context-sandbox takes. Run: __tests__/system/hosted-machine.sh npx tsx __tests__/system/sandbox-speed.ts
import { HostedJob, ROUTES } from './hosted-job.js'

const RUNS = 41
const TIMED = `for run in $(seq ${RUNS}); do
  start=$EPOCHREALTIME; entered=$(context-sandbox date +%s.%N); echo "$start $entered $EPOCHREALTIME"
done`

function median(seconds: number[]): string {
  return `${Math.round(seconds.sort((a, b) => a - b)[seconds.length >> 1] * 1000)} ms`
}

for (const route of ROUTES) {
  for (const folders of [100, 10_000]) {
    const job = new HostedJob(route)
    await job.output(`git init -q; seq ${folders} | xargs mkdir
      for file in $(seq 10); do seq -f "%g/$file" ${folders} | xargs touch; done`)
    await job.use({ 'agent-permissions': 'shell,write' })
    const rows = (await job.output(TIMED)).trim().split('\n')
    const times = rows.map((row) => row.split(' ').map(Number))
    const [entry, whole] = [1, 2].map((column) => median(times.map((row) => row[column] - row[0])))
    console.log(`${route}, ${folders * 10} files: entry ${entry}, entry and exit ${whole}`)
  }
}
