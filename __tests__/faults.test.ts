// Each quick fault against each tool that makes requests. The slow ones are in the soak.
import { beforeAll, describe, expect, test } from '@jest/globals'
import type { Interceptor } from '../src/sample/services.js'
import type { ServiceRequest } from '../src/sample/stand-in.js'
import { atFirst, ENDLESS, OVERSIZED, PASSING, rateLimit, READS_AS_ABSENT, UNUSABLE } from './faults/catalogue.js'
import { numberIn, replySearch, type Subject, subjectCompany } from './faults/subjects.js'
import { prepareJob, startJob, type TestJob, testServices, until } from './support/index.js'

const READS = ['linear_get_issue', 'linear_get_document', 'notion_get_page', 'slack_get_thread'] as const
const TOOLS = [...READS, 'linear_search', 'notion_search'] as const
const services = { rateLimits: false as const }

function expectWhole({ text }: { text: string }, { expected }: Subject) {
  for (const part of expected) expect(text).toContain(part)
  expect(text).not.toMatch(/^(?:Error|incomplete):/m)
}

describe('with one proxy', () => {
  const { company, add } = subjectCompany()
  const faults = new Map<string | undefined, Interceptor>()
  let job: TestJob

  /** One subject for each tool, which meets this fault. */
  function meeting(fault: Interceptor, tools: readonly (typeof TOOLS)[number][] = TOOLS) {
    const subjects = tools.map(add)
    for (const { number } of subjects) faults.set(number, fault)
    return () =>
      Promise.all(subjects.map(async (subject) => ({ subject, ...(await job.call(subject.tool, subject.args)) })))
  }

  beforeAll(async () => {
    job = await startJob({ company, services, inputs: { 'max-calls': 1000 } })
    job.services.intercept((request, ...rest) => faults.get(numberIn(request))?.(request, ...rest))
  })

  for (const [name, fault] of Object.entries({ ...PASSING, 'a short rate limit': rateLimit(0) })) {
    const callAll = meeting(atFirst(2, fault))
    test(`${name} is retried`, async () => {
      for (const answer of await callAll()) expectWhole(answer, answer.subject)
    })
  }

  const callFailing = meeting(PASSING['HTTP 502']!)
  // A Notion call starts these on a guess, and fails without waiting for their last attempts.
  const isAwaited = ({ operation }: ServiceRequest) => !['pages/{id}/markdown', 'comments'].includes(operation)
  test('a fault that lasts is an error after four attempts, and is not remembered', async () => {
    for (const { text, subject } of await callFailing()) {
      expect(text).toMatch(/^Error: \w+ is failing \(HTTP 502\)/)
      const sent = job.services.requests.filter((request) => numberIn(request) === subject.number && isAwaited(request))
      expect(sent.filter(({ url, body }) => url === sent[0]!.url && body === sent[0]!.body)).toHaveLength(4)
      faults.delete(subject.number)
    }
    for (const answer of await callFailing()) expectWhole(answer, answer.subject)
  })

  for (const [name, [fault, cause]] of Object.entries({ ...UNUSABLE, ...OVERSIZED })) {
    // A second attempt would succeed, so an error shows that there was none.
    const callAll = meeting(atFirst(1, fault))
    test(`${name} is an error that says so, and is not retried`, async () => {
      for (const { text, isError } of await callAll()) {
        expect({ text, isError }).toEqual({ text: expect.stringMatching(cause), isError: true })
        expect(text).not.toMatch(READS_AS_ABSENT)
      }
    })
  }

  for (const [name, fault] of Object.entries(ENDLESS)) {
    const callAll = meeting(fault, READS)
    test(`${name} ends the reading, and the result is marked`, async () => {
      for (const { text, subject } of await callAll()) {
        expect(text).toContain(subject.expected[0])
        expect(text).toMatch(/^incomplete: .* missing: /m)
      }
    })
  }

  const named = add('linear_get_issue')
  test('a search that names an issue which cannot be read does not say that nothing matches', async () => {
    faults.set(named.number, (request) => request.operation === 'Issue' && { status: 200, body: { data: {} } })
    const { text } = await job.call('linear_search', { query: `what about ${named.args.id}` })
    expect(text).toMatch(/^Error: Linear sent a malformed reply/)
  })
})

test.each([
  ['in seconds', rateLimit(3600)],
  ['as a date', () => ({ status: 429, headers: { 'retry-after': new Date(Date.now() + 3_600_000).toUTCString() } })],
])('a wait of an hour, given %s, is refused without another request', async (_, fault) => {
  const { company, add } = subjectCompany()
  const subjects = READS.map(add)
  const job = await startJob({ company, services })
  job.services.intercept((request, ...rest) => numberIn(request) !== undefined && fault(request, ...rest))
  for (const { tool, args } of subjects) {
    expect((await job.call(tool, args)).text).toMatch(/^Error: .*rate limit was reached.* a wait of 3[56]\d\d s/)
  }
  expect([job.requests('linear', 'Issue').length, job.requests('linear', 'Document').length]).toEqual([1, 0])
  expect(job.requests('slack', 'conversations.replies')).toHaveLength(1)
})

describe("Slack's loading", () => {
  const failures = (job: TestJob) => job.requests('slack').filter(({ status }) => status === 502).length

  async function loadWith(fault: Interceptor) {
    const { company, add } = subjectCompany()
    const [faulty, healthy] = [add('slack_history'), add('slack_history')]
    const job = await prepareJob({ company, services })
    const mend = job.services.intercept(
      (request, ...rest) =>
        request.operation === 'conversations.history' && numberIn(request) === faulty.number && fault(request, ...rest),
    )
    await job.main()
    return { job, mend, faulty, healthy, ask: ({ tool, args }: Subject) => job.call(tool, args) }
  }

  test.each(Object.entries(ENDLESS))('ends at %s, and says so', async (_, fault) => {
    const { job, ask, faulty } = await loadWith(fault)
    await until(async () => !(await ask(faulty)).text.includes('still loading'))
    expect((await ask(faulty)).text).toMatch(/^incomplete: #channel\d+ not fully read/m)
    expect(job.requests('slack', 'conversations.history').length).toBeLessThan(2000)
  })

  test('the replies of a channel that is read on a second try are searched too', async () => {
    const { ask, mend, faulty } = await loadWith(UNUSABLE['an HTML page']![0])
    expect((await ask(replySearch(faulty))).text).toMatch(/^incomplete: #channel\d+ not fully read/m)
    mend()
    expectWhole(await ask(faulty), faulty)
    expectWhole(await ask(replySearch(faulty)), replySearch(faulty))
  })

  test('a search reads again what an outage at the start kept from it', async () => {
    const { job, ask, mend, faulty } = await loadWith(PASSING['HTTP 502']!)
    await until(() => job.requests('slack', 'conversations.replies').length > 0 && failures(job) === 4)
    mend()
    await until(async () => !(await ask(replySearch(faulty))).text.includes('incomplete'))
    expectWhole(await ask(replySearch(faulty)), replySearch(faulty))
  })

  test("a channel that hangs does not keep the others' replies from being searched", async () => {
    const { job, ask, healthy } = await loadWith(() => true)
    await until(async () => (await ask(replySearch(healthy))).text.includes(replySearch(healthy).expected[0]!))
    // It gives up on the channel only with the third attempt.
    expect(job.requests('slack', 'conversations.history').filter(({ status }) => !status).length).toBeLessThan(3)
  })
})

test('five jobs on one Slack token all get answers, marked where the limit bit', async () => {
  const { company, add } = subjectCompany()
  const channels = Array.from({ length: 8 }, () => add('slack_history'))
  // Enough for every job's history, but for the replies of only one and a half.
  const shared = await testServices({ company, rateLimits: { slack: { 'conversations.replies': 12 } } })
  const inputs = { enable: 'slack' }
  const jobs = await Promise.all(Array.from({ length: 5 }, () => startJob({ services: shared, inputs })))

  const asking = jobs.flatMap((job) =>
    [...channels, ...channels.map(replySearch)].map(async (subject) => ({
      subject,
      ...(await job.call(subject.tool, subject.args)),
    })),
  )
  const answers = await Promise.all(asking)
  expect(answers.filter(({ isError }) => isError)).toEqual([])
  const lacking = answers.filter(({ text, subject }) => !subject.expected.every((part) => text.includes(part)))
  expect(lacking.length).toBeGreaterThan(0)
  for (const { text } of lacking) expect(text).toMatch(/^incomplete: .*(?:rate limit|still loading)/m)
})
