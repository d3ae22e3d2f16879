// Every parser of ours that takes text, with the pieces of syntax that mean something to it.
import { readLog, unverified } from '../../src/audit/read-log.js'
import { renderResult } from '../../src/gateway/servers/content.js'
import { OPTION_NAMES, readOptions, readToken } from '../../src/proxy/options.js'
import { excerpt } from '../../src/search/excerpt.js'
import { termsOf } from '../../src/search/terms.js'
import { TextIndex } from '../../src/search/text-index.js'
import { paginate } from '../../src/server/pages.js'
import { body, entry } from '../../src/sources/layout.js'
import { parseTarget, targetOfLink } from '../../src/sources/linear/links.js'
import { idOfLink, parseId } from '../../src/sources/notion/links.js'
import { compactMarkdown } from '../../src/sources/notion/markdown.js'
import { plainText } from '../../src/sources/notion/properties.js'
import { linksIn, ticketKeysIn, withoutComments } from '../../src/sources/references.js'
import { addressOfLink, parseAddress, parseChannel } from '../../src/sources/slack/links.js'
import { renderMessage } from '../../src/sources/slack/markup.js'
import { createCleaner } from '../../src/text/clean.js'
import { removeInvisible } from '../../src/text/invisible.js'

export interface Parser {
  parse(text: string): unknown
  /** The most characters that can reach it. */
  limit: number
  pieces: string[]
  /** The message with which it may refuse a text. Any other exception is a crash. */
  refusal?: RegExp
}

const REPLY = 8 * 1024 * 1024
const SCANNED = 256 * 1024
const ARGUMENT = 2000

const ID = 'a'.repeat(32)
const words = (text: string) => text.trim().split(/\s+/)

/** Letters and spaces of several widths, marks that normalizing reorders, and half of a surrogate pair. */
const COMMON = [
  'a',
  'A1',
  '1',
  ' ',
  '\n',
  '\t',
  '.',
  '-',
  '\\',
  'é',
  '漢',
  '😀',
  '𐐀',
  'ﷺ',
  '\u0301\u0316',
  '\u05b0\u0e38',
  '\ud800',
]
const LINKS =
  words(`https:// notion:// www. linear.app/ acme/issue/ ENG-1 notion.so/ ${ID} a.slack.com/archives/ C1/p1712345678000100
  ?thread_ts= ?p= / % %ff # @ : xn-- &amp; < > ( " |`)
export const START = {
  ...{ v: 1, type: 'start', ts: '2026-01-01T00:00:00Z' },
  ...{ sources: [], tools: [], servers: [], limits: { max_calls: 1, max_response_bytes: 1, max_total_bytes: 1 } },
} as Parameters<typeof unverified>[1]
const CALL = `{"v":1,"type":"call","ts":"${START.ts}","tool":"t","response_bytes":1,"error":null,"outcome":"ok","duration_ms":1,"incomplete":false,"redactions":0,"arguments":`
const JSON_PIECES = [CALL, `${CALL}{}}\n`, '\r\n', '\ufeff', ...words('{ } [ ] " : , null {"a": 1e999')]

const clean = createCleaner(['known_secret-value'])
const QUERY_TERMS = ['retry budgets', 'a'.repeat(ARGUMENT), '漢漢漢 é'].flatMap(termsOf)

function searchIn(text: string, terms: ReturnType<typeof termsOf>) {
  const index = new TextIndex<string>()
  index.add('only', text)
  return [index.search(terms, { most: 10 }), excerpt(text, terms, 180)]
}

const PARSERS_ALONE: Record<string, Parser> = {
  'references in a text': {
    parse: (text) => [
      ticketKeysIn(text),
      linksIn(text).map((to) => [targetOfLink(to), idOfLink(to), addressOfLink(to)]),
    ],
    limit: SCANNED,
    pieces: LINKS,
  },
  "a pull request's comments": { parse: withoutComments, limit: SCANNED, pieces: words('<!-- --> ` ```') },
  "a server's result": {
    parse: (text) =>
      renderResult({ content: [{ type: 'text', text: `"${text.slice(0, -1)}"` }], structuredContent: { text } }),
    limit: REPLY,
    pieces: words(String.raw`\u003c \ud83d \\ \/`),
  },
  'an id or a link': {
    parse: (text) => [parseTarget(text), parseId(text), parseAddress(text), parseChannel(text)],
    limit: ARGUMENT,
    pieces: LINKS,
  },
  'Slack markup': {
    parse: (text) => {
      const quote = { type: 'rich_text_quote', elements: [{ type: 'text', text }] }
      return renderMessage({ ts: '1.1', text, blocks: [quote], attachments: [{ from_url: text }] }, () => undefined)
    },
    limit: REPLY,
    pieces: words('< > | <@U1> <@ <#C1| <!date^ <https://a| https:// mailto: &amp; &lt'),
  },
  'Notion Markdown': {
    parse: (text) => compactMarkdown(text, { hideTitles: false, unknown: () => '' }),
    limit: REPLY,
    pieces: [
      ...['<page url="https://', '<page url="a">', '<unknown url="a"/>', '<mention-user ', ' {color="red"'],
      ...words('` ``` < > </page> <tr> </tr> <td> <a "/> \\< ? ?sig= {{'),
    ],
  },
  'Notion rich text': {
    parse: (text) => plainText([{ plain_text: text, href: text }]),
    limit: REPLY,
    pieces: words(`https:// notion.so/ ${ID} ? & X-Amz- )`),
  },
  'a query': {
    parse: (text) => searchIn(text, termsOf(text)),
    limit: ARGUMENT,
    pieces: [...LINKS, 'aB', '_', "'s", '㏂'],
  },
  'search and excerpts': {
    parse: (text) => searchIn(text, QUERY_TERMS),
    limit: REPLY,
    pieces: ['retry', 'budgeting ', 'ﬁ', 'İ'],
  },
  paging: { parse: (text) => [256, 20_480].map((bytes) => paginate(text, [], bytes)), limit: REPLY, pieces: [] },
  layout: {
    parse: (text) => [body(text), entry({ author: text, time: 0, marks: [], text })],
    limit: REPLY,
    pieces: ['incomplete:', '#', '=== ', '\r'],
  },
  redaction: {
    parse: clean,
    limit: REPLY,
    pieces: [
      ...['-----BEGIN PRIVATE KEY-----', '-----END ', 'authorization: Bearer ', 'secret access key'],
      ...words(
        String.raw`:// ://a: @ eyJ .eyJ xoxb- sk-ant- AIza ya29. ghp\_ _ AKIA known_secret- <br> \n X-Amz-Signature=`,
      ),
    ],
  },
  'invisible characters': {
    parse: removeInvisible,
    limit: REPLY,
    pieces: ['\u200d', '\ufe0f', '\u{e0067}', '\u{1f3f4}', '\u20e3', '\0', '\r', 'ک'],
  },
  inputs: {
    parse: (text) => {
      const attempts = OPTION_NAMES.map(
        (name) => () => readOptions((asked) => (asked === name ? text : ''), {}, String),
      )
      return [...attempts, () => readToken('token', text)].map((attempt) =>
        refusing(/^`[\w-]+` (?:has|holds) /, attempt),
      )
    },
    limit: 128 * 1024,
    pieces: [...words(', [ ] " # | _ 000 linear none Bearer linear.app/a/team/ https://'), '- ', '\r\n'],
  },
  'a call log': {
    parse: (text) => [unverified(text, START), readLog(`${JSON.stringify(START)}\n${text}`)],
    limit: REPLY,
    pieces: JSON_PIECES,
    refusal: /call log: /,
  },
}

function refusing(refusal: RegExp | undefined, attempt: () => unknown) {
  try {
    return attempt()
  } catch (error) {
    if (!refusal?.test((error as Error).message)) throw error
  }
}

export const PARSERS = Object.entries(PARSERS_ALONE).map(([name, { parse, limit, pieces, refusal }]) => ({
  name,
  limit,
  pieces: [...COMMON, ...pieces],
  parse: (text: string) => refusing(refusal, () => parse(text)),
}))
