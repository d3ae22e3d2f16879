import type { StartLine } from '../audit/log-format.js'
import type { Gateway, GatewayContext } from '../gateway/open.js'
import { CallPath } from '../server/call-path.js'
import { Recorder } from '../server/recorder.js'
import { createCleaner } from '../text/clean.js'
import { openSources } from './open-sources.js'
import type { Notice, ProxySettings } from './settings.js'

export interface Proxy {
  calls: CallPath
  start: StartLine
  /** What the start-up checks found. They never delay serving. */
  notices: Promise<Notice[]>
}

/** Puts the sources, and any fronted servers, behind the call path. `otherSecrets` are redacted like the tokens. */
export async function assembleProxy(
  settings: ProxySettings,
  otherSecrets: string[] = [],
  openGateway?: (context: GatewayContext) => Promise<Gateway>,
): Promise<Proxy> {
  // The default action of this signal opens Node's inspector, and with it the tokens.
  process.on('SIGUSR1', () => {})

  const { limits, logPath } = settings
  const secrets = [...Object.values(settings.tokens), ...otherSecrets]
  const clean = createCleaner(secrets)
  const sourcesRead = new Set<string>()
  const sources = openSources(settings, clean)
  const fronted = (await openGateway?.({ secrets, clean, sourcesRead })) ?? { tools: [], servers: [], notices: [] }
  const tools = [...sources.tools, ...fronted.tools]
  const notices = sources.notices.then((own) => [...own, ...fronted.notices])
  const toolNames = tools.map(({ definition }) => definition.name)
  const recorder = new Recorder(logPath, { sources: sources.names, tools: toolNames, limits, servers: fronted.servers })
  const calls = new CallPath({ tools, limits, clean, recorder, sourcesRead })
  // Background work has no call to fail. It must neither take the other tools down nor print what it was reading.
  process.on('uncaughtException', () => {})
  return { calls, start: recorder.start, notices }
}
