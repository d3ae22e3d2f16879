// `npm run bench [-- targets interfaces parts]` prints the tables of docs/performance.md.
import { availableParallelism, cpus } from 'node:os'
import { interfaces } from './interfaces.js'
import { parts } from './parts.js'
import { targets } from './targets.js'

const asked = process.argv.slice(2)
console.log(
  `Node ${process.versions.node} on ${process.platform}, ${availableParallelism()} cores of ${cpus()[0]?.model}. The services are stand-ins.`,
)
for (const [name, section] of Object.entries({ targets, interfaces, parts })) {
  if (asked.length === 0 || asked.includes(name)) await section()
}
