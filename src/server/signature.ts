import { generateKeyPairSync, sign, verify } from 'node:crypto'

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

export function isSigned(value: unknown, signature: string, publicKey: string): boolean {
  return verify(null, Buffer.from(JSON.stringify(value)), publicKey, Buffer.from(signature, 'hex'))
}
