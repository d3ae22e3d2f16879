import type { StartLine } from '../audit/log-format.js'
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

/** Puts the sources behind the call path. `otherSecrets` are redacted like the tokens. */
export function assembleProxy(settings: ProxySettings, otherSecrets: string[] = []): Proxy {
  // The default action of this signal opens Node's inspector, and with it the tokens.
  process.on('SIGUSR1', () => {})

  const { limits, logPath } = settings
  const clean = createCleaner([...Object.values(settings.tokens), ...otherSecrets])
  const { names, tools, notices } = openSources(settings, clean)
  const toolNames = tools.map(({ definition }) => definition.name)
  const recorder = new Recorder(logPath, { sources: names, tools: toolNames, limits, servers: [] })
  const calls = new CallPath({ tools, limits, clean, recorder, sourcesRead: new Set() })
  // Background work has no call to fail. It must neither take the other tools down nor print what it was reading.
  process.on('uncaughtException', () => {})
  return { calls, start: recorder.start, notices }
}
