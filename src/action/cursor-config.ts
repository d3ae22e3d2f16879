import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type Permission, type UseRecord, usePaths } from './use-record.js'

export const SERVER_NAME = 'context'

/** Files through which a checkout adds servers, permissions, hooks or plugins to cursor-agent, or hides files from it. */
export const AGENT_CONFIG_FILES = [
  '.cursor/mcp.json',
  '.cursor/cli.json',
  '.cursor/hooks.json',
  '.cursor/permissions.json',
  '.cursor/sandbox.json',
  '.cursor/settings.json',
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.cursorignore',
  '.cursorindexingignore',
]

const PERMISSION_RULES: Record<Permission, string> = { shell: 'Shell(*)', write: 'Write(**)', web: 'WebFetch(*)' }

/** The folders where Cursor may look for config: from the git top level, if any, down to the working directory. */
export function configFolders(workingDirectory: string): string[] {
  const folders: string[] = []
  for (let folder = workingDirectory; ; folder = dirname(folder)) {
    folders.unshift(folder)
    if (existsSync(join(folder, '.git'))) return folders
    if (dirname(folder) === folder) return [workingDirectory]
  }
}

/** The relay reads the bearer from a file, so this holds no secret. */
export function mcpConfig(use: UseRecord): object {
  const args = [join(use.actionRoot, 'dist', 'relay', 'index.js'), usePaths(use.folder).connection]
  const servers = use.tools.length > 0 ? { [SERVER_NAME]: { type: 'stdio', command: process.execPath, args } } : {}
  return { mcpServers: servers }
}

/** The files to write, by their path in a config folder. `unreadable` are folders, or globs, that the agent may not read. */
export function cursorFiles(use: UseRecord, granted: Permission[], unreadable: string[]): Record<string, string> {
  const grantedRules = granted.map((permission) => PERMISSION_RULES[permission])
  const permissions = {
    allow: [...use.tools.map((tool) => `Mcp(${SERVER_NAME}:${tool})`), ...grantedRules],
    deny: [
      ...Object.values(PERMISSION_RULES).filter((rule) => !grantedRules.includes(rule)),
      ...['/proc', ...unreadable].map(
        (path) => `Read(${path.replaceAll('\\', '/')}${path.endsWith('*') ? '' : '/**'})`,
      ),
    ],
  }
  return {
    '.cursor/mcp.json': `${JSON.stringify(mcpConfig(use), null, 2)}\n`,
    '.cursor/cli.json': `${JSON.stringify({ permissions }, null, 2)}\n`,
  }
}
