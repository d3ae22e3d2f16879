// The detached process that main starts.
import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { gatewaySecrets } from '../gateway/secrets.js'
import { serveHttp } from '../server/http.js'
import { assembleProxy } from './assemble.js'
import type { Launch, StartReport } from './settings.js'
import { takeTokenFile } from './token-file.js'

const MAX_LIFETIME_MS = 24 * 3600_000
const ABANDONMENT_CHECK_MS = 30_000

/** The runner empties its temp folder when a job ends, so a missing folder means that post will never come. */
function endWhenAbandoned(folder: string): void {
  setTimeout(() => process.exit(0), MAX_LIFETIME_MS)
  setInterval(() => existsSync(folder) || process.exit(0), ABANDONMENT_CHECK_MS)
}

async function start(tokenFile: string): Promise<StartReport> {
  const { settings, access, gateway } = takeTokenFile(tokenFile) as Launch
  endWhenAbandoned(dirname(settings.logPath))
  const secrets = [access.bearer, access.adminSecret, ...(gateway ? gatewaySecrets(gateway) : [])]
  // Only a job with servers pays for the MCP client. This is the proxy's last import, and main is still waiting.
  const proxy = await assembleProxy(
    settings,
    secrets,
    gateway && (async (context) => (await import('../gateway/open.js')).openGateway(gateway, context)),
  )
  for (const signal of ['SIGTERM', 'SIGINT']) {
    process.on(signal, () => void proxy.calls.end().then(() => process.exit(0)))
  }
  const url = await serveHttp(proxy.calls, access, () => process.exit(0))
  return { url, start: proxy.start, notices: await proxy.notices }
}

export async function runDaemon(tokenFile: string): Promise<void> {
  const report = await start(tokenFile).catch((error: Error): StartReport => ({ failure: error.message }))
  process.send?.(report, undefined, undefined, (unheard) => {
    if (unheard || 'failure' in report) process.exit(1)
  })
}
