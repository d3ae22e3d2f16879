// A token for one request: who calls, which tool, with which arguments, until when.
import { createHash, createHmac, randomUUID, timingSafeEqual } from 'node:crypto'

const LIFETIME_MS = 60_000

/**
 * @typedef {{ tool: string, args: Record<string, unknown> }} Call
 * @typedef {{ repository: string, actor: string, runId: string }} Subject
 * @typedef {Subject & { call: string, nonce: string, expires: number }} Claims
 */

/** @param {Call} call */
function digest({ tool, args }) {
  const entries = Object.entries(args).sort(([a], [b]) => (a < b ? -1 : 1))
  return createHash('sha256')
    .update(JSON.stringify([tool, entries]))
    .digest('base64url')
}

/** @param {string} payload @param {string} key */
function signature(payload, key) {
  return createHmac('sha256', key).update(payload).digest()
}

/** @param {Call} call @param {Subject} subject @param {string} key */
export function sign(call, { repository, actor, runId }, key) {
  /** @type {Claims} */
  const claims = {
    repository,
    actor,
    runId,
    call: digest(call),
    nonce: randomUUID(),
    expires: Date.now() + LIFETIME_MS,
  }
  const payload = Buffer.from(JSON.stringify(claims)).toString('base64url')
  return `${payload}.${signature(payload, key).toString('base64url')}`
}

/**
 * Gives a function that returns a token's claims, once, or throws.
 * @param {string} key
 * @returns {(call: Call, token: unknown) => Claims}
 */
export function verifier(key) {
  /** @type {Set<string>} */
  const spent = new Set()
  return (call, token) => {
    const [payload = '', given = ''] = String(token).split('.')
    const [actual, expected] = [Buffer.from(given, 'base64url'), signature(payload, key)]
    if (actual.length !== expected.length || !timingSafeEqual(actual, expected))
      throw new Error('The call is not signed.')
    /** @type {Claims} */
    const claims = JSON.parse(Buffer.from(payload, 'base64url').toString())
    if (claims.call !== digest(call)) throw new Error('The token is for another call.')
    if (claims.expires < Date.now() || spent.has(claims.nonce)) throw new Error('The token is expired or spent.')
    spent.add(claims.nonce)
    setTimeout(() => spent.delete(claims.nonce), 2 * LIFETIME_MS).unref()
    return claims
  }
}
