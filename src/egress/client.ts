// Retries, rate limits, shape checks and caching, for one service.
import { setTimeout as sleep } from 'node:timers/promises'
import { LRUCache } from 'lru-cache'
import type { ZodType } from 'zod'
import type { Send } from './guard.js'
import { isFault, type Reply, type Request, type Service, ServiceError } from './service.js'

const ATTEMPT_TIMEOUT_MS = 18_000
const READ_DEADLINE_MS = 40_000
const DEFAULT_PATIENCE_MS = 30_000
const RETRY_DELAYS_MS = [150, 600, 1500]
const MIN_LIMIT_WAIT_MS = 250
/** How long what a service said is used without asking again. */
export const FRESH_FOR_MS = 20 * 60_000
const CACHE = { max: 2000, maxSize: 12 * 1024 * 1024, ttl: FRESH_FOR_MS }

export interface ReadOptions {
  /** Requests that share a rate limit share a bucket. */
  bucket?: string
  /** How long this read may wait out a rate limit. A longer wait fails at once. */
  patienceMs?: number
  /** Called before each such wait. */
  onWait?: (waitMs: number) => void
  onReply?: (reply: Reply) => void
}

type Settled = { data: unknown } | { error: ServiceError }

export class ServiceClient {
  private readonly cache = new LRUCache<string, Settled>(CACHE)
  private readonly inFlight = new Map<string, Promise<Settled>>()
  private readonly limitedUntil = new Map<string, number>()

  constructor(
    private readonly service: Service,
    private readonly send: Send,
  ) {}

  /** Reads at most once: equal reads share a request, and its answer is kept. A failure is not kept. */
  async read<T>(request: Request, shape: ZodType<T>, options?: ReadOptions): Promise<T> {
    const key = JSON.stringify(request)
    const settled = this.cache.get(key) ?? (await (this.inFlight.get(key) ?? this.settle(key, request, shape, options)))
    if ('error' in settled) throw settled.error
    return settled.data as T
  }

  /** Reads without the cache, for a caller that keeps the data itself. */
  async readUncached<T>(request: Request, shape: ZodType<T>, options: ReadOptions = {}): Promise<T> {
    const { bucket = '', patienceMs = DEFAULT_PATIENCE_MS } = options
    const began = Date.now()
    const deadline = began + Math.max(READ_DEADLINE_MS, patienceMs)
    let faults = 0
    let limits = 0
    for (;;) {
      await this.waitOutLimit(bucket, began + patienceMs, options)
      try {
        const reply = await this.send(this.service.name, request, Math.min(ATTEMPT_TIMEOUT_MS, deadline - Date.now()))
        options.onReply?.(reply)
        return this.checked(this.service.interpret(reply), shape)
      } catch (error) {
        const delay = RETRY_DELAYS_MS[faults]
        if (isFault(error, 'limited')) {
          // The floor doubles, so that a service that always says "now" is not hammered.
          const waitMs = Math.max(error.detail.waitMs ?? 1000, MIN_LIMIT_WAIT_MS * 2 ** Math.min(limits++, 5))
          this.limitedUntil.set(bucket, Math.max(this.limitedUntil.get(bucket) ?? 0, Date.now() + waitMs))
        } else if (isFault(error, 'passing') && delay !== undefined && Date.now() + delay + 1000 < deadline) {
          faults++
          await sleep(delay)
        } else throw error
      }
    }
  }

  private settle(key: string, request: Request, shape: ZodType, options?: ReadOptions): Promise<Settled> {
    const settling = this.readUncached(request, shape, options)
      .then(
        (data): Settled => ({ data }),
        (error: unknown): Settled => {
          if (isFault(error, 'missing', 'denied')) return { error }
          throw error
        },
      )
      .then((settled) => {
        this.cache.set(key, settled, { size: key.length + JSON.stringify(settled).length })
        return settled
      })
      .finally(() => this.inFlight.delete(key))
    this.inFlight.set(key, settling)
    return settling
  }

  private async waitOutLimit(bucket: string, giveUpAt: number, options: ReadOptions): Promise<void> {
    const until = this.limitedUntil.get(bucket) ?? 0
    const waitMs = until - Date.now()
    if (waitMs <= 0) return
    if (until > giveUpAt) {
      const seconds = Math.ceil(waitMs / 1000)
      const message = `${this.service.label}'s rate limit was reached, and it asks for a wait of ${seconds} s.`
      throw new ServiceError('limited', message, { waitMs })
    }
    options.onWait?.(waitMs)
    await sleep(waitMs)
  }

  private checked<T>(data: unknown, shape: ZodType<T>): T {
    const parsed = shape.safeParse(data)
    if (parsed.success) return parsed.data
    throw new ServiceError('broken', `${this.service.label} sent a malformed reply (wrong shape).`)
  }
}
