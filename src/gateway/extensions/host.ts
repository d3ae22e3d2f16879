// The process in which one extension runs. It gets the extension secrets and the calls to check, and no other secret.
import { syncBuiltinESMExports } from 'node:module'
import { pathToFileURL } from 'node:url'
import { createContext, Script } from 'node:vm'
import type { Extension, ExtensionContext, GatewayCheck, Outgoing } from '../extension-api.js'
import { isPlainObject } from '../json.js'
import { type FromHost, type Question, type Reply, type ToHost, TOO_SLOW } from './messages.js'
import { sealModules } from './seal.js'

const NOT_A_VERDICT = { fault: 'returned something other than `{}`, `{ refusal }` or `{ outgoing }`' }

const checks = new Map<string, GatewayCheck>()
const outgoings = new Map<number, Outgoing>()
const timed = { script: new Script('work()'), context: createContext() }
let exitAttempts = 0

function tell(message: FromHost): void {
  process.send?.(message)
}

/** V8 interrupts a busy loop here, and the extension keeps its state. One that starts after an `await` is out of reach. */
function runUntil(deadline: number, work: () => unknown): unknown {
  timed.context.work = work
  return timed.script.runInContext(timed.context, { timeout: Math.max(1, deadline - Date.now()) })
}

function declaredBy({ GATEWAY_SERVERS: declared = [] }: Partial<Extension>): string[] {
  if (Array.isArray(declared) && declared.every((name) => typeof name === 'string')) return declared
  throw new Error('`GATEWAY_SERVERS` must be an array of server names.')
}

async function load(path: string, secrets: ExtensionContext['secrets']): Promise<void> {
  const module = (await import(/* webpackIgnore: true */ pathToFileURL(path).href)) as Partial<Extension> & {
    default?: Partial<Extension>
  }
  // Node finds only some of the names that a CommonJS module exports.
  const extension = { ...module.default, ...module }
  tell({ type: 'imported', declared: declaredBy(extension) })
  if (typeof extension.register !== 'function') throw new Error('It exports no `register` function.')

  let isOpen = true
  let malformed: Error | undefined
  const registerGatewayCheck = (given: Partial<GatewayCheck> | undefined): void => {
    if (!isOpen) throw new Error('`registerGatewayCheck` works only until `register` has settled.')
    const { server, check } = given ?? {}
    if (typeof server === 'string') tell({ type: 'registered', server })
    if (typeof server === 'string' && typeof check === 'function') checks.set(server, given as GatewayCheck)
    else malformed = new Error('`registerGatewayCheck` takes `{ server, check }`: a name and a function.')
  }
  await extension.register({ registerGatewayCheck, secrets: Object.freeze(secrets) })
  isOpen = false
  if (malformed) throw malformed
  if (exitAttempts > 0) throw new Error('It called process.exit().')
  sealModules()
}

/** An unknown key refuses, since it may be a misspelt `refusal`. */
function readVerdict(id: number, verdict: unknown): Reply {
  if (!isPlainObject(verdict)) return NOT_A_VERDICT
  const { refusal, outgoing, ...unknown } = verdict
  if (refusal !== undefined) return typeof refusal === 'string' && refusal.trim() ? { refusal } : NOT_A_VERDICT
  if (Object.keys(unknown).length > 0) return NOT_A_VERDICT
  if (outgoing === undefined) return {}
  if (typeof outgoing !== 'function') return NOT_A_VERDICT
  outgoings.set(id, outgoing as Outgoing)
  return { hasOutgoing: true }
}

async function answer(question: Question, id: number, deadline: number): Promise<Reply> {
  if (question.type === 'ping') return {}
  if (Date.now() >= deadline) return { fault: TOO_SLOW }
  if (question.type === 'check') {
    const { server, tool, args, caller } = question
    return readVerdict(id, await runUntil(deadline, () => checks.get(server)?.check(tool, args, caller)))
  }
  const sent = await runUntil(deadline, () => outgoings.get(question.checkId)?.(question.gated))
  return { sent: isPlainObject(sent) ? JSON.parse(JSON.stringify(sent)) : undefined }
}

/** Only the type of an exception is told: its message may quote a secret, or a token that was just made. */
function faultOf(error: unknown): Reply {
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return { fault: TOO_SLOW }
  return { fault: `threw ${error instanceof Error ? error.constructor.name : typeof error}` }
}

async function handle(message: ToHost): Promise<void> {
  if (message.type === 'release') return void outgoings.delete(message.checkId)
  if (message.type === 'load') {
    return load(message.path, message.secrets).then(
      () => tell({ type: 'loaded' }),
      (error: unknown) => tell({ type: 'loaded', failure: String(error) }),
    )
  }
  const attemptsBefore = exitAttempts
  const reply = await answer(message, message.id, message.deadline).catch(faultOf)
  const exited = exitAttempts > attemptsBefore
  tell({ type: 'reply', id: message.id, ...(exited ? { fault: 'called process.exit()' } : reply) })
}

export function runHost(): void {
  // The default action of this signal opens Node's inspector, and with it the secrets.
  process.on('SIGUSR1', () => {})
  // This process is never started again, so one call's fault must not end it. That call is refused.
  process.on('uncaughtException', () => {})
  process.exit = () => {
    exitAttempts += 1
    throw new Error('It called process.exit().')
  }
  syncBuiltinESMExports()
  process.on('message', (message: ToHost) => void handle(message))
}
