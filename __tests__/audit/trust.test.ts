// What a person may rely on in a run's summary and artifact, through the built action.

import { spawnSync } from 'node:child_process'
import { appendFileSync, readdirSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { describe, expect, test } from '@jest/globals'
import { readLog, writeLog } from '../../src/audit/read-log.js'
import { message, paragraph, pullRequestEvent, startJob, type TestJob, thread, until, uuid } from '../support/index.js'
import { rendered } from './markdown.js'
import { ACTIVE_IN_A_LOG, call, HOSTILE, issue, runOf } from './runs.js'

/** Every title and text holds this word, which no call asks for. */
const RESULT_WORD = 'marmalade'
const words = `refund ${RESULT_WORD}`
const company = {
  linear: {
    issues: [{ key: 'ENG-5', title: words, description: words, comments: [{ body: words }] }],
    documents: [{ slugId: '1a2b3c4d5e6f', title: words, content: words, team: 'ENG' }],
    projects: [{ slugId: '6f5e4d3c2b1a', name: words, teams: ['ENG'] }],
  },
  notion: { pages: [{ id: uuid('spec'), title: words, blocks: [paragraph(words)] }] },
  slack: { channels: [{ name: 'payments', messages: thread(message(`ENG-5 ${RESULT_WORD}`), message(words)) }] },
  github: { pullRequests: [{ title: 'ENG-5' }] },
}

async function jobAfterTwoCalls(options = {}) {
  const job = await startJob({ company, ...options })
  await job.call('linear_search', { query: 'refund' })
  await job.call('linear_get_issue', { id: 'ENG-99999' })
  return job
}

async function finish(job: TestJob) {
  const post = await job.post()
  const [{ files, zip }] = job.services.artifacts
  const published = [post.summary, post.stdout, post.stderr, ...Object.values(files)].join('\n')
  return { post, files, zip, published, run: readLog(files['calls.jsonl']) }
}

async function killProxy(job: TestJob) {
  process.kill(Number(job.state.pid), 'SIGKILL')
  const port = Number(new URL(job.outputs.url).port)
  await until(
    () =>
      new Promise((resolve) => {
        const socket = connect(port, '127.0.0.1', () => resolve(!socket.destroy())).on('error', resolve)
      }),
  )
}

const forged = writeLog(runOf([call({ arguments: { id: 'forged' }, items: [issue('ENG-1')] })]))
const artifactLink = 'https://github.com/'

test('an ordinary run: every item is a link, no result text is published, and the zip can be reviewed', async () => {
  const job = await startJob({ company })
  for (const [tool, args] of Object.entries({
    pr_context: {},
    linear_search: { query: 'refund' },
    linear_get_document: { id: '1a2b3c4d5e6f' },
    notion_search: { query: 'refund' },
    notion_get_page: { id: uuid('spec') },
    slack_search: { query: 'refund' },
    slack_history: { channel: 'payments' },
  })) {
    expect(await job.readAll(tool, args)).toContain(RESULT_WORD)
  }
  const { post, files, zip, published, run } = await finish(job)
  expect(post).toMatchObject({ code: 0, annotations: [] })
  expect(Object.keys(files).sort()).toEqual(['calls.jsonl', 'report.html'])

  const items = run.calls.flatMap((line) => line.items)
  expect(new Set(items.map(({ source }) => source))).toEqual(new Set(['linear', 'notion', 'slack']))
  expect(rendered(files['report.html']).links).toEqual(expect.arrayContaining(items.map(({ link }) => link)))

  expect(published).not.toContain(RESULT_WORD)

  writeFileSync(join(job.workspace, 'run.zip'), zip)
  const review = await job.run('context-proxy review run.zip')
  expect(review.code).toBe(0)
  expect(post.summary).toContain(review.stdout.split('\n')[0])
})

test.each([
  ['edited', (log) => writeFileSync(log, forged)],
  ['added to', (log) => appendFileSync(log, forged)],
  ['deleted', (log) => rmSync(log)],
])('a log that was %s on disk changes nothing', async (_, tamper) => {
  const job = await jobAfterTwoCalls()
  tamper(job.outputs.log)
  await job.call('linear_search', { query: 'later' })
  const { post, run, published } = await finish(job)
  expect(post.code).toBe(0)
  expect(run.end.verified).toBe(true)
  expect(run.calls.map((line) => line.arguments)).toEqual([
    { query: 'refund' },
    { id: 'ENG-99999' },
    { query: 'later' },
  ])
  expect(published).not.toContain('forged')
})

describe('a killed proxy fails the job, and the log is uploaded as unverified', () => {
  const replaceWith = (make) => (log: string) => {
    rmSync(log)
    make(log)
  }
  const linkToOtherFile = (log: string) => {
    writeFileSync(`${log}.other`, forged)
    symlinkSync(`${log}.other`, log)
  }
  test.each([
    ['as it was', () => {}, 2],
    ['with a cut last line', (log) => appendFileSync(log, '{"v":1,"ty'), 2],
    ['claiming to be verified', (log) => writeFileSync(log, forged), 1],
    ['deleted', replaceWith(() => {}), 0],
    ['replaced by a link', replaceWith(linkToOtherFile), 0],
    ['replaced by a pipe', replaceWith((log) => spawnSync('mkfifo', [log])), 0],
    ['grown to 1 GiB', (log) => truncateSync(log, 2 ** 30), 0],
  ])('%s', async (_, tamper, calls) => {
    const job = await jobAfterTwoCalls({ inputs: { 'max-calls': 7 } })
    await killProxy(job)
    tamper(job.outputs.log)
    const { post, run, files } = await finish(job)
    expect(post).toMatchObject({
      code: 1,
      annotations: [{ level: 'error', message: expect.stringMatching(/unverified/) }],
    })
    expect(run).toMatchObject({ start: { limits: { max_calls: 7 } }, end: { verified: false, totals: { calls } } })
    expect(post.summary).toMatch(/^### ❌ .*Unverified/)
    expect(rendered(post.summary).links).toEqual([expect.stringContaining(artifactLink)])
    expect(files['report.html']).not.toContain('href="http')
  })
})

test.each([
  ['from the proxy', () => {}],
  ['from the disk', killProxy],
])('a public repository publishes only tools, counts, sizes and outcomes, %s', async (_, end) => {
  const event = pullRequestEvent(company.github.pullRequests[0], 'public')
  const job = await jobAfterTwoCalls({ event, inputs: { 'allow-public-repository': true } })
  await job.call('smuggled_in_a_name', { smuggled: 'too' })
  await end(job)
  const { post, run, published } = await finish(job)
  expect(run.calls.map(({ tool, outcome }) => [tool, outcome])).toEqual([
    ['linear_search', 'ok'],
    ['linear_get_issue', 'error'],
    ['(unknown tool)', 'refused'],
  ])
  expect(published).not.toMatch(/refund|ENG-|smuggled|linear\.app/i)
  expect(post.summary).toContain('public repository')
})

test('hostile arguments stay text in the summary and the report, and never reach the step log', async () => {
  const job = await startJob({ company, inputs: { 'max-calls': HOSTILE.length * 2 } })
  for (const text of HOSTILE) {
    await job.call(text, { [text]: text })
    await job.call('linear_get_issue', { id: text })
  }
  await job.call('linear_search', { query: HOSTILE.join('') })
  const { post, files } = await finish(job)

  const page = rendered(post.summary)
  expect(page.text).toContain('<img src=x onerror=')
  expect(page.links).toEqual([expect.stringContaining(artifactLink)])
  expect(page.tags.filter((tag) => /^(img|svg|script|h1|strong|del|#comment)\b/.test(tag))).toEqual([])
  expect(page.bareText).not.toMatch(/evil|octocat|tada|Approved/)
  expect(post.summary).not.toMatch(ACTIVE_IN_A_LOG)
  expect(files['report.html']).not.toMatch(/<img|<script>window|<svg onload|<h1>Approved/)
  expect(post.stdout + post.stderr).not.toMatch(/evil|forged|pwned/)
  expect(post.annotations).toEqual([{ level: 'warning', message: expect.stringContaining('1 call for budget') }])
})

describe('an upload', () => {
  const notUploaded = { level: 'warning', message: expect.stringContaining('was not uploaded') }

  test('that fails is a warning, and the summary says so', async () => {
    const job = await jobAfterTwoCalls({ services: { artifactFault: 'fail' } })
    const post = await job.post()
    expect(post).toMatchObject({ code: 0, annotations: [notUploaded] })
    expect(post.summary).toMatch(/Within budget: 2 calls[^]*not uploaded/)
  })

  test('that hangs holds up neither the summary nor the verdict, and is given up', async () => {
    const inputs = { 'max-calls': 1, 'on-budget-exceeded': 'fail' }
    const job = await jobAfterTwoCalls({ inputs, services: { artifactFault: 'hang' } })
    const ending = job.post()
    await until(() => job.requests('artifacts').length > 0)
    const commands = join(job.temp, '_runner_file_commands')
    const written = readdirSync(commands).map((name) => readFileSync(join(commands, name), 'utf8'))
    expect(written.join('')).toMatch(/❌ .*Over budget/)

    const overBudget = { level: 'error', message: expect.stringContaining('for budget') }
    expect(await ending).toMatchObject({ code: 1, annotations: [overBudget, notUploaded] })
  })
})
