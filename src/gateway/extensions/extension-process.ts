// The proxy's side of one extension. It keeps the time itself, and takes anything but a clear yes for a no.
import { isTooDeep } from '../../server/arguments.js'
import { type Arguments, ToolError } from '../../server/tool.js'
import { within } from '../../server/within.js'
import { type Child, startChild } from '../children.js'
import type { Caller } from '../extension-api.js'
import { isPlainObject } from '../json.js'
import type { ExtensionSettings, GatewaySettings } from '../settings.js'
import { type FromHost, type Question, type Reply, TIME_LIMIT_MS, type ToHost, TOO_SLOW } from './messages.js'

const LOAD_TIMEOUT_MS = 10_000

/** A ping may wait behind calls that still have their full time. */
const PING_TIMEOUT_MS = TIME_LIMIT_MS + 2000

/** What a check gave for a call that may go on. */
export interface Passage {
  outgoing(gated: Arguments): Promise<Arguments>
  release(): void
}

/** Throws to refuse. Gives nothing when the call may go on as it is. */
export type Check = (tool: string, args: Arguments) => Promise<Passage | undefined>

export function blocked(message: string): ToolError {
  return new ToolError(message, { outcome: 'refused', event: 'integration_outbound_blocked', field: 'server_check' })
}

export class ExtensionProcess {
  /** Its `GATEWAY_SERVERS`. Undefined when the module could not be imported. */
  declared?: string[]
  readonly registered: string[] = []

  private child?: Child
  private readonly waiting = new Map<number, (reply: Reply) => void>()
  private lastId = 0
  /** Why it answers no more. It is never started again: by then an agent may have rewritten its files. */
  private gone?: string

  constructor(readonly settings: ExtensionSettings) {}

  /** Gives the reason if it fails. */
  async load({ hostScript, children, extensionSecrets: secrets }: GatewaySettings): Promise<string | undefined> {
    if (this.settings.refused) return this.settings.refused
    // The proxy's own flags shut the inspector, and its environment holds only proxy and certificate settings.
    const child = (this.child = startChild(process.execPath, [...process.execArgv, hostScript], {
      cwd: children.cwd,
      env: process.env,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    }))
    const loaded = new Promise<{ failure?: string }>((resolve) => {
      child.process.on('message', (message: FromHost | null) => {
        if (message?.type === 'imported') this.declared = message.declared
        else if (message?.type === 'registered') this.registered.push(message.server)
        else if (message?.type === 'loaded') resolve(message)
        else if (message?.type === 'reply') this.waiting.get(message.id)?.(message)
      })
      void child.ended.then((how) => {
        this.stop(how)
        resolve({ failure: `its process ${how}.` })
      })
    })
    this.tell({ type: 'load', path: this.settings.path, secrets })
    return ((await within(LOAD_TIMEOUT_MS, loaded)) ?? { failure: 'it did not load within 10 s.' }).failure
  }

  stop(how = 'was stopped'): void {
    this.gone ??= `cannot run for the rest of this job: its extension's process ${how}`
    this.child?.stop()
    for (const settle of this.waiting.values()) settle({ fault: this.gone })
  }

  checkFor(server: string, caller: () => Caller): Check {
    const faulty = (part: string, fault: string): ToolError =>
      blocked(`the call was not sent, because the ${part} for ${server} ${fault}.`)
    return async (tool, args) => {
      const checkId = ++this.lastId
      const { fault, refusal, hasOutgoing } = await this.ask(checkId, {
        type: 'check',
        server,
        tool,
        args,
        caller: caller(),
      })
      if (fault) throw faulty('check', fault)
      if (refusal) throw blocked(refusal)
      if (!hasOutgoing) return undefined
      return {
        release: () => this.tell({ type: 'release', checkId }),
        outgoing: async (gated) => {
          const { fault, sent } = await this.ask(++this.lastId, { type: 'outgoing', checkId, gated })
          if (!fault && isPlainObject(sent) && !isTooDeep(sent)) return sent
          throw faulty('`outgoing`', fault ?? 'returned something other than an object of arguments')
        },
      }
    }
  }

  private tell(message: ToHost): void {
    // A send fails only when the process has ended, which `load` watches for.
    this.child?.process.send(message, () => {})
  }

  private async exchange(id: number, question: Question, timeoutMs: number): Promise<Reply | undefined> {
    if (this.gone) return { fault: this.gone }
    const reply = new Promise<Reply>((resolve) => this.waiting.set(id, resolve))
    this.tell({ ...question, id, deadline: Date.now() + timeoutMs })
    return within(timeoutMs, reply).finally(() => this.waiting.delete(id))
  }

  private async ask(id: number, question: Question): Promise<Reply> {
    const reply = await this.exchange(id, question, TIME_LIMIT_MS)
    if (reply) return reply
    void this.exchange(++this.lastId, { type: 'ping' }, PING_TIMEOUT_MS).then((pong) => {
      if (!pong) this.stop('was stuck, and has been ended')
    })
    return { fault: TOO_SLOW }
  }
}
