import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isInside } from '../action/runner-folders.js'
import { readUseRecord, type UseRecord, usePaths } from '../action/use-record.js'
import { agentConfigLayers } from './agent-config.js'
import { type Ending, launch } from './launch.js'
import { scratchFolder } from './layer.js'
import { MountPoints } from './mount-points.js'
import { View, writeMounts } from './mounts.js'
import { inspect, trace } from './paths.js'
import { startScript } from './scripts.js'
import { defuse } from './step-log.js'
import { survey } from './survey.js'
import { removeLinks, removeNewRepositories } from './tidy.js'
import { boundSockets, machineLayers } from './view.js'
import { workFolders, workLayers } from './work-folders.js'

const USAGE = 'Usage: context-sandbox COMMAND [ARGUMENT...]'
/** The status with which `env` and `timeout` report a failure of their own. */
const OWN_FAILURE = 125

function say(message: string): void {
  process.stderr.write(defuse(`context-sandbox: ${message}\n`))
}

/** Of the uses on PATH, the one whose working directory is nearest above `cwd`. The command's own use wins a tie. */
function chooseUse(own: UseRecord, cwd: string): UseRecord {
  const folders = (process.env.PATH ?? '').split(':').map(dirname)
  const others = folders.filter((folder) => dirname(folder) === own.runnerTemp && inspect(usePaths(folder).record))
  const uses = [own, ...others.map(readUseRecord)].filter((use) => isInside(cwd, use.workingDirectory))
  return uses.sort((a, b) => b.workingDirectory.length - a.workingDirectory.length)[0] ?? own
}

/** `$HOME`, and the account's home when a step has pointed `$HOME` elsewhere. */
function realHomes(): string[] {
  const accounts = readFileSync('/etc/passwd', 'utf8').split('\n')
  const account = accounts.map((line) => line.split(':')).find((fields) => fields[2] === String(process.getuid?.()))
  return [process.env.HOME, account?.[5]].flatMap((home) => home ?? [])
}

async function confine(own: UseRecord, command: string[]): Promise<Ending> {
  const cwd = process.cwd()
  const use = chooseUse(own, cwd)
  const { results } = usePaths(own.folder)
  const { HOME = '' } = process.env
  const hasHome = HOME.startsWith('/') && (trace(HOME)?.real ?? '/') !== '/'
  const home = hasHome ? HOME : '/home/sandbox'

  const mountPoints = new MountPoints(use.runnerTemp)
  const folder = mkdtempSync(join(use.folder, 'sandbox-'))
  let surveyed: Buffer[] | undefined
  try {
    const agentConfig = agentConfigLayers(use, cwd, mountPoints)
    // The search runs in other processes, while this one looks over the machine.
    const searching = survey(workFolders(use))
    const [machine, sockets] = [machineLayers(use, results, command[0] ?? '', realHomes()), boundSockets()]
    surveyed = await searching
    const view = new View([
      ...(hasHome ? [] : [scratchFolder(home)]),
      ...agentConfig,
      ...workLayers(use, surveyed),
      ...machine,
    ])
    if (!view.showing(cwd)) throw new Error(`the sandbox does not show ${cwd}. Run it in the workspace.`)
    for (const socket of sockets) view.coverIfShown(socket)
    writeMounts(view, folder)
    const env = { ...process.env, HOME: home, TMPDIR: '/tmp', CONTEXT_RESULTS: results }
    return await launch(folder, startScript(command, env, cwd), own.folder)
  } finally {
    const tidying = [removeLinks(results)]
    if (surveyed && use.permissions.includes('write')) tidying.push(removeNewRepositories(use, surveyed, say))
    // The command can make one of these fail, which must not cut the other short.
    await Promise.allSettled(tidying)
    mountPoints.release()
    rmSync(folder, { recursive: true, force: true })
    await Promise.all(tidying)
  }
}

/** `context-sandbox COMMAND…`. It ends this process as the command ended. */
export async function runSandbox(useFolder: string, args: string[]): Promise<never> {
  const command = args[0] === '--' ? args.slice(1) : args
  if (args[0] === '--help' || args[0] === '-h') {
    console.log(USAGE)
    process.exit(0)
  }
  try {
    if (!command[0] || command[0].startsWith('-')) throw new Error(`name a command. It takes no options.\n${USAGE}`)
    if (process.platform !== 'linux') {
      throw new Error(`cannot confine a command on ${process.platform}, so it was not run. Use a Linux runner.`)
    }
    const { status, signal } = await confine(readUseRecord(useFolder), command)
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal)
    process.exit(status)
  } catch (error) {
    say(error instanceof Error ? error.message : String(error))
    process.exit(OWN_FAILURE)
  }
}
