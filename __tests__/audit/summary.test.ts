import { describe, expect, test } from '@jest/globals'
import fc from 'fast-check'
import { findingsOf } from '../../src/audit/findings.js'
import { stripForPublic } from '../../src/audit/publish.js'
import { readLog } from '../../src/audit/read-log.js'
import { renderSummary } from '../../src/audit/summary.js'
import { renderRunText } from '../../src/audit/terminal.js'
import { rendered } from './markdown.js'
import { ACTIVE_IN_A_LOG, call, callsQuoting, FIXTURE, HOSTILE, issue, runOf, runQuoting } from './runs.js'

const summaryOf = (run, options = {}) => renderSummary(run, { failOnBudget: false, ...options })
const pageOf = (run, options = {}) => rendered(summaryOf(run, options))
const ordinary = readLog(FIXTURE)

test('tells the verdict, the budgets, what was read and what needs attention', () => {
  const artifact = { name: 'calls-1', url: 'https://github.com/example/shop/actions/runs/1#artifacts' }
  const { text, links } = pageOf(ordinary, { artifact })
  for (const expected of [
    '✅ Context Proxy · Within budget: 12 calls (1 refused), 7 items opened, 7 things to check',
    '10 of 40',
    '13.9 KiB of 20 KiB',
    '41.7 KiB of 1 MiB',
    '2 of 200',
    'LinearENG-412, ENG-398, ENG-3773 seen but not openedENG-351',
    '#payments 2026-11-11 10:02, #payments (3 messages of history)',
    'Blocked by a checkshop__send {"order":1042} → Only after a merge.',
    'Errorslinear_get_issue "SEC-88" → SEC-88 was not found',
    'Found nothingnotion_search "refund rollout plan"',
    'Incompleteslack_search "refund idempotency key" → #payments-alerts',
    'Secrets redactedlinear_get_issue "ENG-377" → 1 secret',
    'After PR opened#payments 2026-11-11 10:02',
    'External#payments 2026-11-15 12:00',
    `pin: ${ordinary.start.servers[0].pin}`,
  ]) {
    expect(text).toContain(expected)
  }
  const itemLinks = ordinary.calls.flatMap(({ items }) => items.map(({ link }) => link))
  expect(links.filter((link) => !itemLinks.includes(link))).toEqual([artifact.url])
  expect(links).toEqual(expect.arrayContaining(ordinary.calls[0].items.map(({ link }) => link)))
})

test('the verdict follows on-budget-exceeded, and repeats are counted', () => {
  const run = runOf([call(), ...Array(500).fill(call({ outcome: 'over_budget', error: 'Error: spent' }))])
  expect(summaryOf(run)).toMatch(/^### ⚠️ .*Over budget/)
  expect(summaryOf(run, { failOnBudget: true })).toMatch(/^### ❌ .*Over budget/)
  expect(pageOf(run).text).toContain('Over budget (500)linear_get_issue ×500')
})

test("a database's rows are not opened, and a message counts once however it was read", () => {
  const item = (source: string) => (id: string) => ({ source, id, marks: [] })
  const messages = ['#a/1.1', '#a/2.2'].map(item('slack'))
  const { opened, listed } = findingsOf(
    runOf([
      call({ tool: 'notion_get_page', items: ['database', 'row'].map(item('notion')) }),
      ...['search', 'history', 'history'].map((name) => call({ tool: `slack_${name}`, items: messages })),
      call({ tool: 'slack_get_thread', items: messages.slice(1) }),
    ]),
  )
  expect(opened).toMatchObject([{ id: 'database' }, { id: '#a', messages: 2 }, { id: '#a/2.2' }])
  expect(listed).toMatchObject([{ id: 'row' }])
})

test('says why a server is held', () => {
  const run = runOf([], { start: { servers: [{ name: 'shop', pin: 'sha256:ab', held: 'Its tools changed.' }] } })
  expect(pageOf(run).text).toContain('shoppin: sha256:abHeld: Its tools changed.')
})

test('shows tools in place of items for a public repository', () => {
  const { text, links } = pageOf(stripForPublic(ordinary))
  expect(text).toContain('linear_get_issue2 calls, 5.1 KiB')
  expect(text).toContain('public repository')
  expect(text).not.toMatch(/ENG-|refund|payments|merge/)
  expect(links).toEqual([])
})

describe('links', () => {
  const linksFor = (link: string, verified = true) =>
    pageOf(runOf([call({ items: [{ ...issue('ENG-1'), link }] })], { verified })).links

  test.each([
    'https://linear.app/example/document/1a2b3c4d5e6f',
    'https://linear.app/example/project/1a2b3c4d5e6f',
    'https://example.slack.com/archives/C01/p1712345678000200?thread_ts=1712345678.000100',
    'https://example.enterprise.slack.com/archives/C01/p1712345678000100',
  ])('%s is clickable, unless the run is unverified', (link) => {
    expect(linksFor(link)).toEqual([link])
    expect(linksFor(link, false)).toEqual([])
  })

  test.each([
    'javascript:alert(1)//https://linear.app/example/issue/ENG-1',
    'http://linear.app/example/issue/ENG-1',
    'https://linear.app.evil.example/example/issue/ENG-1',
    'https://linear.app@evil.example/example/issue/ENG-1',
    'https://linear.app/example/issue/ENG-1/a-title?next=evil',
    'https://evilslack.com/archives/C01/p1712345678000100',
    'https://evil.example/.slack.com/archives/C01/p1712345678000100',
  ])('%s is not', (link) => {
    expect(linksFor(link)).toEqual([])
  })
})

describe("the agent's text", () => {
  const harmless = pageOf(runQuoting('harmless'))

  function expectInert(text: string) {
    const run = runQuoting(text)
    const page = pageOf(run)
    expect(page.tags).toEqual(harmless.tags)
    expect(page.bareText).toBe(harmless.bareText)
    expect(summaryOf(run)).not.toMatch(ACTIVE_IN_A_LOG)
    expect(renderRunText({ name: text, ...findingsOf(run) })).not.toMatch(ACTIVE_IN_A_LOG)
  }

  test.each(HOSTILE)('changes no element and stays in quotes: %j', (text) => expectInert(text))

  test('stays text in any mixture', () => {
    const piece = fc.oneof(fc.constantFrom(...HOSTILE, ...'<>&"`|\\#[]:\n '), fc.string({ unit: 'binary' }))
    const text = fc.array(piece, { maxLength: 6 }).map((pieces) => `${pieces.join('')}x`)
    fc.assert(fc.property(text, expectInert), { seed: 3 })
  })

  test('can still be read', () => {
    expect(pageOf(runQuoting('<b>a|b</b> &amp; `c`\u202e')).text).toContain('<b>a|b</b> &amp; `c`\\u202e')
  })
})

test("stays within GitHub's 1 MiB, however large the run", () => {
  const long = (index: number) => `${index}${'\u{e0041}'.repeat(300)}`
  const link = `https://linear.app/${'a'.repeat(100)}/document/${'b'.repeat(100)}`
  const many = (length: number, make) => Array.from({ length }, (_, index) => make(index))
  const items = many(3000, (index) => ({ source: long(index % 30), id: long(index), link, marks: ['external'] }))
  const calls = [
    call({ tool: 'linear_search', items }),
    call({ items: items.slice(0, 1000) }),
    ...many(400, (index) => callsQuoting(long(index))).flat(),
  ]
  const servers = many(200, (index) => ({ name: long(index), pin: long(0), held: long(0), max_calls: 1 }))
  const summary = summaryOf(runOf(calls, { start: { servers } }))
  expect(Buffer.byteLength(summary)).toBeLessThan(1024 * 1024)
  expect(summary).toMatch(/The first \d+ of 2,002 calls[^]*<\/table>\n<\/details>\n$/)
})
