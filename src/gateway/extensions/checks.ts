// Loads the extensions, and decides for each server whether it has a check, has none, or is held.
import type { Notice } from '../../proxy/settings.js'
import type { Clean } from '../../text/clean.js'
import { clip, oneLine } from '../../text/format.js'
import type { Caller } from '../extension-api.js'
import { normalize, serverNameFault } from '../names.js'
import type { GatewaySettings } from '../settings.js'
import { type Check, ExtensionProcess } from './extension-process.js'

export interface Checks {
  byServer: Map<string, Check>
  /** Why a server must not be called. It counts before `byServer`. */
  held: Map<string, string>
  notices: Notice[]
}

/** Text for one line of the step's log. */
export function printable(text: string, clean: Clean): string {
  return clip(oneLine(clean(text)), 600)
}

function namingFault({ declared = [], registered }: ExtensionProcess, taken: Map<string, Check>): string | undefined {
  for (const name of [...declared, ...registered]) {
    const fault = serverNameFault(name)
    if (fault) return `${JSON.stringify(name)} ${fault}.`
  }
  const repeated = registered.find((name, index) => taken.has(name) || registered.indexOf(name) < index)
  return repeated && `it registers a second check for ${repeated}. A server takes one.`
}

export async function loadChecks(settings: GatewaySettings, caller: () => Caller, clean: Clean): Promise<Checks> {
  const extensions = settings.extensions.map((each) => new ExtensionProcess(each))
  const loadFailures = await Promise.all(extensions.map((extension) => extension.load(settings)))
  const fronted = settings.servers.map(({ name }) => name)
  const checks: Checks = { byServer: new Map(), held: new Map(), notices: [] }
  const { byServer, held, notices } = checks

  const failures = extensions.map((extension, index) => {
    const failure = loadFailures[index] ?? namingFault(extension, byServer)
    if (failure !== undefined) extension.stop()
    else for (const server of extension.registered) byServer.set(server, extension.checkFor(server, caller))
    return failure
  })

  for (const [index, { settings: extension, declared = [], registered }] of extensions.entries()) {
    const failure = failures[index]
    const report = (level: Notice['level'], text: string): void =>
      void notices.push({ level, message: `\`extensions\`: ${extension.label} ${text}` })
    const named = [...declared, ...registered].map(normalize)
    const unchecked = fronted.filter((server) => !byServer.has(server))

    if (failure !== undefined) {
      // One that failed before it named a server may have been meant for any that has no check.
      const its = named.length > 0 ? fronted.filter((server) => named.includes(server)) : unchecked
      for (const server of its) held.set(server, `the extension ${extension.label} failed to load.`)
      const consequence = its.length > 0 ? ` Every call to ${its.join(', ')} is refused.` : ''
      report('error', `failed to load: ${printable(failure, clean)}${consequence}`)
      continue
    }
    for (const server of unchecked.filter((name) => declared.includes(name))) {
      held.set(server, `the extension ${extension.label} declares it, but registered no check for it.`)
      report(
        'error',
        `has ${server} in \`GATEWAY_SERVERS\`, but registered no check for it. Every call to it is refused.`,
      )
    }
    for (const server of new Set(named.filter((name) => !fronted.includes(name)))) {
      report('warning', `names the server ${server}, which is not in \`servers\`.`)
    }
    if (named.length === 0) report('warning', 'registered no check.')
  }
  return checks
}
