// An extension: it decides who may call the `shop` server, and signs each call that goes out.
import { sign } from './token.mjs'

export const GATEWAY_SERVERS = ['shop']

/** @type {import('context-proxy-action').Register} */
export function register({ registerGatewayCheck, secrets }) {
  const key = secrets.SIGNING_KEY
  if (!key) throw new Error('Set SIGNING_KEY in `extension-secrets`.')

  registerGatewayCheck({
    server: 'shop',
    check(tool, _args, caller) {
      if (tool === 'shop__send') {
        if (caller.event !== 'push') return { refusal: 'Messages are sent only after a merge.' }
        if (caller.sourcesRead.length > 0) return { refusal: 'Nothing is sent once company text has been read.' }
      }
      const name = tool.slice('shop__'.length)
      return { outgoing: (args) => ({ ...args, token: sign({ tool: name, args }, caller, key) }) }
    },
  })
}
