import { beforeAll, describe, expect, test } from '@jest/globals'
import {
  block,
  bullet,
  dataSourceId,
  hoursAgo,
  notionLink,
  paragraph,
  signedFileLink,
  startJob,
  table,
  type TestJob,
  toggle,
  uuid,
} from './support/index.js'

const [ROOT, SPEC, DEEP, DATABASE, OTHER, LONG, HOLDER, RAW] = [
  'root',
  'spec',
  'deep',
  'db',
  'other',
  'long',
  'holder',
  'raw',
].map(uuid)
const hex = (id) => id.replaceAll('-', '')
const paragraphs = Array.from(
  { length: 600 },
  (_, at) => `Paragraph ${at} of a long page, with enough words to fill it.`,
)
const notion = {
  pages: [
    { id: ROOT, title: 'Engineering' },
    {
      id: SPEC,
      parent: ROOT,
      title: 'Refund spec Cafe',
      properties: {
        Owner: {
          type: 'people',
          people: [
            {
              object: 'user',
              id: uuid('ada'),
              name: 'Ada Sample',
              type: 'person',
              person: { email: 'ada@example.com' },
            },
          ],
        },
        Status: { type: 'status', status: { id: 'x', name: 'Approved', color: 'green' } },
        Due: { type: 'date', date: { start: '2030-01-02', end: null } },
        Ticket: { type: 'unique_id', unique_id: { prefix: 'SPEC', number: 7 } },
        Score: { type: 'formula', formula: { type: 'number', number: 0 } },
        Empty: { type: 'select', select: null },
        Tags: ['money', 'api'],
      },
      blocks: [
        { ...toggle('Edge cases', bullet('Partial', toggle('Deeper', paragraph('Never refund twice.')))), id: HOLDER },
        { ...block('callout', 'Mind the limit.'), color: 'red_bg' },
        table(['Region', 'Days'], ['EU', '14']),
        { type: 'bookmark', url: 'https://design.example.com/refunds' },
        { type: 'image', url: signedFileLink('flow.png') },
        paragraph('Call `https://api.example.com/hook?id=7&signature=HMAC`.'),
        paragraph(`See <mention-page url="${notionLink({ id: OTHER })}">Salaries HIDDEN</mention-page>.`),
      ],
      comments: [
        { text: 'Looks right.', by: 'Early Sample' },
        { text: 'Approved!', by: 'Late Sample', at: hoursAgo(1) },
      ],
    },
    { id: DEEP, parent: HOLDER, title: 'Refund appendix', editedAt: hoursAgo(1) },
    { id: OTHER, title: 'Refund salaries HIDDEN' },
    { id: LONG, parent: ROOT, title: 'Long', blocks: paragraphs.map((text) => paragraph(text)) },
    {
      id: RAW,
      parent: ROOT,
      title: 'Raw',
      markdown: [
        'a \\< b \\| c `<span>` <span color="red">red</span> {color="blue"}',
        '<empty-block/>',
        '```html\n<table> \\* {color="red"}\n```',
        '<novel-tag>kept</novel-tag>',
        `<unknown url="${notionLink({ id: OTHER })}" alt="page"/>`,
      ].join('\n'),
      truncated: true,
      unknownBlockIds: [OTHER, RAW, uuid('unshared')],
    },
    ...Array.from({ length: 130 }, (_, at) => ({
      id: uuid(`row ${at}`),
      parent: DATABASE,
      title: `Flag ${at}`,
      properties: { On: at === 129 },
    })),
  ].map((page) => (page.id === OTHER ? { ...page, blocks: [paragraph('HIDDEN pay')] } : page)),
  databases: [{ id: DATABASE, parent: ROOT, title: 'Feature register' }],
}
const start = (inputs = {}, services = {}) =>
  startJob({
    company: { notion },
    services: { rateLimits: false, ...services },
    inputs: { enable: 'notion', 'max-calls': 500, ...inputs },
  })

describe('with the default scope', () => {
  let job: TestJob
  const page = (id) => job.readAll('notion_get_page', { id })
  const search = async (query) => (await job.call('notion_search', { query })).text
  beforeAll(async () => {
    job = await start()
  })

  test('a page has its properties, its body at any depth and its comments, without idle markup', async () => {
    const text = await page(SPEC)
    for (const property of [
      'Owner: Ada Sample',
      'Status: Approved',
      'Due: 2030-01-02',
      'Ticket: SPEC-7',
      'Score: 0',
      'Tags: money, api',
    ]) {
      expect(text).toContain(`- ${property}\n`)
    }
    expect(text).toMatch(
      /Never refund twice[^]*Mind the limit[^]*\| Region \| Days \|\n\| EU \| 14 \|\nhttps:\/\/design\.example\.com\/refunds/,
    )
    expect(text).toMatch(/flow\.png\)/)
    expect(text).toContain('hook?id=7&signature=HMAC`.')
    expect(text).toMatch(/- Early Sample, [\d: -]+\n {2}Looks right\.\n- Late Sample, [\d: -]+ \[after PR opened\]/)
    expect(text).not.toMatch(/[<>]|color|X-Amz|Empty|ada@|incomplete/)
  })

  test.each([
    SPEC,
    hex(SPEC).toUpperCase(),
    `https://www.notion.so/acme/Refund-spec-Cafe-${hex(SPEC)}?pvs=4`,
    `https://app.notion.com/p/Q3-2026-${hex(SPEC)}?source=copy_link`,
    `https://acme.notion.site/${SPEC}#${hex(HOLDER)}`,
    `https://www.notion.so/${hex(DATABASE)}?v=${hex(OTHER)}&p=${hex(SPEC)}`,
    `notion://www.notion.so/${hex(SPEC)}`,
    `[spec](notion.so/${hex(SPEC)}).`,
  ])('a page is found by %s, at no further request', async (id) => {
    await page(SPEC)
    const requests = job.services.requests.length
    expect(await page(id)).toMatch(/^# Refund spec/)
    expect(job.services.requests).toHaveLength(requests)
  })

  test.each([`https://other.example/${hex(SPEC)}`, 'https://acme.notion.site/slug', '../users'])(
    '%s is refused with the mend',
    async (id) => {
      expect((await job.call('notion_get_page', { id })).text).toMatch(/^Error: `id` must be.*notion_search/)
    },
  )

  test('the end of a long page is reached', async () => {
    expect((await page(LONG)).match(/^Paragraph .*/gm)).toEqual(paragraphs)
  })

  test.each([DATABASE, dataSourceId(DATABASE), `https://www.notion.so/${hex(DATABASE)}?v=${hex(SPEC)}`])(
    '%s gives every row',
    async (id) => {
      const text = await page(id)
      expect(text.match(/^- Flag/gm)).toHaveLength(130)
      expect(text).toContain(`- Flag 129 (${hex(uuid('row 129'))}) · On: yes`)
    },
  )

  test('code and unknown tags stay as they are, and what Notion left out is fetched or reported', async () => {
    const text = await page(RAW)
    expect(text).toContain(
      'a < b | c `<span>` red\n```html\n<table> \\* {color="red"}\n```\n<novel-tag>kept</novel-tag>\nHIDDEN pay',
    )
    expect(text).toContain('incomplete: 2 blocks of the page could not be read')
  })

  test('search takes words in any order, and each link that it prints can be read', async () => {
    expect(await search('what is the spec for refunds?')).toMatch(/^- Refund spec/)
    expect(await search('appendix')).toContain('[after PR opened]')
    expect(await page(/https:\S+/.exec(await search('register'))[0])).toContain('130 rows')
    expect(await search('twice')).toMatch(/^No title matches.*titles only/)
    expect(job.calls().at(-1).outcome).toBe('empty')
  })
})

test('notion-pages admits its pages and all below them, on every road', async () => {
  const job = await start({ 'notion-pages': notionLink({ id: ROOT, title: 'Engineering' }) })
  const page = async (id) => (await job.call('notion_get_page', { id })).text
  expect(await page(DEEP)).toMatch(/^# Refund appendix/)
  expect(await page(uuid('row 3'))).toMatch(/^# Flag 3/)
  expect(await page(OTHER)).toBe(await page(uuid('nothing')))
  const texts = [
    await page(SPEC),
    await page(RAW),
    await page(OTHER),
    (await job.call('notion_search', { query: 'refund' })).text,
  ]
  expect(texts.join()).not.toContain('HIDDEN')
  expect(texts[3].match(/^- /gm)).toHaveLength(2)
})

test('a connection that cannot read comments still gives the page, and says what it lacks', async () => {
  const job = await start({}, { notionComments: false })
  expect((await job.call('notion_get_page', { id: SPEC })).text).toMatch(
    /Never refund twice[^]*\nincomplete: comments are unavailable.*Read comments/,
  )
})

test('a passing fault is retried, and a failure is never remembered', async () => {
  const job = await start()
  const faults = [{ status: 503 }, { status: 529, headers: { 'retry-after': '1' } }]
  job.services.intercept(({ operation }) => operation.endsWith('markdown') && faults.shift())
  expect((await job.call('notion_get_page', { id: SPEC })).text).toContain('Never refund twice')
  faults.push({ status: 200, body: { markdown: 7 } }, { status: 200, body: { markdown: 7 } })
  expect((await job.call('notion_get_page', { id: LONG })).text).toMatch(/^Error: Notion sent a malformed reply/)
  faults.length = 0
  expect((await job.call('notion_get_page', { id: LONG })).text).toContain('Paragraph 0')
})
