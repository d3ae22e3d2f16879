import { readdirSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path'
import { isInside } from '../action/runner-folders.js'
import { usePaths } from '../action/use-record.js'
import { type Layer, readOnly } from './layer.js'
import { inspect, isInsideAny, trace } from './paths.js'

const SYSTEM_FOLDERS = ['/usr', '/etc', '/opt', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store']
const SYSTEM_FILES = ['/etc/resolv.conf', '/sys/devices/system/cpu']
const PATH_VARIABLES = ['RUNNER_TOOL_CACHE', 'NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'SSL_CERT_DIR', 'CURL_CA_BUNDLE']

/** What programs need from beside their folder. Never the whole parent: `~/.cargo` also holds a login. */
const COMPANIONS = new Map([
  ['bin', ['lib', 'lib64', 'libexec', 'include', 'share', 'pyvenv.cfg']],
  ['shims', ['libexec', 'plugins', 'installs', 'versions', 'version']],
])

/** Folders of a home, by their path from it, where programs keep their logins. */
const LOGIN_FOLDER = /^(\.[^./][^/]*|\.config\/[^/]+|\.local\/(share|state))$/

export interface ProgramSearch {
  command: string
  env: NodeJS.ProcessEnv
  homes: string[]
  /** Folders that are never shown whole. */
  concealed: string[]
  /** Folders whose content a pull request or an agent chose. */
  untrusted: string[]
}

/** The machine's system folders and every program on PATH, read-only. */
export function programLayers({ command, env, homes, concealed, untrusted }: ProgramSearch): Layer[] {
  const layers: Layer[] = []
  const shown = new Set<string>()

  const isSystem = (path: string): boolean =>
    SYSTEM_FOLDERS.some(
      (folder) => isInside(path, folder) && !concealed.some((part) => isInside(part, folder) && isInside(path, part)),
    )
  const holdsSecrets = (folder: string): boolean =>
    concealed.some((path) => isInside(path, folder)) || homes.some((home) => LOGIN_FOLDER.test(relative(home, folder)))

  /** Gives the real path, when this call is the first to show it. */
  function show(path: string, refused: (real: string) => boolean = holdsSecrets): string | undefined {
    const traced = isAbsolute(path) ? trace(path, untrusted) : undefined
    if (!traced || isInsideAny(traced.real, untrusted) || (traced.isFolder && refused(traced.real))) return undefined
    layers.push(...traced.links)
    if (shown.has(traced.real)) return undefined
    shown.add(traced.real)
    layers.push(readOnly(traced.real))
    return traced.real
  }

  function showProgramFolder(path: string): void {
    const folder = show(path)
    if (!folder || isSystem(folder) || !inspect(folder)?.isDirectory()) return
    const packages = /^.*?\/node_modules(?=\/|$)/.exec(folder)
    if (packages) show(packages[0])
    for (const name of COMPANIONS.get(basename(folder)) ?? []) show(join(dirname(folder), name))
    if (!/^(\.?bin|shims)$/.test(basename(folder)) && !searchPath.includes(path)) return
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.isSymbolicLink()) showProgram(join(folder, entry.name))
    }
  }

  function showProgram(path: string): void {
    const file = show(path, () => true)
    if (file) showProgramFolder(dirname(file))
  }

  const searchPath = (env.PATH ?? '').split(':').filter((folder) => !inspect(usePaths(dirname(folder)).record))
  const variables = PATH_VARIABLES.flatMap((name) => env[name] ?? [])
  for (const path of [...SYSTEM_FOLDERS, ...SYSTEM_FILES]) show(path, () => false)
  for (const path of [...variables, ...homes.map((home) => join(home, '.rustup/toolchains'))]) show(path)
  for (const home of homes) show(join(home, '.rustup/settings.toml'))
  searchPath.forEach(showProgramFolder)
  showProgram(process.execPath)
  const candidates = command.includes('/') ? [resolve(command)] : searchPath.map((folder) => join(folder, command))
  candidates.forEach(showProgram)
  return layers
}
