import type { DocumentNode, SelectionSetNode } from 'graphql'
import { buildSchema, execute, getOperationAST, Kind, parse, validate, valueFromASTUntyped } from 'graphql'
import { bucket, MINUTE, type RateLimits } from '../rate-limits.js'
import { parseObject, Refusal, type Reply, type ServiceRequest, type StandIn } from '../stand-in.js'
import type { LinearData } from './data.js'
import { linearRoot } from './graph.js'
import { LINEAR_SDL } from './schema.js'

const MAX_COMPLEXITY = 10_000
const schema = buildSchema(LINEAR_SDL)

function refusal(status: number, code: string, type: string, message: string, headers?: Reply['headers']): Refusal {
  const extensions = { type, code, userError: true, userPresentableMessage: message }
  return new Refusal({ status, headers, body: { errors: [{ message, extensions }] } })
}

function invalid(message: string): Refusal {
  return refusal(400, 'GRAPHQL_VALIDATION_FAILED', 'graphql error', message)
}

function enforce(wait: number, header: string, limit: number): void {
  if (wait === 0) return
  throw refusal(400, 'RATELIMITED', 'ratelimited', 'Rate limit exceeded', {
    [`${header}-limit`]: String(limit),
    [`${header}-remaining`]: '0',
    [`${header}-reset`]: String(Date.now() + wait),
  })
}

const validDocuments = new Map<string, DocumentNode>()

function validDocument(query: string): DocumentNode {
  let document = validDocuments.get(query)
  if (document) return document
  try {
    document = parse(query)
  } catch (error) {
    throw invalid((error as Error).message)
  }
  const [fault] = validate(schema, document)
  if (fault) throw invalid(fault.message)
  validDocuments.set(query, document)
  return document
}

/** A scalar costs 0.1, an object 1, and a connection multiplies its nodes by `first`. */
function complexity(set: SelectionSetNode, variables: Record<string, unknown>, pageSize = 1): number {
  return set.selections.reduce((total, selection) => {
    if (selection.kind !== Kind.FIELD || !selection.selectionSet) return total + 0.1
    const first = selection.arguments?.find(({ name }) => name.value === 'first')
    const size = Number((first && valueFromASTUntyped(first.value, variables)) ?? 50)
    const cost = 1 + complexity(selection.selectionSet, variables, size)
    return total + cost * (selection.name.value === 'nodes' ? pageSize : 1)
  }, 0)
}

export function linearStandIn(data: LinearData, token: string, limits: RateLimits): StandIn {
  const rootValue = linearRoot(data)
  const authorization = token.startsWith('lin_api_') ? token : `Bearer ${token}`
  const hourly = bucket(limits.linear, 60 * MINUTE)
  const searches = new Map(
    ['searchIssues', 'searchDocuments', 'searchProjects'].map((field) => [field, bucket(limits.linearSearch)]),
  )

  async function answer({ method, url, headers, body }: ServiceRequest): Promise<Reply> {
    if (method !== 'POST' || new URL(url).pathname !== '/graphql') return { status: 404 }
    if (headers.authorization !== authorization) {
      throw refusal(401, 'AUTHENTICATION_ERROR', 'authentication error', 'Authentication required, not authenticated')
    }
    enforce(hourly(), 'x-ratelimit-requests', limits.linear)
    const json = headers['content-type']?.startsWith('application/json') ? parseObject(body) : undefined
    if (typeof json?.query !== 'string') throw invalid('The body must be JSON with a query')
    const document = validDocument(json.query)
    const operation = getOperationAST(document)
    if (!operation || String(operation.operation) !== 'query') throw refusal(400, 'FORBIDDEN', 'forbidden', 'Read only')

    const variableValues = (json.variables ?? {}) as Record<string, unknown>
    const points = Math.ceil(complexity(operation.selectionSet, variableValues))
    if (points > MAX_COMPLEXITY) throw refusal(400, 'INPUT_ERROR', 'invalid input', 'Query too complex')
    for (const field of operation.selectionSet.selections) {
      const wait = field.kind === Kind.FIELD ? searches.get(field.name.value)?.() : 0
      enforce(wait ?? 0, 'x-ratelimit-endpoint-requests', limits.linearSearch)
    }
    const result = await execute({ schema, document, rootValue, variableValues })
    if (!('data' in result)) throw invalid(result.errors?.[0]?.message ?? 'Invalid variables')
    return { status: 200, headers: { 'x-complexity': String(points) }, body: result }
  }

  return { name: 'linear', operation: (_url, body) => /\b(?:query|mutation) (\w+)/.exec(body)?.[1] ?? '', answer }
}
