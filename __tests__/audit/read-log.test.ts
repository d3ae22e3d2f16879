import { describe, expect, test } from '@jest/globals'
import fc from 'fast-check'
import { stripForPublic } from '../../src/audit/publish.js'
import { readLog, unverified, writeLog } from '../../src/audit/read-log.js'
import { renderReport } from '../../src/audit/report.js'
import { renderSummary } from '../../src/audit/summary.js'
import { verdict } from '../../src/audit/verdict.js'
import { call, callsQuoting, FIXTURE, runOf, START } from './runs.js'

const lines = FIXTURE.trimEnd().split('\n')
const whole = readLog(FIXTURE)

describe('readLog', () => {
  test('opens the committed version 1 log, and loses nothing', () => {
    expect(whole.end).toMatchObject({ verified: true, totals: { calls: 12, succeeded: 10, response_bytes: 42711 } })
    const parsed = (text: string) =>
      text
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line))
    expect(parsed(writeLog(whole))).toEqual(parsed(FIXTURE))
  })

  test.each([
    ['CRLF', FIXTURE.replaceAll('\n', '\r\n')],
    ['a BOM', `\ufeff${FIXTURE}`],
    ['blank lines', `\n \n${FIXTURE.replaceAll('\n', '\n\t\n')}`],
    ['no last line end', FIXTURE.trimEnd()],
    ['fields that a later release adds', FIXTURE.replaceAll('"v":1,', '"v":1,"added":[1],')],
  ])('opens a log with %s', (_, text) => {
    expect(readLog(text)).toEqual(whole)
  })

  test('opens a log cut at any place after its first line, as unverified', () => {
    const cuts = fc.integer({ min: lines[0].length, max: FIXTURE.trimEnd().length - 1 })
    fc.assert(
      fc.property(cuts, (cut) => {
        const run = readLog(FIXTURE.slice(0, cut))
        const kept = FIXTURE.slice(0, cut + 1).split('\n').length - 2
        expect(run.calls).toEqual(whole.calls.slice(0, kept))
        expect(run.end).toMatchObject({ verified: false, totals: { calls: kept } })
      }),
      { seed: 1 },
    )
  })

  test.each([
    ['a call taken out', lines.toSpliced(3, 1), 11],
    ['a call added after the end', [...lines, lines[1]], 13],
    ['an outcome changed', FIXTURE.replace('"refused"', '"ok"').split('\n'), 12],
    ['a size changed', FIXTURE.replace('14210', '10').split('\n'), 12],
    [
      'a refusal for budget that the end omits',
      lines.toSpliced(1, 0, JSON.stringify(call({ outcome: 'over_budget' }))),
      12,
    ],
  ])('does not believe the end line of a log with %s', (_, edited, calls) => {
    expect(readLog(edited.join('\n')).end).toMatchObject({ verified: false, totals: { calls } })
  })

  test('keeps the count of refusals that were not logged', () => {
    const run = runOf([call({ outcome: 'over_budget' })])
    run.end.totals.over_budget = 5000
    expect(readLog(writeLog(run)).end).toEqual(run.end)
  })

  test.each([
    ['', /^not a call log/],
    ['hello\nworld', /^not a call log: line 1 is not a JSON object/],
    ['{"name":"a package"}', /^not a call log/],
    [lines.slice(1).join('\n'), /^not a call log: it does not begin/],
    ['{"v":2,"type":"begin"}', /newer release \(log version 2.*update/],
    [lines.toSpliced(2, 1, '{"v":1,').join('\n'), /^damaged call log: line 3/],
    [FIXTURE.replace('14210', '-1'), /line 2 has no valid "response_bytes"/],
    [FIXTURE.replace(START.ts, '2026-13-45T00:00:00Z'), /line 1 has no valid "ts"/],
    [`${lines[0]}\n${'['.repeat(3 << 20)}`, /line 2 is over 2 MiB/],
    [FIXTURE + FIXTURE, /more than one run/],
  ])('says why it cannot open file %#', (text, message) => {
    expect(() => readLog(text)).toThrow(message)
  })

  test('sets aside arguments that are nested too deeply to write again', () => {
    const deep = FIXTURE.replace('"arguments":{}', `"arguments":${'['.repeat(50_000)}${']'.repeat(50_000)}`)
    for (const run of [readLog(deep), unverified(deep, START)]) expect(writeLog(run)).toContain('[nested too deeply]')
  })
})

describe('unverified', () => {
  test("keeps the calls, but not the file's start, end or links", () => {
    const run = unverified(FIXTURE.replace('"max_calls":40', '"max_calls":9999'), START)
    expect(run.start).toEqual(START)
    expect(run.end).toMatchObject({ verified: false, totals: whole.end.totals })
    expect(run.calls[0].items[0]).toEqual({ source: 'linear', id: 'ENG-412', marks: [] })
  })

  test('reads only so much of a planted file', () => {
    const salvaged = (length: number, times: number) =>
      unverified(`${JSON.stringify(call({ error: 'x'.repeat(length) }))}\n`.repeat(times), START).calls.length
    expect([salvaged(3 << 20, 1), salvaged(1 << 20, 20), salvaged(0, 30_000)]).toEqual([0, 7, 20_000])
  })

  test('whatever is done to the file, the run can be written, read again and shown', () => {
    const value = fc.oneof(fc.jsonValue(), fc.constantFrom(1e308, Number.MAX_SAFE_INTEGER, '9999-12-31T23:59:59-23:59'))
    const editedLine = fc
      .tuple(fc.constantFrom(...whole.calls), fc.constantFrom(...Object.keys(whole.calls[2])), value)
      .map(([line, key, replacement]) => JSON.stringify({ ...line, [key]: replacement }))
    fc.assert(
      fc.property(fc.array(fc.oneof(editedLine, fc.string(), fc.constantFrom(...lines))), (texts) => {
        const run = unverified(texts.join('\n'), START)
        expect(readLog(writeLog(run)).calls).toHaveLength(run.calls.length)
        expect(renderSummary(run, { failOnBudget: false })).toContain('Unverified')
        expect(renderReport([{ name: 'run', run }])).not.toContain('NaN')
      }),
      { seed: 2, numRuns: 500 },
    )
  })
})

describe('stripForPublic', () => {
  test('leaves no text that the agent or a service chose', () => {
    const run = runOf(callsQuoting('private'), { start: { servers: [{ name: 'shop', held: 'private' }] } })
    Object.assign(run.calls[0], { added_later: 'private' })
    const stripped = stripForPublic(run)
    expect(writeLog(stripped)).not.toContain('private')
    expect(readLog(writeLog(stripped))).toMatchObject({ start: { public: true }, end: run.end })
  })

  test('keeps a tool name only when the proxy offered it', () => {
    const { calls } = stripForPublic(runOf([call({ tool: 'shop__list_orders' }), call({ tool: 'shop__plans' })]))
    expect(calls.map(({ tool }) => tool)).toEqual(['shop__list_orders', '(unknown tool)'])
  })
})

describe('verdict', () => {
  const refusal = call({ outcome: 'over_budget' })
  const budget = /1 call for budget.*`max-calls`.*`max-total-bytes`.*`on-budget-exceeded`/
  test.each([
    ['an ordinary run', runOf([call()]), {}, [], []],
    ['an unverified run', runOf([], { verified: false }), {}, [/unverified/], []],
    ['a broken budget', runOf([call(), refusal]), {}, [], [budget]],
    ['a broken budget that fails', runOf([call(), refusal]), { failOnBudget: true }, [budget], []],
    ['no call', runOf([]), {}, [], [/made no call/]],
    ['no call where one is required', runOf([]), { requireCall: true }, [/No call succeeded/], []],
    ['only a failed call', runOf([call({ outcome: 'error' })]), { requireCall: true }, [/No call succeeded/], []],
    ['only an empty search', runOf([call({ outcome: 'empty' })]), { requireCall: true }, [], []],
  ])('%s', (_, run, rules, failures, warnings) => {
    expect(verdict(run.end, { failOnBudget: false, requireCall: false, ...rules })).toEqual({
      failures: failures.map((pattern) => expect.stringMatching(pattern)),
      warnings: warnings.map((pattern) => expect.stringMatching(pattern)),
    })
  })
})
