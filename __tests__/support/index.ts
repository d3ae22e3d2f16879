// What tests import: a job on the built bundles in one call, and the builders of a company.
// Whatever a test or `beforeEach` starts ends after that test. Whatever `beforeAll` starts ends after the file.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { afterAll, afterEach, beforeEach } from '@jest/globals'
import type { Client } from '@modelcontextprotocol/sdk/client/index.js'
import type { CallLine, LogLine } from '../../src/audit/log-format.js'
import { ask, askForPages } from '../../src/sample/agent.js'
import { type PullRequest, pullRequestEvent } from '../../src/sample/github.js'
import { createJob, type JobOptions } from '../../src/sample/runner.js'
import { type Company, type ServiceOptions, type Services, startServices } from '../../src/sample/services.js'

export { ask, askForPages } from '../../src/sample/agent.js'
export { daysAgo, hoursAgo, SLUG, uuid } from '../../src/sample/basics.js'
export * from '../../src/sample/company/index.js'
export * from '../../src/sample/github.js'
export * from '../../src/sample/linear/data.js'
export * from '../../src/sample/notion/data.js'
export * from '../../src/sample/slack/data.js'
export type { Company, Services }

export const ACTION_ROOT = fileURLToPath(new URL('../..', import.meta.url)).replace(/[\\/]$/, '')

type Cleanup = () => unknown
const fileCleanups: Cleanup[] = []
let testCleanups: Cleanup[] | undefined

/** Cleanups run last first. */
export function onCleanup(cleanup: Cleanup) {
  ;(testCleanups ?? fileCleanups).unshift(cleanup)
}

async function runAll(cleanups: Cleanup[] = []) {
  const failures: unknown[] = []
  for (const cleanup of cleanups) await (async () => cleanup())().catch((error) => failures.push(error))
  if (failures.length > 0) throw failures[0]
}

beforeEach(() => {
  testCleanups = []
})
afterEach(() => {
  const cleanups = testCleanups
  testCleanups = undefined
  return runAll(cleanups)
})
afterAll(() => runAll(fileCleanups))

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'scratch-'))
  onCleanup(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** The stand-in services alone. */
export async function testServices(options?: ServiceOptions) {
  const services = await startServices(options)
  onCleanup(() => services.close())
  return services
}

export interface TestJobOptions extends Partial<Omit<JobOptions, 'services'>> {
  /** The sample company by default. */
  company?: Company
  /** Options for new services, or running ones to share. */
  services?: ServiceOptions | Services
  /** Short for the `event` that opens this pull request. */
  pullRequest?: PullRequest
}

export type TestJob = Awaited<ReturnType<typeof prepareJob>>

export function parseLog(text: string): LogLine[] {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
}

/** A job whose main step has not run yet. */
export async function prepareJob({ company, services: given = {}, pullRequest, ...options }: TestJobOptions = {}) {
  const services = 'close' in given ? given : await testServices({ company, ...given })
  const event = pullRequest && pullRequestEvent(pullRequest, services.company.github?.visibility)
  const job = createJob({ actionRoot: ACTION_ROOT, services, event, ...options })
  onCleanup(() => job.cleanup())

  let connecting: Promise<Client> | undefined
  /** The client behind `call`: over HTTP, which needs no further process. `connect` goes through the relay. */
  const client = () => (connecting ??= job.connectHttp())
  const pages = async (tool: string, args?: Record<string, unknown>) => askForPages(await client(), tool, args)
  const log = () => parseLog(readFileSync(job.outputs.log!, 'utf8'))

  return {
    ...job,
    services,
    client,
    call: async (tool: string, args?: Record<string, unknown>) => ask(await client(), tool, args),
    /** The text of each page of a result. */
    pages,
    /** All pages of a result, joined by line ends. */
    readAll: async (tool: string, args?: Record<string, unknown>) => (await pages(tool, args)).join('\n'),
    /** The live call log. After post, read `services.artifacts` with `parseLog`. */
    log,
    calls: () => log().filter((line): line is CallLine => line.type === 'call'),
    /** The requests that one service has had, or one of its operations. */
    requests: (service: string, operation?: string) =>
      services.requests.filter((one) => one.service === service && one.operation === (operation ?? one.operation)),
  }
}

/** A job whose main step has succeeded. Its result is `steps[0]`. */
export async function startJob(options?: TestJobOptions) {
  const job = await prepareJob(options)
  const { code, stdout, stderr } = await job.main()
  if (code !== 0) throw new Error(`The main step exited with ${code}:\n${stdout}${stderr}`)
  return job
}

/** Waits until the condition gives something truthy, and gives that. */
export async function until<T>(condition: () => T | Promise<T>, timeout = 30_000): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + timeout; Date.now() < deadline; await sleep(25)) {
    const value = await condition()
    if (value) return value
  }
  throw new Error(`Still not true after ${timeout} ms: ${condition}`)
}
