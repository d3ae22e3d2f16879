// Turns `servers`, `extensions` and `extension-secrets` into the gateway's settings.
import { existsSync, realpathSync } from 'node:fs'
import { delimiter, isAbsolute, join, resolve } from 'node:path'
import * as core from '@actions/core'
import { readExtensionSecrets } from '../gateway/config/read-secrets.js'
import { gatewaySecrets } from '../gateway/secrets.js'
import type { GatewaySettings, ServerSettings } from '../gateway/settings.js'
import { splitList } from '../text/format.js'
import type { Exposure } from './exposure.js'
import { isInside } from './runner-folders.js'
import type { UseRecord } from './use-record.js'

export type GatewayInputs = Pick<GatewaySettings, 'servers' | 'extensions' | 'extensionSecrets'>

const FORK_REFUSAL =
  "is inside the workspace, which this pull request's fork can write. Keep a trusted copy outside the workspace."

/** Masks the secrets in them, so it runs before anything else prints. */
export async function readGatewayInputs(workspace: string): Promise<GatewayInputs> {
  const warnings: string[] = []
  const extensionSecrets = readExtensionSecrets(core.getInput('extension-secrets'), {
    mask: core.setSecret,
    warn: (message) => warnings.push(message),
  })
  // Trimming would shift the first line of indented YAML. A job without servers never loads the parser.
  const yaml = core.getInput('servers', { trimWhitespace: false })
  const servers = yaml.trim() ? (await import('../gateway/config/read-servers.js')).readServers(yaml) : []
  for (const secret of gatewaySecrets({ servers, extensionSecrets: {} })) core.setSecret(secret)

  const labels = new Map(splitList(core.getInput('extensions')).map((label) => [resolve(workspace, label), label]))
  if (labels.size > 0 && servers.length === 0) warnings.push('`extensions` has nothing to check: `servers` is empty.')
  for (const message of warnings) core.warning(message)
  return { servers, extensions: [...labels].map(([path, label]) => ({ label, path })), extensionSecrets }
}

/** True for a path in the workspace, wherever it leads, and for a link that leads there. */
function touchesWorkspace(path: string, workspace: string): boolean {
  const paths = existsSync(path) ? [path, realpathSync(path)] : [path]
  return paths.some((each) => isInside(each, workspace) || isInside(each, realpathSync(workspace)))
}

function namesWorkspaceFile({ endpoint }: ServerSettings, workspace: string): boolean {
  if (!('command' in endpoint)) return false
  const { command, args, env } = endpoint
  const texts = [...(/[\\/]/.test(command) ? [command] : []), ...args, ...Object.values(env)]
  // A path may be one word of a script, a flag's value or an entry of a search path.
  const words = texts.flatMap((text) => [text, ...text.split(/[\s=:;,'"]+/)]).filter(Boolean)
  return words
    .map((word) => resolve(workspace, word))
    .some((path) => existsSync(path) && touchesWorkspace(path, workspace))
}

/** Nothing that a fork wrote may run beside the secrets, named or merely found, as `npx` and `python -m` find things. */
function keptFromFork(settings: GatewaySettings, workspace: string, safeFolder: string): GatewaySettings {
  const folders = settings.children.path.split(delimiter)
  const safePath = folders.filter((folder) => isAbsolute(folder) && !touchesWorkspace(folder, workspace))
  return {
    ...settings,
    servers: settings.servers.map((server) =>
      namesWorkspaceFile(server, workspace) ? { ...server, refused: `a file that it names ${FORK_REFUSAL}` } : server,
    ),
    extensions: settings.extensions.map((extension) =>
      touchesWorkspace(extension.path, workspace) ? { ...extension, refused: `it ${FORK_REFUSAL}` } : extension,
    ),
    children: { cwd: safeFolder, path: safePath.join(delimiter) },
  }
}

/** Undefined when there is nothing to front or load. */
export function gatewaySettings(
  inputs: GatewayInputs,
  exposure: Exposure,
  use: UseRecord,
): GatewaySettings | undefined {
  if (inputs.servers.length + inputs.extensions.length === 0) return undefined
  const github = (name: string): string => process.env[`GITHUB_${name}`] ?? ''
  const settings: GatewaySettings = {
    ...inputs,
    caller: {
      repository: github('REPOSITORY'),
      actor: github('ACTOR'),
      event: github('EVENT_NAME'),
      workflow: github('WORKFLOW'),
      ref: github('REF'),
      sha: github('SHA'),
      runId: github('RUN_ID'),
      pullRequest: exposure.pullRequest?.number,
    },
    hostScript: join(use.actionRoot, 'dist', 'extension-host', 'index.js'),
    children: { cwd: use.workspace, path: process.env.PATH ?? '' },
  }
  return exposure.isFork ? keptFromFork(settings, github('WORKSPACE') || use.workspace, use.folder) : settings
}
