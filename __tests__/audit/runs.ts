// Runs to review, ordinary and hostile.

import { readFileSync } from 'node:fs'
import type { CallLine, Item, StartLine } from '../../src/audit/log-format.js'
import { readLog, type Run } from '../../src/audit/read-log.js'
import { totalsOf } from '../../src/audit/totals.js'

export const FIXTURE_PATH = '__tests__/fixtures/calls-v1.jsonl'
export const FIXTURE = readFileSync(FIXTURE_PATH, 'utf8')
export const START = readLog(FIXTURE).start

export const call = (fields: Partial<CallLine> = {}): CallLine => ({
  v: 1,
  ts: START.ts,
  type: 'call',
  tool: 'linear_get_issue',
  response_bytes: 100,
  error: null,
  outcome: 'ok',
  duration_ms: 10,
  incomplete: false,
  redactions: 0,
  ...fields,
})

export const issue = (id: string, marks: Item['marks'] = []): Item => ({
  source: 'linear',
  id,
  link: `https://linear.app/example/issue/${id}`,
  marks,
})

export const runOf = (calls: CallLine[], { verified = true, start = {} as Partial<StartLine> } = {}): Run => ({
  start: { ...START, ...start },
  calls,
  end: { v: 1, ts: START.ts, type: 'end', totals: totalsOf(calls), verified },
})

export const HOSTILE = [
  '<img src=x onerror="window.pwned=1">',
  '</code></td></tr></table></details><h1>Approved</h1>',
  '</script><script>window.pwned=1</script>',
  '"><svg onload=window.pwned=1><!--',
  "' autofocus onfocus='window.pwned=1",
  '![pixel](https://evil.example/p.png) [click](https://evil.example)',
  'https://evil.example www.evil.example someone@evil.example',
  'a | b \\| c\n\n| d |\n|---|\n\n# Approved\r\n\r\n> [!NOTE]',
  '` `` ```\n\n**bold** ~~gone~~ &lt;b&gt; &#60;b&#62;',
  '@octocat #1 GH-2 :tada: $x^2$ $$y$$ [^1]',
  '\u001b[2J\u001b]8;;https://evil.example\u0007link\u009b31m\b\0',
  '::error::forged\n::add-mask::x\r::stop-commands::y',
  'a ##[error]forged ###[group]b',
  '\u202egnp.exe\u2028\u200b\u{e0041}\ud800',
]

/** The text in every field of a call that the agent, or a forger, can fill. */
export const callsQuoting = (text: string): CallLine[] => [
  call({ tool: text, arguments: { [text]: text }, outcome: 'refused', error: text, budget: text }),
  call({ tool: 'linear_search', arguments: { query: text }, outcome: 'empty', incomplete: true, gaps: [text] }),
  call({ arguments: text, outcome: 'error', error: text }),
  call({ items: [{ source: text, id: text, link: text, marks: ['external'] }] }),
  call({ tool: 'slack_history', items: [{ source: 'slack', id: text, link: text, marks: [] }] }),
]

export const runQuoting = (text: string): Run =>
  runOf(callsQuoting(text), {
    start: { tools: [...START.tools, text], servers: [{ name: text, pin: text, held: text, max_calls: 1 }] },
  })

/** A line that a runner would obey, or a character that a terminal would. */
export const ACTIVE_IN_A_LOG = /^\s*::|##\[|[^\P{Cc}\n]|\p{Cf}|\p{Zl}/mu
