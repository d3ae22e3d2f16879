// Bundles each file of src/entries into dist/<name>/. With arguments, only those entries.
import { spawn } from 'node:child_process'
import { readdirSync, rmSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { basename } from 'node:path'
import pLimit from 'p-limit'

const NCC = 'node_modules/@vercel/ncc/dist/ncc/cli.js'
const asked = process.argv.slice(2)
const entries = asked.length > 0 ? asked : readdirSync('src/entries').map((file) => basename(file, '.ts'))

function bundle(name) {
  rmSync(`dist/${name}`, { recursive: true, force: true })
  const flags = ['--transpile-only', '--no-cache', '--quiet', '--license', 'licenses.txt', '--out', `dist/${name}`]
  const ncc = spawn(process.execPath, [NCC, 'build', `src/entries/${name}.ts`, ...flags], { stdio: 'inherit' })
  return new Promise((resolve, reject) => {
    ncc.on('close', (code) => (code === 0 ? resolve() : reject(new Error(`Bundling ${name} failed`))))
  })
}

if (asked.length === 0) rmSync('dist', { recursive: true, force: true })
await pLimit(availableParallelism()).map(entries, bundle)
