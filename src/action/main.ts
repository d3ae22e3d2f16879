import { randomBytes } from 'node:crypto'
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as core from '@actions/core'
import type { StartLine } from '../audit/log-format.js'
import type { Connection, KeyedConnection } from '../server/access.js'
import { newKeyPair } from '../server/signature.js'
import { cursorFiles, mcpConfig } from './cursor-config.js'
import { checkExposure, type Exposure } from './exposure.js'
import { gatewaySettings, readGatewayInputs } from './gateway-inputs.js'
import { type Inputs, maskSecrets, readInputs } from './inputs.js'
import { launchProxy } from './launch.js'
import { agentPrompt } from './prompt.js'
import { runnerFolders } from './runner-folders.js'
import { applySetAside, planSetAside } from './set-aside.js'
import { writeShim } from './shim.js'
import { type ProxyState, saveState } from './state.js'
import { USE_FOLDER_PREFIX, usePaths, type UseRecord } from './use-record.js'

function newUse(inputs: Inputs, workspace: string, actionRoot: string): UseRecord {
  const runnerTemp = realpathSync(process.env.RUNNER_TEMP ?? tmpdir())
  const { workingDirectory, agent, permissions, failOnBudget } = inputs
  // The time in its name lets `finish` undo several uses, the last one first.
  const folder = mkdtempSync(join(runnerTemp, `${USE_FOLDER_PREFIX}${Date.now()}-`))
  return {
    folder,
    workspace: realpathSync(workspace),
    workingDirectory,
    runnerTemp,
    actionRoot,
    agent,
    permissions,
    failOnBudget,
    tools: [],
  }
}

function maskedRandom(): string {
  const secret = randomBytes(32).toString('hex')
  core.setSecret(secret)
  return secret
}

async function startProxy(inputs: Inputs, exposure: Exposure, use: UseRecord): Promise<[ProxyState, KeyedConnection]> {
  const { signingKey, publicKey } = newKeyPair()
  const access = { bearer: maskedRandom(), adminSecret: maskedRandom(), signingKey }
  const settings = { ...inputs.proxy, logPath: usePaths(use.folder).log, pullRequest: exposure.pullRequest }
  const gateway = gatewaySettings(inputs.gateway, exposure, use)
  const { notices, url, pid, start } = await launchProxy({ settings, access, gateway }, use.actionRoot, use.folder)
  for (const { level, message } of notices) core[level === 'warning' ? 'warning' : 'error'](message)
  const admin = { url, bearer: access.adminSecret, publicKey }
  return [
    { pid, admin, start, isPublic: exposure.isPublic, artifact: inputs.artifact },
    { ...admin, bearer: access.bearer },
  ]
}

function provideCommands(use: UseRecord): void {
  const { bin, record, results } = usePaths(use.folder)
  const entry = (name: string): string => join(use.actionRoot, 'dist', name, 'index.js')
  writeFileSync(record, JSON.stringify(use))
  writeShim(bin, 'context-proxy', [entry('cli'), `--use=${use.folder}`])
  writeShim(bin, 'context-sandbox', [entry('sandbox'), use.folder])
  core.addPath(bin)
  mkdirSync(results)
  core.exportVariable('CONTEXT_RESULTS', results)
}

function setOutputs(use: UseRecord, start?: StartLine, connection?: Connection): void {
  const outputs = {
    sources: start?.sources.join(','),
    tools: use.tools.join(','),
    'mcp-config': JSON.stringify(mcpConfig(use)),
    url: connection?.url,
    bearer: connection?.bearer,
    prompt: agentPrompt(start),
    log: start && usePaths(use.folder).log,
  }
  for (const [name, value] of Object.entries(outputs)) core.setOutput(name, value ?? '')
}

export async function main(actionRoot: string): Promise<void> {
  maskSecrets()
  saveState({})
  const workspace = process.env.GITHUB_WORKSPACE ?? process.cwd()
  const inputs = readInputs(workspace, await readGatewayInputs(workspace))
  const hasWork = inputs.proxy.sources.length + inputs.gateway.servers.length > 0
  const exposure = hasWork ? await checkExposure(inputs) : undefined

  const use = newUse(inputs, workspace, actionRoot)
  const paths = usePaths(use.folder)
  const [proxy, connection] = exposure ? await startProxy(inputs, exposure, use) : []
  try {
    saveState({ use, proxy })
  } catch (error) {
    // Post will not learn of the proxy, as when the disk is full.
    if (proxy) process.kill(proxy.pid)
    throw error
  }
  if (connection) writeFileSync(paths.connection, JSON.stringify(connection), { mode: 0o600 })
  use.tools = proxy?.start.tools ?? []

  if (use.agent === 'cursor') {
    use.setAside = await planSetAside(use.workingDirectory, cursorFiles(use, [], runnerFolders(use)))
    saveState({ use, proxy })
    await applySetAside(use.setAside, paths.aside)
  }
  provideCommands(use)
  setOutputs(use, proxy?.start, connection)

  if (use.tools.length > 0) core.info(`The agent has these tools: ${use.tools.join(', ')}`)
  else if (proxy)
    core.warning('The agent has no tools: `tools` names none whose source is on, and no server offers one.')
  else
    core.notice(
      "No source is on and there is no server, so the agent has no tools. A fork's or Dependabot's run gets no secrets.",
    )
}
