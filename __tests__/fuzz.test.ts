// Seeded input of any shape must never crash a parser. How their time grows is in system/growth.system.ts.
import { expect, test } from '@jest/globals'
import fc from 'fast-check'
import { readLog, unverified, writeLog } from '../src/audit/read-log.js'
import { renderReport } from '../src/audit/report.js'
import { renderSummary } from '../src/audit/summary.js'
import { ServiceError } from '../src/egress/service.js'
import { excerpt } from '../src/search/excerpt.js'
import { termsOf } from '../src/search/terms.js'
import { SOURCES } from '../src/sources/index.js'
import { propertyTexts, titleOf } from '../src/sources/notion/properties.js'
import { Node } from '../src/sources/notion/shapes.js'
import { renderMessage } from '../src/sources/slack/markup.js'
import { PARSERS, START } from './faults/parsers.js'

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 400) }

function textOf(pieces: string[], size: fc.Size = 'small') {
  const piece = fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: 'binary' }))
  return fc.array(piece, { size }).map((parts) => parts.join(''))
}

/** JSON in which the names and values that a parser looks for turn up in any place. */
function jsonOf(names: string, values: string) {
  const name = fc.constantFrom(...names.split(/\s+/), 'toString', 'valueOf', 'constructor')
  const word = fc.constantFrom(...values.split(/\s+/))
  return fc.letrec<{ value: unknown; object: Record<string, unknown> }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      word,
      fc.jsonValue({ maxDepth: 0 }),
      fc.array(tie('value'), { maxLength: 3 }),
      tie('object'),
    ),
    object: fc.dictionary(name, tie('value'), { maxKeys: 7, noNullPrototype: true }),
  })).object
}

test.each(PARSERS)('$name: any text', ({ parse, pieces }) => {
  fc.assert(
    fc.property(textOf(pieces), (text) => void expect(() => parse(text)).not.toThrow()),
    RUNS,
  )
})

test('no query gives an empty term, which a scan would find for ever', () => {
  const hasNoEmptyTerm = (query: string) => termsOf(query).every(({ needle }) => needle !== '')
  fc.assert(fc.property(textOf(['\u0301', '´', ' ', 'the', '-', 'https://', '?']), hasNoEmptyTerm), RUNS)
})

test('any Slack message is rendered as text', () => {
  const messages = jsonOf(
    'type text blocks elements attachments fields rows files title url accessory from_url is_share channel_id',
    'text link user channel emoji rich_text_section rich_text_quote rich_text_list context table <@U1> <#C1|a>',
  )
  const isText = (wire: object) => !/\[object Object\]/.test(renderMessage({ ...wire, ts: '1.1' }, () => 'channel'))
  fc.assert(fc.property(messages, isText), RUNS)
})

test('any Notion property is one line', () => {
  const names = 'name start end prefix number id object formula rollup array rich_text plain_text href title'
  const types = fc.constantFrom(...names.split(' '), 'constructor')
  const property = fc.tuple(types, jsonOf(`type ${names}`, `user ${names} a\u0085b https://a/?sig=1`))
  const isOneLine = ([type, fields]: [string, object]) => {
    const node = Node.parse({ object: 'page', id: 'a'.repeat(32), properties: { Name: { ...fields, type } } })
    expect([titleOf(node, false), ...propertyTexts(node, true)].join()).not.toMatch(/[\r\n\u0085]|\[object Object\]/)
  }
  fc.assert(fc.property(property, isOneLine), RUNS)
})

test.each(SOURCES.map(({ service }) => service))("any reply is $label's data or a fault of a known kind", (service) => {
  const json = jsonOf(
    'ok error errors data code message extensions type needed',
    'ratelimited RATELIMITED missing_scope',
  )
  const headers = fc.dictionary(fc.constantFrom('retry-after', 'x-ratelimit-requests-reset'), fc.string())
  const replies = fc.record({ status: fc.constantFrom(200, 204, 400, 401, 404, 429, 500), headers, json })
  const isUnderstood = (reply: Parameters<typeof service.interpret>[0]) => {
    try {
      service.interpret(reply)
      return reply.status === 200
    } catch (error) {
      return error instanceof ServiceError && !Number.isNaN(error.detail.waitMs)
    }
  }
  fc.assert(fc.property(replies, isUnderstood), RUNS)
})

test('an excerpt is short, well-formed and holds the word, whatever folding does to the text before it', () => {
  const filler = textOf(['word ', 'ﬁ', 'é', 'e\u0301', '漢', '😀', '𝐚', 'ﷺ', '한'], 'medium')
  const holdsWord = (before: string, after: string) => {
    const shown = excerpt(`${before} quokka ${after}`, termsOf('quokka'), 140)
    return shown.includes('quokka') && shown.isWellFormed() && shown.length < 600
  }
  fc.assert(fc.property(filler, filler, holdsWord), RUNS)
})

test('any text in a logged call can be written, read again and shown', () => {
  const text = textOf(['<', '|', '`', '\n', '__proto__', 'constructor', 'https://', '\ud800', 'slack_search'])
  const item = fc.record({ source: text, id: text, marks: fc.constant([]) })
  const calls = fc.record({
    tool: text,
    arguments: fc.jsonValue(),
    error: fc.option(text),
    gaps: fc.array(text),
    items: fc.array(item),
  })
  const fixed = { v: 1, type: 'call', ts: START.ts, outcome: 'ok', response_bytes: 1, duration_ms: 1, redactions: 0 }
  const survives = (call: object) => {
    const run = readLog(writeLog(unverified(JSON.stringify({ ...fixed, ...call, incomplete: true }), START)))
    expect(run.calls).toHaveLength(1)
    expect(renderSummary(run, { failOnBudget: false }) + renderReport([{ name: 'run', run }])).not.toContain(
      '[native code]',
    )
  }
  fc.assert(fc.property(calls, survives), { ...RUNS, numRuns: RUNS.numRuns / 4 })
})
