import { ServiceClient } from '../egress/client.js'
import { createGuard } from '../egress/guard.js'
import { isFault, type Service } from '../egress/service.js'
import { describeFailure, type Tool } from '../server/tool.js'
import { bindTool } from '../sources/built-in-tool.js'
import { SOURCES } from '../sources/index.js'
import { prContext, prefetch } from '../sources/pull-request/index.js'
import type { Reader } from '../sources/source.js'
import type { Clean } from '../text/clean.js'
import { within } from '../server/within.js'
import type { Notice, ProxySettings } from './settings.js'

/** Leaves room under the 3 s that a slow service may cost main. */
const CHECK_TIMEOUT_MS = 2500

export interface OpenSources {
  names: string[]
  tools: Tool[]
  notices: Promise<Notice[]>
}

async function check({ name, label }: Service, reader: Reader): Promise<Notice[]> {
  const warning = (message: string): Notice => ({ level: 'warning', message })
  const unchecked = (why: string): Notice[] => [
    warning(`\`${name}-token\` could not be checked: ${why} Its tools stay on.`),
  ]
  const token = reader.checkToken().then(
    (): Notice[] => [],
    (error: unknown): Notice[] =>
      isFault(error, 'rejected')
        ? [{ level: 'fatal', message: `\`${name}-token\`: ${error.message} Make a new one and save it as the secret.` }]
        : unchecked(describeFailure(error)),
  )
  // A setup check that fails says nothing new: the token's check or the first call gives the cause.
  const setup = reader.checkSetup().catch(() => [])
  const [tokenNotices, advice = []] = await Promise.all([
    within(CHECK_TIMEOUT_MS, token),
    within(CHECK_TIMEOUT_MS, setup),
  ])
  return [...(tokenNotices ?? unchecked(`${label} is slow to answer.`)), ...advice.map(warning)]
}

/** Starts each source that is on. Its background work and its checks begin at once. */
export function openSources(settings: ProxySettings, clean: Clean): OpenSources {
  const { pullRequest, slackDays: days } = settings
  const isOffered = ({ name }: { name: string }): boolean => settings.tools.includes(name)
  const offersContext = pullRequest !== undefined && isOffered(prContext)
  const sources = SOURCES.filter(
    ({ service, tools }) => settings.sources.includes(service.name) && (offersContext || tools.some(isOffered)),
  )
  const send = createGuard(
    sources.map(({ service }) => service),
    settings.tokens,
  )
  const opened = sources.map((source) => {
    const { service } = source
    const scope = settings.scopes[service.name] ?? []
    return {
      source,
      reader: source.open({
        client: new ServiceClient(service, send),
        scope,
        days,
        pullRequest,
        tools: settings.tools,
        clean,
      }),
    }
  })
  const tools = opened.flatMap(({ source, reader }) =>
    source.tools.filter(isOffered).map((tool) => bindTool(tool, reader)),
  )
  if (offersContext && opened.length > 0) {
    const readers = opened.map(({ reader }) => reader)
    const context = { readers, pullRequest, clean, maxResponseBytes: settings.limits.max_response_bytes }
    tools.push(bindTool(prContext, context))
    prefetch(context)
  }
  return {
    names: sources.map(({ service }) => service.name),
    tools,
    notices: Promise.all(opened.map(({ source, reader }) => check(source.service, reader))).then((each) => each.flat()),
  }
}
