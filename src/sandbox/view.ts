import { readFileSync } from 'node:fs'
import { basename, dirname, isAbsolute, join } from 'node:path'
import { type UseRecord, usePaths } from '../action/use-record.js'
import { hiddenFolder, type Layer, link, readOnly, scratchFolder } from './layer.js'
import { ancestors, inspect, trace } from './paths.js'
import { programLayers } from './programs.js'
import { workFolders } from './work-folders.js'

const TEMP_FOLDERS = ['/tmp', '/var/tmp', '/dev/shm']
/** Where hosted images keep the programs that provision the runner. */
const PROVISIONER_FOLDERS = ['/opt/hca', '/opt/runner']
/** Parts of /proc that uid 0 can write to without any capability. */
const KERNEL_SETTINGS = ['/proc/sys', '/proc/sysrq-trigger', '/proc/irq', '/proc/bus', '/proc/fs', '/proc/acpi']

const KERNEL_LAYERS: Layer[] = [
  { kind: 'kernel', path: '/proc', type: 'proc', options: 'nosuid,nodev,noexec' },
  { kind: 'kernel', path: '/dev/pts', type: 'devpts', options: 'nosuid,noexec,newinstance,ptmxmode=0666' },
  ...['null', 'zero', 'full', 'random', 'urandom', 'tty'].map((name): Layer => ({
    kind: 'device',
    path: `/dev/${name}`,
  })),
  ...['stdin', 'stdout', 'stderr'].map((name, descriptor) => link(`/dev/${name}`, `/proc/self/fd/${descriptor}`)),
  link('/dev/fd', '/proc/self/fd'),
  link('/dev/ptmx', 'pts/ptmx'),
]

/** The runner's installation, which holds its registration key, and the folder of its jobs. */
function runnerFolders(runnerTemp: string): string[] {
  const above = [...ancestors(process.execPath), ...ancestors(runnerTemp)]
  const installed = above.filter((folder) => ['.runner', '.credentials'].some((name) => inspect(join(folder, name))))
  const jobs = basename(runnerTemp) === '_temp' ? [dirname(runnerTemp)] : []
  return [...installed, ...jobs, ...PROVISIONER_FOLDERS.filter(inspect)].filter((folder) => folder !== '/')
}

/** The socket files that processes have bound. A read-only mount does not stop a connection to one. */
export function boundSockets(): string[] {
  const paths = readFileSync('/proc/net/unix', 'utf8').match(/(?<=\d )\/.*/g) ?? []
  return [...new Set(paths)].flatMap((path) => trace(path)?.real ?? []).filter((path) => inspect(path)?.isSocket())
}

/** The machine as the command sees it, apart from the workspace. What is not listed here does not exist for it. */
export function machineLayers(use: UseRecord, results: string, command: string, realHomes: string[]): Layer[] {
  const { env } = process
  const named = (paths: (string | undefined)[]): { real: string; links: Layer[] }[] =>
    paths.flatMap((path) => (path && isAbsolute(path) ? (trace(path) ?? []) : [])).filter(({ real }) => real !== '/')
  const homes = named(realHomes).map(({ real }) => real)
  const runner = runnerFolders(use.runnerTemp)
  const scratch = [...TEMP_FOLDERS, ...homes, use.runnerTemp]
  const untrusted = [...workFolders(use), results]
  const concealed = [...runner, ...scratch, use.folder, use.workspace, '/run', '/var/lib']

  return [
    hiddenFolder('/'),
    ...KERNEL_LAYERS,
    ...(process.getuid?.() === 0 ? KERNEL_SETTINGS.filter(inspect).map(readOnly) : []),
    ...programLayers({ command, env, homes, concealed, untrusted }),
    ...named([...realHomes, env.GITHUB_WORKSPACE, env.RUNNER_TEMP]).flatMap(({ links }) => links),
    ...runner.map(hiddenFolder),
    ...scratch.map(scratchFolder),
    ...[usePaths(use.folder).connection].filter(inspect).map(readOnly),
    { kind: 'host', path: results, writable: true },
  ]
}
