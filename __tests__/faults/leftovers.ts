// What a job that went wrong must not leave behind.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@jest/globals'
import { type TestJob, until } from '../support/index.js'
import { processesNaming } from '../support/processes.js'

/** Larger than a page of memory, so that a nearly full disk takes only a part of it. */
export const OWN_CONFIG = { '.cursor/mcp.json': `{"mcpServers":{}}${' '.repeat(100_000)}\n` }

export function proxiesOf({ temp }: TestJob) {
  return processesNaming(`proxy/index.js\0${temp}`).map(({ pid }) => pid)
}

export function tokenFilesOf({ temp }: TestJob) {
  return readdirSync(temp, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('tokens.json'))
}

/** For a job whose files were `OWN_CONFIG`. */
export async function expectNothingLeft(job: TestJob) {
  await until(() => proxiesOf(job).length === 0)
  expect(tokenFilesOf(job)).toEqual([])
  expect(readdirSync(join(job.workspace, '.cursor'))).toEqual(['mcp.json'])
  expect(readFileSync(join(job.workspace, '.cursor/mcp.json'), 'utf8') === OWN_CONFIG['.cursor/mcp.json']).toBe(true)
}
