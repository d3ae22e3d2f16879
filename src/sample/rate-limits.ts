/** Requests allowed in a minute, but for `linear`, which is an hour's. */
export interface RateLimits {
  linear: number
  linearSearch: number
  notion: number
  /** By method. */
  slack: Record<string, number>
}

const REAL_LIMITS: RateLimits = {
  linear: 2500,
  linearSearch: 30,
  notion: 180,
  slack: {
    'conversations.list': 20,
    'users.list': 20,
    'users.conversations': 50,
    'conversations.info': 50,
    'conversations.history': 50,
    'conversations.replies': 50,
    'users.info': 100,
  },
}

export function rateLimits(changes: Partial<RateLimits> | false = {}): RateLimits {
  if (changes === false) return { linear: Infinity, linearSearch: Infinity, notion: Infinity, slack: {} }
  return { ...REAL_LIMITS, ...changes, slack: { ...REAL_LIMITS.slack, ...changes.slack } }
}

/** Spends one request and gives 0, or gives the milliseconds until one can be spent. */
export type Limiter = () => number

export const MINUTE = 60_000

/** Starts full, and refills evenly over the period. */
export function bucket(allowance: number, period = MINUTE): Limiter {
  if (allowance === Infinity) return () => 0
  let left = allowance
  let filledAt = Date.now()
  return () => {
    const now = Date.now()
    left = Math.min(allowance, left + ((now - filledAt) * allowance) / period)
    filledAt = now
    if (left < 1) return Math.min(period, Math.ceil(((1 - left) * period) / allowance))
    left -= 1
    return 0
  }
}

/** Refills all at once, a minute after its first request. */
export function minuteWindow(allowance: number): Limiter {
  let spent = 0
  let endsAt = 0
  return () => {
    const now = Date.now()
    if (now >= endsAt) [spent, endsAt] = [0, now + MINUTE]
    return ++spent > allowance ? endsAt - now : 0
  }
}

export function retryAfter(milliseconds: number): Record<string, string> {
  return { 'retry-after': String(Math.ceil(milliseconds / 1000)) }
}
