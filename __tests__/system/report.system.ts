// The report and the job summary in a real browser. Run by .ci/checks/report.

import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, expect, test } from '@jest/globals'
import { chromium, type Browser } from 'playwright-core'
import { readLog } from '../../src/audit/read-log.js'
import { renderReport } from '../../src/audit/report.js'
import { renderSummary } from '../../src/audit/summary.js'
import { call, FIXTURE, HOSTILE, runOf, runQuoting } from '../audit/runs.js'

const folder = mkdtempSync(join(tmpdir(), 'report-'))
const ordinary = readLog(FIXTURE)
const reportOf = (...runs) => renderReport(runs.map((run) => ({ name: 'calls.jsonl', run })))
let browser: Browser

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: '/usr/bin/chromium', env: { HOME: folder } })
})
afterAll(async () => {
  await browser.close()
  rmSync(folder, { recursive: true })
})

async function open(html: string, options = {}) {
  const file = join(folder, 'report.html')
  writeFileSync(file, html)
  const page = await browser.newPage({ offline: true, ...options })
  const [requests, problems] = [[], []]
  page.on('request', (request) => request.isNavigationRequest() || requests.push(request.url()))
  page.on('console', (message) => problems.push(message.text()))
  page.on('pageerror', (error) => problems.push(error.message))
  await page.goto(pathToFileURL(file).href)
  return { page, requests, problems }
}

const shownCalls = (page) => page.locator('tbody tr:visible td:first-child').allTextContents()
const elementsOf = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('*')].map((node) => [node.tagName, ...node.getAttributeNames()].join()),
  )

test('loads nothing, and draws a mark for each call and a bar for each budget', async () => {
  const { page, requests, problems } = await open(reportOf(ordinary))
  expect(await page.locator('.timeline rect:visible').count()).toBe(12)
  const [track, used] = await Promise.all(
    ['svg', 'rect'].map((part) => page.locator(`.budget ${part}`).first().boundingBox()),
  )
  expect(used.width / track.width).toBeCloseTo(10 / 40)
  expect({ requests, problems }).toEqual({ requests: [], problems: [] })
})

test('filters by tool and outcome, from the keyboard alone', async () => {
  const { page } = await open(reportOf(ordinary))
  const focused = () => page.evaluate(() => document.activeElement.getAttribute('name'))
  for (let tabs = 0; tabs < 30 && (await focused()) !== 'tool'; tabs++) await page.keyboard.press('Tab')
  await page.keyboard.type('linear_get')
  expect(await shownCalls(page)).toEqual(['6', '7'])
  await page.keyboard.press('Tab')
  await page.keyboard.type('error')
  expect(await shownCalls(page)).toEqual(['7'])
  expect(await page.locator('output').textContent()).toBe('1 of 12 calls')
})

test('a mark on the timeline leads to its call, even a filtered one', async () => {
  const { page } = await open(reportOf(ordinary))
  await page.getByLabel('Outcome').selectOption('ok')
  await page.locator('.timeline rect.bad').click()
  expect(await page.locator('tr:target:visible').textContent()).toContain('Only after a merge.')
})

test('reads in full without scripts', async () => {
  const { page } = await open(reportOf(ordinary), { javaScriptEnabled: false })
  expect(await shownCalls(page)).toHaveLength(12)
  expect(await page.locator('form').isVisible()).toBe(false)
})

test.each(['light', 'dark'])('has a contrast of 4.5 to 1 in the %s scheme', async (colorScheme) => {
  const { page } = await open(reportOf(ordinary), { colorScheme })
  const [background, ...texts] = await page.evaluate(() => [
    getComputedStyle(document.body).backgroundColor,
    ...[...document.querySelectorAll('main *')].map((node) => getComputedStyle(node).color),
  ])
  const luminance = (color: string) =>
    color
      .match(/\d+/g)
      .reduce((sum, value, index) => sum + [0.2126, 0.7152, 0.0722][index] * (value / 255) ** 2.2, 0.05)
  expect(luminance(background) > 0.5).toBe(colorScheme === 'light')
  for (const text of new Set(texts)) {
    const ratio = luminance(text) / luminance(background)
    expect(Math.max(ratio, 1 / ratio)).toBeGreaterThan(4.5)
  }
})

test('fits a phone, with nothing cut off', async () => {
  for (const run of [ordinary, runQuoting('W'.repeat(3000))]) {
    const { page } = await open(reportOf(run), { viewport: { width: 360, height: 740 }, isMobile: true })
    const widest = await page.evaluate(() =>
      Math.max(...[...document.querySelectorAll('main *')].map((node) => node.getBoundingClientRect().right)),
    )
    expect(widest).toBeLessThanOrEqual(360)
  }
})

test('over many runs, those in trouble come first and each has its own filter', async () => {
  const { page, problems } = await open(
    reportOf(ordinary, runOf([call(), call({ outcome: 'over_budget' })]), runOf([])),
  )
  expect(await page.locator('h1').textContent()).toBe('3 runs: 1 within budget, 1 with no calls, 1 over budget')
  const runs = page.locator('.runs > details')
  expect(await runs.last().locator('> summary').textContent()).toContain('Within budget')
  for (const run of await runs.all()) await run.locator('> summary').press('Enter')
  await runs.last().getByLabel('Outcome').selectOption('refused')
  expect(await shownCalls(page)).toEqual(['1', '2', '12'])
  expect(problems).toEqual([])
})

/** cmark-gfm is GitHub's own renderer. */
const summaryHtml = (run) =>
  `<!doctype html><meta charset="utf-8">${execFileSync(
    '/usr/bin/cmark-gfm',
    ['--unsafe', ...['table', 'autolink', 'strikethrough', 'footnotes'].flatMap((name) => ['-e', name])],
    { input: renderSummary(run, { failOnBudget: false }), env: {} },
  )}`

test.each([
  ['report', (text) => renderReport([{ name: text, run: runQuoting(text) }])],
  ['report of many runs', (text) => renderReport(Array(2).fill({ name: text, run: runQuoting(text) }))],
  ['summary', (text) => summaryHtml(runQuoting(text))],
])('hostile text adds no element or attribute to the %s, even with no security policy', async (_, render) => {
  const harmless = await elementsOf((await open(render('harmless'))).page)
  for (const text of HOSTILE) {
    const { page, requests, problems } = await open(render(text), { bypassCSP: true })
    expect(await elementsOf(page)).toEqual(harmless)
    expect({ requests, problems, pwned: await page.evaluate('window.pwned') }).toEqual({ requests: [], problems: [] })
    await page.close()
  }
})

test('the security policy stops a script that got past the escaping', async () => {
  const { page, problems } = await open(reportOf(ordinary).replace('<main>', '<main><script>window.pwned=1</script>'))
  expect(await page.evaluate('window.pwned')).toBeUndefined()
  expect(problems).toEqual([expect.stringContaining('Content Security Policy')])
})
