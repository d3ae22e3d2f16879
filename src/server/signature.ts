import { generateKeyPairSync, randomUUID, sign, verify } from 'node:crypto'
import type { KeyedConnection, Signed } from './access.js'
import { postToProxy } from './loopback.js'

const TIMEOUT_MS = 10_000

export function newKeyPair(): { signingKey: string; publicKey: string } {
  const { privateKey: signingKey, publicKey } = generateKeyPairSync('ed25519', {
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
    publicKeyEncoding: { type: 'spki', format: 'pem' },
  })
  return { signingKey, publicKey }
}

export function signatureOf(value: unknown, signingKey: string): string {
  return sign(null, Buffer.from(JSON.stringify(value)), signingKey).toString('hex')
}

/** Rejects unless the proxy itself answers. */
export async function askSigned<T>(connection: KeyedConnection, endpoint: string): Promise<T> {
  const path = `${endpoint}?${randomUUID()}`
  const { value, signature } = JSON.parse((await postToProxy(connection, path, '{}', TIMEOUT_MS)).body) as Signed<T>
  const signedBytes = Buffer.from(JSON.stringify([path, value]))
  if (verify(null, signedBytes, connection.publicKey, Buffer.from(signature, 'hex'))) return value
  throw new Error('Something other than the proxy answered.')
}
