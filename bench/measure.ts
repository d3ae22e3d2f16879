import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { ask } from '../src/sample/agent.js'
import { createJob, type Job, type JobOptions } from '../src/sample/runner.js'
import { type Company, REAL_DELAYS, type Services, startServices } from '../src/sample/services.js'

export const ACTION_ROOT = fileURLToPath(new URL('..', import.meta.url))
export const CLI = `${ACTION_ROOT}dist/cli/index.js`

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN
export const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / values.length
export const ms = (value: number): string =>
  value >= 1000 ? `${(value / 1000).toFixed(2)} s` : `${value.toFixed(value < 20 ? 1 : 0)} ms`

export async function time(work: () => unknown): Promise<number> {
  const began = performance.now()
  await work()
  return performance.now() - began
}

export async function repeat<T>(runs: number, work: (run: number) => Promise<T>): Promise<T[]> {
  const results: T[] = []
  for (let run = 0; run < runs; run++) results.push(await work(run))
  return results
}

export async function medianTime(runs: number, work: (run: number) => unknown): Promise<number> {
  return median(await repeat(runs, (run) => time(() => work(run))))
}

export const bareNode = (): Promise<number> => medianTime(9, () => spawnSync(process.execPath, ['-e', '']))

/** A failed call must never pass for a fast one. */
export async function call(client: Client, tool: string, args?: Record<string, unknown>): Promise<string> {
  const { text, isError } = await ask(client, tool, args)
  if (isError) throw new Error(`${tool}: ${text}`)
  return text
}

export async function withServices<T>(
  company: Company,
  work: (services: Services) => Promise<T>,
  limited = true,
): Promise<T> {
  const services = await startServices({ company, delays: REAL_DELAYS, ...(!limited && { rateLimits: false }) })
  return work(services).finally(() => services.close())
}

export async function withJob<T>(options: Omit<JobOptions, 'actionRoot'>, work: (job: Job) => Promise<T>): Promise<T> {
  const inputs = { 'max-calls': 100_000, 'max-total-bytes': 1e10, ...options.inputs }
  const job = createJob({ actionRoot: ACTION_ROOT, git: true, ...options, inputs })
  try {
    const { code, stdout } = await job.main()
    if (code !== 0) throw new Error(stdout)
    return await work(job)
  } finally {
    await job.cleanup()
  }
}

/** The most that a process has held, in MB. Linux only. */
export function peakMemory(pid: string | undefined): number {
  return Math.round(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) * 0.001024)
}

export function printTable(title: string, headings: string[], rows: string[][]): void {
  const lines = [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`)
  console.log(`\n## ${title}\n\n${lines.join('\n')}`)
}
