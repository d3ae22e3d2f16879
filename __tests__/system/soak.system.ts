// 10,000 calls against failing services and, meanwhile, the two deadlines that take minutes to reach.
import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { beforeAll, expect, test } from '@jest/globals'
import pLimit from 'p-limit'
import { groupBy } from '../../src/sample/basics.js'
import { endlessPages, rateLimit } from '../faults/catalogue.js'
import { flawOf, kindOf, type Outcome, planSoak } from '../faults/soak-plan.js'
import { numberIn, subjectCompany } from '../faults/subjects.js'
import { parseLog, prepareJob, type TestJob } from '../support/index.js'
import { isRunning } from '../support/processes.js'

const SEED = process.env.SOAK_SEED ?? '1'
const AT_ONCE = 50
const LONGEST_SOAK_MS = 12 * 60_000
const services = { rateLimits: false as const }

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!

function megabytes(pid: string, field: 'VmRSS' | 'VmHWM') {
  const kilobytes = new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]
  return Math.round(Number(kilobytes) / 1024)
}

async function timed(job: TestJob, { tool, args }: { tool: string; args: Record<string, string> }) {
  const began = performance.now()
  const answer = await job.call(tool, args)
  return { ...answer, milliseconds: performance.now() - began }
}

/** Slack and Linear give a new page every 5 s, without end. */
async function reachDeadlines() {
  const { company, add } = subjectCompany()
  const [channel, issue] = [add('slack_history'), add('linear_get_issue')]
  const job = await prepareJob({ company, services })
  const pages = endlessPages(() => `cursor${performance.now()}`)
  job.services.intercept(async (request, ...rest) => {
    if (!numberIn(request) || request.operation === 'conversations.replies') return false
    await sleep(5000, undefined, { ref: false })
    return pages(request, ...rest)
  })
  await job.main()
  const began = Date.now()
  // The proxy's own clock, since this process is busy serving the soak.
  const call = { ...(await job.call(issue.tool, issue.args)), milliseconds: job.calls()[0]!.duration_ms }
  const at = async (seconds: number) => {
    await sleep(began + seconds * 1000 - Date.now())
    return { ...(await timed(job, channel)), requests: job.requests('slack').length }
  }
  return { call, early: await at(200), late: await at(250), later: await at(258) }
}

const { company, pullRequest, faults, calls } = planSoak(SEED)
let deadlines: ReturnType<typeof reachDeadlines>
let job: TestJob
let outcomes: Outcome[]
/** The proxy's resident megabytes after each call. */
const memory: number[] = []

beforeAll(async () => {
  deadlines = reachDeadlines()
  deadlines.catch(() => {})
  const inputs = { 'max-calls': 20_000, 'max-total-bytes': 10 ** 9 }
  job = await prepareJob({ company, pullRequest, services, inputs })
  job.services.intercept((request, ...rest) => faults.get(numberIn(request))?.(request, ...rest))
  expect((await job.main()).code).toBe(0)

  const began = performance.now()
  outcomes = await pLimit(AT_ONCE).map(calls, async (call) => {
    const answer = await timed(job, call)
    memory.push(megabytes(job.state.pid!, 'VmRSS'))
    return { call, ...answer }
  })
  const seconds = Math.round((performance.now() - began) / 1000)

  const rows = [...groupBy(outcomes, ({ call }) => call.trial.name)].sort().map(([name, some]) => {
    const counts = ['whole', 'incomplete', 'error'].map((kind) => some.filter((one) => kindOf(one) === kind).length)
    const slowest = (Math.max(...some.map(({ milliseconds }) => milliseconds)) / 1000).toFixed(1)
    return name!.padEnd(32) + [...counts, slowest].map((cell) => String(cell).padStart(11)).join('')
  })
  const tenths = Array.from({ length: 10 }, (_, at) => median(memory.slice(at * 1000, (at + 1) * 1000)))
  const report = [
    `Seed ${SEED}: ${outcomes.length} calls and ${job.services.requests.length} requests in ${seconds} s`,
    `${'fault'.padEnd(32)}      whole incomplete      error slowest, s`,
    ...rows,
    `Resident MB, median of each 1,000 calls: ${tenths.join(' ')}. Peak: ${megabytes(job.state.pid!, 'VmHWM')}`,
  ]
  process.stdout.write(`${report.join('\n')}\n`)
}, LONGEST_SOAK_MS)

test('every call ends in time with the right answer, one marked incomplete, or a true error', () => {
  const flawed = outcomes.filter(flawOf)
  const kinds = groupBy(flawed, (one) => `${flawOf(one)}: ${one.call.tool} after ${one.call.trial.name}`)
  const examples = [...kinds].map(([kind, [first, ...more]]) => `${kind} (${more.length + 1}): ${first!.text}`)
  expect(examples).toEqual([])
  expect(outcomes).toHaveLength(10_000)
  expect(new Set(outcomes.map(({ call }) => call.tool))).toEqual(new Set(job.outputs.tools!.split(',')))
  expect(job.services.requests.filter(({ url }) => url.includes('elsewhere'))).toEqual([])
})

test('memory stays flat, and the proxy is still running', () => {
  expect(median(memory.slice(8000))).toBeLessThan(median(memory.slice(2000, 4000)) * 1.5)
  expect(isRunning(job.state.pid!)).toBe(true)
})

// It comes after the soak, since such a wait closes a service for the rest of the job.
test('a wait too long to serve fails at once, and says so', async () => {
  for (const source of ['linear', 'notion', 'slack']) {
    const { call } = outcomes.find(({ call, isError }) => isError && call.tool.startsWith(`${source}_get`))!
    faults.set(call.number, rateLimit(3600))
    const answer = await timed(job, call)
    outcomes.push({ call, ...answer })
    expect(answer.text).toMatch(/^Error: .*rate limit was reached.* a wait of 3[56]\d\d s/)
    expect(answer.milliseconds).toBeLessThan(5000)
  }
})

test('each call is logged exactly once, as it ended', async () => {
  await job.post()
  const log = parseLog(job.services.artifacts[0]!.files['calls.jsonl']!)
  const logged = log.flatMap((line) =>
    line.type === 'call' ? JSON.stringify([line.tool, line.arguments, line.error !== null, line.response_bytes]) : [],
  )
  const made = outcomes.map(({ call, isError, text }) =>
    JSON.stringify([call.tool, call.args, isError, Buffer.byteLength(text)]),
  )
  expect(logged.sort().join('\n') === made.sort().join('\n')).toBe(true)
  expect(log.at(-1)).toMatchObject({ type: 'end', verified: true, totals: { calls: made.length } })
})

test("a call ends within 45 s, and Slack's loading stops after 240 s", async () => {
  const { call, early, late, later } = await deadlines
  expect(call.text).toMatch(/^Error: the call did not end within 45 s/)
  expect(call.milliseconds).toBeLessThan(45_000)
  expect(early.text).toMatch(/^incomplete: .*still loading/m)
  expect(late.text).toMatch(/^incomplete: .*loading stops after 240 s/m)
  expect(later.requests).toBe(late.requests)
}, 300_000)
