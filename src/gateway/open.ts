// Connects the fronted servers, loads their checks, and gives their tools.
import type { FrontedServer } from '../audit/log-format.js'
import type { Notice } from '../proxy/settings.js'
import { refusal, type Tool, type ToolError } from '../server/tool.js'
import { within } from '../server/within.js'
import { type Clean, redactValues } from '../text/clean.js'
import { listSome } from '../text/format.js'
import { AddedStrings } from './added-strings.js'
import { type Checks, loadChecks, printable } from './extensions/checks.js'
import { blocked } from './extensions/extension-process.js'
import { type Route, runFronted } from './fronted-tool.js'
import { fullName, normalize } from './names.js'
import {
  describeTool,
  findListed,
  isPortableName,
  type Offered,
  pinOf,
  selectListed,
  Withheld,
} from './servers/definitions.js'
import { ServerFault } from './servers/fault.js'
import { Upstream } from './servers/upstream.js'
import type { GatewaySettings, ServerSettings } from './settings.js'

export interface GatewayContext {
  /** Every secret that the proxy knows. */
  secrets: string[]
  clean: Clean
  sourcesRead: Set<string>
}

export interface Gateway {
  tools: Tool[]
  servers: FrontedServer[]
  notices: Notice[]
}

interface Opened {
  server: FrontedServer
  tools: Omit<Tool, 'budget' | 'repeatable'>[]
  notices: Notice[]
}

/** A held server's tools stay listed, so that the agent can say why it could not use them, but in no word of the server's. */
function heldTools(
  { name: server, tools }: ServerSettings,
  refuse: (message: string) => ToolError,
  why: string,
): Opened['tools'] {
  const names = tools.map((tool) => fullName(server, tool)).filter(isPortableName)
  return names.map((name) => ({
    definition: {
      name,
      description: `Unavailable: ${server} is held in this job, and every call is refused.`,
      inputSchema: { type: 'object', properties: {} },
    },
    pageArgument: 'page',
    run: () => Promise.reject(refuse(`${server} is held, so no call is sent to it: ${why}`)),
  }))
}

function liveTools(
  settings: ServerSettings,
  offered: Offered[],
  route: Route,
  clean: Clean,
): [Opened['tools'], string[]] {
  const warnings: string[] = []
  const tools = settings.tools.flatMap((entry) => {
    try {
      const tool = findListed(offered, entry)
      if (!tool) {
        const names = listSome(
          offered.map(({ name }) => name),
          20,
        )
        throw new Withheld(`the server has no such tool. It offers: ${names || 'none'}`)
      }
      const fixed = new Map(settings.fixedArguments).get(normalize(entry)) ?? {}
      const described = describeTool(fullName(settings.name, tool.name), tool, fixed, clean)
      return { ...described, run: runFronted(route, tool.name, fixed) }
    } catch (error) {
      if (!(error instanceof Withheld)) throw error
      warnings.push(printable(`${fullName(settings.name, entry)} is withheld: ${error.message}.`, clean))
      return []
    }
  })
  return [tools, warnings]
}

async function offeredBy(upstream: Upstream, { startTimeoutMs }: ServerSettings): Promise<Offered[] | ServerFault> {
  const offered = await within(startTimeoutMs, upstream.open()).catch((fault: ServerFault) => fault)
  const advice = 'Raise its `start-timeout` if it needs longer'
  return offered ?? new ServerFault(`did not list its tools within ${startTimeoutMs / 1000} s. ${advice}`)
}

async function openServer(
  settings: ServerSettings,
  place: GatewaySettings['children'],
  loading: Promise<Checks>,
  { secrets, clean }: GatewayContext,
): Promise<Opened> {
  const { name, refused } = settings
  const notice = (level: Notice['level'], text: string): Notice => ({ level, message: `\`servers\`: ${text}` })
  const upstream = new Upstream(settings, place)
  const [offered, checks] = await Promise.all([refused ? [] : offeredBy(upstream, settings), loading])
  const pin = refused || offered instanceof ServerFault ? undefined : pinOf(selectListed(offered, settings.tools))
  const server = { name, pin, max_calls: settings.maxCalls }
  const hold = (held: string, tools: Opened['tools'], ...notices: Notice[]): Opened => {
    upstream.close()
    return { server: { ...server, held }, tools, notices }
  }

  if (refused)
    return hold(refused, heldTools(settings, refusal, refused), notice('error', `${name} is held: ${refused}`))
  const unchecked = checks.held.get(name)
  if (unchecked) return hold(unchecked, heldTools(settings, blocked, unchecked))
  if (offered instanceof ServerFault) {
    const said = offered.detail && ` It said: ${printable(offered.detail, clean)}`
    return hold(`it ${offered.message}.`, [], notice('warning', `${name} is off: it ${offered.message}.${said}`))
  }
  if (settings.pin && settings.pin !== pin) {
    const why = 'its tool definitions do not match its `pin`.'
    const advice = `Review them, then set \`pin: ${pin}\`.`
    return hold(why, heldTools(settings, refusal, why), notice('error', `${name} is held: ${why} ${advice}`))
  }

  const added = new AddedStrings(secrets, clean)
  const route = { server: name, upstream, check: checks.byServer.get(name), added, scrub: redactValues(secrets) }
  const [tools, warnings] = liveTools(settings, offered, route, clean)
  return { server, tools, notices: warnings.map((text) => notice('warning', text)) }
}

/** Everything starts at once, and no server's or extension's fault reaches another. */
export async function openGateway(settings: GatewaySettings, context: GatewayContext): Promise<Gateway> {
  const { sourcesRead, clean } = context
  const loading = loadChecks(settings, () => ({ ...settings.caller, sourcesRead: [...sourcesRead].sort() }), clean)
  const opened = await Promise.all(
    settings.servers.map((each) => openServer(each, settings.children, loading, context)),
  )
  return {
    tools: opened.flatMap(({ server: { name, max_calls: maxCalls }, tools }) =>
      tools.map((tool) => ({ ...tool, repeatable: false, budget: maxCalls ? { name, maxCalls } : undefined })),
    ),
    servers: opened.map(({ server }) => server),
    notices: [...(await loading).notices, ...opened.flatMap(({ notices }) => notices)],
  }
}
