// The main figures, each beside its floor and a plain baseline from the same run.
import { spawnSync } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { REAL_DELAYS } from '../src/sample/services.js'
import { COPIES, generate, PAGE_SHAPES, pageId, SIZES, words } from './company.js'
import {
  bareNode,
  call,
  mean,
  median,
  medianTime,
  ms,
  peakMemory,
  printTable,
  repeat,
  time,
  withJob,
  withServices,
} from './measure.js'
import { plainClient, plainSearch } from './plain-client.js'

const PAGE_NAMES = { nested: '70 blocks, 14 with children', toggles: '31 toggles', long: '600 paragraphs' }
const QUERIES = 200
const { company, threadLinks, documents } = generate(SIZES.usual)

function row(work: string, ours: number, floor: number, baseline?: number): string[] {
  return [work, ms(ours), ms(floor), baseline ? ms(baseline) : '', baseline ? `${(baseline / ours).toFixed(1)}x` : '']
}

function withPlainClient<T>(work: (plain: ReturnType<typeof plainClient>) => Promise<T>): Promise<T> {
  return withServices(company, (services) => {
    const plain = plainClient(services)
    return work(plain).finally(plain.close)
  })
}

/** A search waits for the loading, so the first one that reports no unread channel ends it. */
function wholeJob() {
  return withServices(company, (services) =>
    withJob({ services }, async (job) => {
      const main = job.steps[0]!.milliseconds
      const loading = await time(async () => {
        if ((await call(await job.connectHttp(), 'slack_search', { query: 'review' })).includes('not fully read'))
          throw new Error('Slack did not load')
      })
      return { main, searchable: main + loading, post: (await job.post()).milliseconds }
    }),
  )
}

async function steps(node: number): Promise<string[][]> {
  const jobs = await repeat(5, wholeJob)
  const of = (name: keyof (typeof jobs)[number]): number => median(jobs.map((job) => job[name]))
  const oneCheck = await withPlainClient((plain) => time(() => plain.notion('users/me')))
  const { roundTrip = 0, service } = REAL_DELAYS
  const upload = 4 * (roundTrip + (service as { artifacts: number }).artifacts)
  const floor = node + (await withPlainClient((plain) => time(plain.loadSlackAtOnce)))
  return [
    row(
      "From main's start until 25 channels and 12,000 messages are searchable",
      of('searchable'),
      floor,
      await withPlainClient((plain) => time(plain.loadSlack)),
    ),
    row('The main step, with its credential check', of('main'), node + oneCheck),
    row('The post step, with its upload', of('post'), node + upload),
  ]
}

async function calls(): Promise<string[][]> {
  const messages = await withServices(
    company,
    async (services) => {
      const plain = plainClient(services)
      return plain.loadSlack().finally(plain.close)
    },
    false,
  )
  const plain = await withPlainClient(async ({ notion, readPage }) => ({
    markdown: await medianTime(7, () => notion(`pages/${pageId('nested', 0)}/markdown`)),
    pages: await repeat(PAGE_SHAPES.length, (shape) => time(() => readPage(pageId(PAGE_SHAPES[shape]!, 0)))),
  }))
  const byHand = await withServices(company, (services) =>
    withJob({ services, eventName: 'push', event: { repository: { private: true } } }, async (job) => {
      const client = await job.connectHttp()
      await sleep(3000)
      return time(async () => {
        for (const id of ['ENG-1', 'ENG-2']) await call(client, 'linear_get_issue', { id })
        for (const shape of ['nested', 'toggles'] as const)
          await call(client, 'notion_get_page', { id: pageId(shape, COPIES) })
        await call(client, 'linear_get_document', { id: documents[COPIES]!.slugId })
        await call(client, 'slack_get_thread', { link: threadLinks[0] })
        await call(client, 'slack_search', { query: 'ENG-1' })
      })
    }),
  )
  return withServices(company, (services) =>
    withJob({ services }, async (job) => {
      const client = await job.connectHttp()
      await sleep(3000)
      const context = await time(() => call(client, 'pr_context'))
      const ping = await medianTime(50, () => client.ping())
      const pages = await repeat(PAGE_SHAPES.length, async (at) => {
        const shape = PAGE_SHAPES[at]!
        const ours = await medianTime(COPIES, (copy) => call(client, 'notion_get_page', { id: pageId(shape, copy) }))
        return row(`A Notion page of ${PAGE_NAMES[shape]}`, ours, plain.markdown, plain.pages[at])
      })
      const again = await medianTime(20, () => call(client, 'notion_get_page', { id: pageId('nested', 0) }))
      const nextPage = await medianTime(20, () => call(client, 'notion_get_page', { id: pageId('long', 0), page: 2 }))

      const queries = Array.from({ length: QUERIES }, words(2).query)
      const [bytes, plainBytes] = [[] as number[], [] as number[]]
      const search = await medianTime(QUERIES, async (at) =>
        bytes.push(Buffer.byteLength(await call(client, 'slack_search', { query: queries[at] }))),
      )
      const scan = await medianTime(QUERIES, (at) =>
        plainBytes.push(Buffer.byteLength(plainSearch(messages, queries[at]!))),
      )
      const kB = (sizes: number[]): string => `${(mean(sizes) / 1000).toFixed(1)} kB`
      return [
        ...pages,
        row('The same page again', again, ping, plain.pages[0]),
        row('The next page of a long one', nextPage, ping, plain.pages[2]),
        row('`pr_context`, once the proxy has had 3 s', context, ping, byHand),
        row('A Slack search, as the HTTP client sees it', search, ping, scan + ping),
        ['Its size, on average', kB(bytes), '', kB(plainBytes), `${(mean(plainBytes) / mean(bytes)).toFixed(1)}x`],
      ]
    }),
  )
}

/** Also how long another call takes while Slack loads. */
function underLoad(messages: number): Promise<string[][]> {
  const status = "require('fs').readFileSync('/proc/self/status','utf8').match(/VmHWM:\\s+(\\d+)/)[1]"
  const floor = Math.round(Number(spawnSync(process.execPath, ['-p', status]).stdout) * 0.001024)
  const size = messages.toLocaleString('en-US')
  return withServices(
    generate({ ...SIZES.usual, messages }).company,
    (services) =>
      withJob({ services }, async (job) => {
        const client = await job.connectHttp()
        const read = (): Promise<number> => time(() => call(client, 'linear_get_issue', { id: 'ENG-1' }))
        await read()
        let isLoading = true
        const loading = (async () => {
          while (/still loading/.test(await call(client, 'slack_search', { query: 'review' })));
          isLoading = false
        })()
        const meanwhile: number[] = []
        while (isLoading) meanwhile.push((await Promise.all([read(), sleep(20)]))[0])
        await loading
        return [
          [`The proxy's peak memory at ${size} messages`, `${peakMemory(job.state.pid)} MB`, `${floor} MB`, '', ''],
          row(
            `A cached read while ${size} messages load`,
            median(meanwhile),
            await medianTime(20, () => client.ping()),
          ),
        ]
      }),
    false,
  )
}

export async function targets(): Promise<void> {
  const rows = [
    ...(await steps(await bareNode())),
    ...(await calls()),
    ...(await underLoad(20_000)),
    ...(await underLoad(200_000)),
  ]
  printTable('Against the floor and a plain baseline', ['Work', 'This action', 'Floor', 'Baseline', 'Gain'], rows)
}
