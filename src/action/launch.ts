import { type ChildProcess, spawn } from 'node:child_process'
import { rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { StartLine } from '../audit/log-format.js'
import type { Launch, Notice, StartReport } from '../proxy/settings.js'
import { PATHS } from '../server/access.js'
import { postToProxy } from '../server/loopback.js'
import { within } from '../server/within.js'

const START_TIMEOUT_MS = 60_000
const LIST_TIMEOUT_MS = 10_000

/** The proxy's whole environment. With `RUNNER_TRACKING_ID`, the runner ends it when the job ends. */
const PASSED_VARIABLES =
  /^(?:(?:https?|no)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(?:FILE|DIR)|RUNNER_TRACKING_ID|SystemRoot)$/i

/** V8 otherwise spends some 80 MB on a large young heap and on optimizing undici's HTTP parser, for no gain here. */
const MEMORY_FLAGS = ['--optimize-for-size', '--liftoff-only']

export interface Started {
  pid: number
  url: string
  start: StartLine
  notices: Notice[]
}

function spawnProxy(actionRoot: string, folder: string, tokenFile: string): ChildProcess {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name, value]) => value && PASSED_VARIABLES.test(name)),
  )
  // The proxy runs in another folder.
  env.NODE_EXTRA_CA_CERTS &&= resolve(env.NODE_EXTRA_CA_CERTS)
  // Node 20 lacks the flag. There the proxy's own handler for the signal keeps the inspector shut.
  const flags = ['--disable-sigusr1'].filter((flag) => process.allowedNodeEnvironmentFlags.has(flag))
  const args = [...flags, ...MEMORY_FLAGS, join(actionRoot, 'dist', 'proxy', 'index.js'), tokenFile]
  // It shares none of the step's pipes, which would keep the step from ending.
  return spawn(process.execPath, args, {
    cwd: folder,
    env,
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  })
}

function reportOf(child: ChildProcess): Promise<StartReport> {
  return new Promise((settle) => {
    child.once('message', (report) => settle(report as StartReport))
    child.once('error', ({ message }) => settle({ failure: `The proxy could not be started: ${message}` }))
    child.once('close', (code, signal) =>
      settle({ failure: `The proxy ended as it started (${signal ?? `exit code ${code}`}).` }),
    )
  })
}

/** Returns once the proxy has deleted the token file, checked the tokens and answered `tools/list`. */
export async function launchProxy(launch: Launch, actionRoot: string, folder: string): Promise<Started> {
  const tokenFile = join(folder, 'tokens.json')
  let child: ChildProcess | undefined
  const abandon = (): void => {
    rmSync(tokenFile, { force: true })
    child?.kill()
  }
  // A cancelled job must not leave the file behind either.
  process.once('exit', abandon)
  try {
    writeFileSync(tokenFile, JSON.stringify(launch), { mode: 0o600, flag: 'wx' })
    child = spawnProxy(actionRoot, folder, tokenFile)
    const slowestServerMs = Math.max(0, ...(launch.gateway?.servers ?? []).map((server) => server.startTimeoutMs))
    const timeoutMs = START_TIMEOUT_MS + slowestServerMs
    const report = (await within(timeoutMs, reportOf(child))) ?? {
      failure: `The proxy did not start within ${timeoutMs / 1000} s.`,
    }
    if ('failure' in report) throw new Error(report.failure)
    const fatal = report.notices.filter(({ level }) => level === 'fatal')
    if (fatal.length > 0) throw new Error(fatal.map(({ message }) => message).join('\n'))

    const list = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' })
    const { status } = await postToProxy(
      { url: report.url, bearer: launch.access.bearer },
      PATHS.mcp,
      list,
      LIST_TIMEOUT_MS,
    )
    if (status !== 200) throw new Error(`The proxy answered tools/list with HTTP ${status}.`)
    child.disconnect()
    child.unref()
    return { pid: child.pid ?? 0, ...report }
  } catch (error) {
    abandon()
    throw error
  } finally {
    process.off('exit', abandon)
  }
}
