import { randomUUID } from 'node:crypto'
import { COMPANY_NAME, dashed, DEFAULT_TIME, hasWords, uuid } from '../basics.js'
import { minuteWindow, type RateLimits, retryAfter } from '../rate-limits.js'
import { parseObject, Refusal, type Reply, type ServiceRequest, type StandIn } from '../stand-in.js'
import type { NotionData } from './data.js'
import { pageMarkdown } from './markdown.js'
import { blockObject, commentObjects, entityObject } from './objects.js'
import { indexWorkspace, type Item, type PageItem, type SourceItem, titleOf } from './workspace.js'

const VERSION = '2026-03-11'

type Parameters = Record<string, unknown>

function refusal(status: number, code: string, message: string, headers?: Reply['headers']): Refusal {
  return new Refusal({ status, headers, body: { object: 'error', status, code, message, request_id: randomUUID() } })
}

const invalid = (message: string): Refusal => refusal(400, 'validation_error', message)

function list<T extends { id: string }>(all: T[], parameters: Parameters, toObject: (item: T) => object): object {
  const size = Number(parameters.page_size ?? 100)
  if (!(size >= 1 && size <= 100)) throw invalid('page_size should be a number from 1 to 100.')
  const start = parameters.start_cursor === undefined ? 0 : all.findIndex(({ id }) => id === parameters.start_cursor)
  if (start < 0) throw invalid('The start_cursor provided is invalid.')
  const next_cursor = all[start + size]?.id ?? null
  return { object: 'list', results: all.slice(start, start + size).map(toObject), next_cursor, has_more: !!next_cursor }
}

function operation({ pathname }: URL): string {
  return pathname.replace(/^\/v1\//, '').replace(/^(pages|blocks|databases|data_sources)\/[^/]+/, '$1/{id}')
}

export function notionStandIn(data: NotionData, token: string, limits: RateLimits, canReadComments: boolean): StandIn {
  const items = indexWorkspace(data)
  const limiter = minuteWindow(limits.notion)
  const asEntity = (item: Exclude<Item, { kind: 'block' }>): object => entityObject(item, items)

  function find<Kind extends Item['kind']>(id: unknown, ...kinds: Kind[]): Extract<Item, { kind: Kind }> {
    if (typeof id !== 'string' || !/^[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$/i.test(id)) {
      throw invalid('The id should be a valid uuid.')
    }
    const item = items.get(dashed(id.toLowerCase()))
    if (item?.shared && (kinds as string[]).includes(item.kind)) return item as Extract<Item, { kind: Kind }>
    const both = [item?.kind, kinds[0]].sort().join()
    if (item?.shared && both === 'database,page') {
      throw invalid(
        `Provided ID ${id} is a ${item.kind}, not a ${kinds[0]}. Use the retrieve ${item.kind} API instead.`,
      )
    }
    const advice = 'Make sure the relevant pages and databases are shared with your integration.'
    throw refusal(404, 'object_not_found', `Could not find ${kinds[0]} with ID: ${id}. ${advice}`)
  }

  function search(parameters: Parameters): object {
    const { query = '', filter, sort } = parameters as { query?: string; filter?: Parameters; sort?: Parameters }
    const kinds: unknown[] = filter?.value === undefined ? ['page', 'data_source'] : [filter.value]
    if (kinds.some((kind) => kind !== 'page' && kind !== 'data_source')) throw invalid('body.filter is not valid.')
    const entity = (item: PageItem | SourceItem): { at?: string; editedAt?: string; inTrash?: boolean } =>
      item.kind === 'page' ? item.page : item.database
    const edited = (item: PageItem | SourceItem): string => entity(item).editedAt ?? entity(item).at ?? DEFAULT_TIME
    const matches = [...items.values()]
      .filter((item): item is PageItem | SourceItem => item.shared && kinds.includes(item.kind))
      .filter((item) => !entity(item).inTrash && hasWords(titleOf(item), query))
      .sort((a, b) =>
        sort?.property === 'relevance' ? titleOf(a).length - titleOf(b).length : edited(b).localeCompare(edited(a)),
      )
    return list(matches, parameters, asEntity)
  }

  const routes: Record<string, (id: string | undefined, parameters: Parameters) => object> = {
    'GET users/me': () => {
      const bot = { owner: { type: 'workspace', workspace: true }, workspace_name: COMPANY_NAME }
      return { object: 'user', id: uuid('connection'), name: 'Context Proxy', type: 'bot', bot }
    },
    'POST search': (_id, parameters) => search(parameters),
    'GET pages/{id}': (id) => asEntity(find(id, 'page')),
    'GET pages/{id}/markdown': (id) => pageMarkdown(find(id, 'page', 'block')),
    'GET blocks/{id}': (id) => blockObject(find(id, 'block', 'page', 'database'), items),
    'GET blocks/{id}/children': (id, parameters) =>
      list(find(id, 'block', 'page').children, parameters, (child) => blockObject(child, items)),
    'GET databases/{id}': (id) => asEntity(find(id, 'database')),
    'GET data_sources/{id}': (id) => asEntity(find(id, 'data_source')),
    'POST data_sources/{id}/query': (id, parameters) => {
      const rows = find(id, 'data_source').children.filter((row): row is PageItem => row.kind === 'page' && row.shared)
      return list(rows, parameters, asEntity)
    },
    'GET comments': (_id, parameters) => {
      if (!canReadComments) throw refusal(403, 'restricted_resource', 'Insufficient permissions for this endpoint.')
      const item = find(parameters.block_id, 'block', 'page', 'database')
      return list(item.kind === 'page' ? commentObjects(item) : [], parameters, (comment) => comment)
    },
  }

  function answer({ method, url, headers, body, operation }: ServiceRequest): Reply {
    const { pathname, searchParams } = new URL(url)
    const route = routes[`${method} ${operation}`]
    if (!route) throw refusal(400, 'invalid_request_url', 'Invalid request URL.')
    if (headers.authorization !== `Bearer ${token}`) throw refusal(401, 'unauthorized', 'API token is invalid.')
    if (!headers['notion-version']) throw refusal(400, 'missing_version', 'Notion-Version header should be defined.')
    if (headers['notion-version'] !== VERSION) throw invalid(`This stand-in serves only version ${VERSION}.`)
    const wait = limiter()
    if (wait > 0) throw refusal(429, 'rate_limited', 'You have been rate limited.', retryAfter(wait))
    const isJson = headers['content-type']?.startsWith('application/json')
    const parameters = body === '' ? Object.fromEntries(searchParams) : isJson && parseObject(body)
    if (!parameters) throw refusal(400, 'invalid_json', 'Error parsing JSON body.')
    return { status: 200, body: route(pathname.split('/')[3], parameters) }
  }

  return { name: 'notion', operation, answer }
}
