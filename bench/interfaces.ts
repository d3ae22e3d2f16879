// Every tool through every interface, on a tiny company and on one ten times the usual size.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { ask, connectClient } from '../src/sample/agent.js'
import type { Job } from '../src/sample/runner.js'
import type { Services } from '../src/sample/services.js'
import { COPIES, generate, pageId, SIZES, words } from './company.js'
import { call, CLI, medianTime, ms, printTable, withJob, withServices } from './measure.js'

type Generated = ReturnType<typeof generate>

/** The arguments of each tool's nth call. Each is new to the cache, so a call to Linear or Notion pays for its request. */
function argumentsOf({ threadLinks, documents }: Generated): Record<string, (run: number) => Record<string, unknown>> {
  const { query } = words(3)
  return {
    linear_search: () => ({ query: query().split(' ')[0] }),
    linear_get_issue: (run) => ({ id: `ENG-${run + 3}` }),
    linear_get_document: (run) => ({ id: documents[run]?.slugId }),
    notion_search: (run) => ({ query: ['nested', 'toggles', 'long', 'spec', 'long spec'][run] }),
    notion_get_page: (run) => ({ id: pageId('long', run) }),
    slack_search: () => ({ query: query() }),
    slack_history: (run) => ({ channel: `channel-${run % threadLinks.length}` }),
    slack_get_thread: (run) => ({ link: threadLinks[run % threadLinks.length] }),
    pr_context: () => ({}),
  }
}

function connectServe({ temp }: Job, { tokens: { linear, notion, slack }, env }: Services): Promise<Client> {
  writeFileSync(join(temp, 'tokens.json'), JSON.stringify({ linear, notion, slack }))
  const args = [CLI, 'serve', '--token-file', 'tokens.json', '--max-calls', '1000']
  return connectClient(new StdioClientTransport({ command: process.execPath, args, cwd: temp, env }))
}

const INTERFACES: Record<string, (job: Job, services: Services) => Promise<Client>> = {
  HTTP: (job) => job.connectHttp(),
  relay: (job) => job.connect(),
  serve: connectServe,
}

function column(generated: Generated, name: string): Promise<string[]> {
  const measure = (services: Services): Promise<string[]> =>
    withJob({ services, inputs: name === 'serve' ? { enable: '' } : {} }, async (job) => {
      const client = await INTERFACES[name]!(job, services)
      while (/still loading/.test((await ask(client, 'slack_search', { query: 'review' })).text));
      const offered = (await client.listTools()).tools.map((tool) => tool.name)
      const cells: string[] = []
      for (const [tool, args] of Object.entries(argumentsOf(generated))) {
        cells.push(offered.includes(tool) ? ms(await medianTime(COPIES, (run) => call(client, tool, args(run)))) : '')
      }
      await client.close()
      return cells
    })
  return withServices(generated.company, measure, false)
}

export async function interfaces(): Promise<void> {
  const columns = new Map<string, string[]>()
  for (const size of ['tiny', 'tenfold'] as const) {
    const generated = generate(SIZES[size], 4)
    for (const name of Object.keys(INTERFACES)) columns.set(`${size}, ${name}`, await column(generated, name))
  }
  const tools = Object.keys(argumentsOf(generate(SIZES.tiny)))
  const rows = tools.map((tool, at) => [`\`${tool}\``, ...[...columns.values()].map((cells) => cells[at] ?? '')])
  printTable('Each tool through each interface', ['Tool', ...columns.keys()], rows)
}
