import { ReadBuffer, serializeMessage } from '@modelcontextprotocol/sdk/shared/stdio.js'
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import type { JSONRPCMessage, RequestId } from '@modelcontextprotocol/sdk/types.js'
import { type Child, startChild } from '../children.js'
import { type GatewaySettings, MAX_REPLY_BYTES, type StdioEndpoint } from '../settings.js'
import { lostReply, ServerFault } from './fault.js'

const KEPT_STDERR_CHARACTERS = 64 * 1024

/** The SDK's own adds variables, leaves a server's children running, and ends the server over one long reply. */
export class StdioTransport implements Transport {
  onmessage?: Transport['onmessage']
  onclose?: () => void
  /** Set once the process has ended. Its detail is the start of stderr. */
  fault?: ServerFault

  private child?: Child
  private readonly buffer = new ReadBuffer({ maxBufferSize: MAX_REPLY_BYTES })
  private readonly unanswered = new Set<RequestId | undefined>()
  private skippingLine = false

  constructor(
    private readonly endpoint: StdioEndpoint,
    private readonly place: GatewaySettings['children'],
  ) {}

  start(): Promise<void> {
    const { command, args, env } = this.endpoint
    const { cwd, path } = this.place
    this.child = startChild(command, args, { cwd, env: { PATH: path, ...env }, stdio: 'pipe' })
    const { stdin, stdout, stderr } = this.child.process
    let said = ''
    stderr?.setEncoding('utf8').on('data', (text: string) => (said += said.length < KEPT_STDERR_CHARACTERS ? text : ''))
    stdout?.on('data', (chunk: Buffer) => this.receive(chunk))
    // A write fails only when the process has ended, which is reported below.
    stdin?.on('error', () => {})
    void this.child.ended.then((how) => {
      this.fault = new ServerFault(how, said)
      this.onclose?.()
    })
    return Promise.resolve()
  }

  send(message: JSONRPCMessage): Promise<void> {
    if ('method' in message && 'id' in message) this.unanswered.add(message.id)
    this.child?.process.stdin?.write(serializeMessage(message))
    return Promise.resolve()
  }

  close(): Promise<void> {
    this.child?.stop()
    return Promise.resolve()
  }

  private receive(chunk: Buffer): void {
    if (this.skippingLine && !chunk.includes('\n')) return
    try {
      this.buffer.append(this.skippingLine ? chunk.subarray(chunk.indexOf('\n') + 1) : chunk)
      this.skippingLine = false
    } catch {
      // The id is somewhere in the line that was dropped, so any open request may be the one.
      for (const id of this.unanswered) if (id !== undefined) this.deliver(lostReply(id, 'tooLarge'))
      this.skippingLine = true
      return this.receive(chunk)
    }
    for (;;) {
      try {
        const message = this.buffer.readMessage()
        if (!message) return
        this.deliver(message)
      } catch {
        // Many servers print a banner or a log line to stdout.
      }
    }
  }

  private deliver(message: JSONRPCMessage): void {
    if (!('method' in message)) this.unanswered.delete(message.id)
    this.onmessage?.(message)
  }
}
