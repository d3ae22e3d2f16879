// A forward proxy on loopback that never connects out: it ends each tunnel itself, for the hosts it is given.
import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import { createServer as createTlsServer } from 'node:https'
import type { AddressInfo, Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { generate } from 'selfsigned'

export interface Network {
  /** The proxy's address. Plain requests for it are served too. */
  origin: string
  /** The certificate, made for this run, that a client must trust. */
  certificate: string
  /** The `host:port` of each tunnel that was opened. */
  tunnels: string[]
  /** Every other target that was asked for. */
  refused: string[]
  close(): Promise<void>
}

async function makeCertificate(hosts: string[]): Promise<{ key: string; cert: string }> {
  const pems = await generate([{ name: 'commonName', value: 'Context Proxy sample services' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    notBeforeDate: new Date(Date.now() - 3_600_000),
    notAfterDate: new Date(Date.now() + 86_400_000),
    extensions: [
      { name: 'basicConstraints', cA: true },
      { name: 'subjectAltName', altNames: hosts.map((value) => ({ type: 2, value })) },
    ],
  })
  return { key: pems.private, cert: pems.cert }
}

export async function startNetwork(hosts: string[], connectDelay: number, serve: RequestListener): Promise<Network> {
  const { key, cert } = await makeCertificate(hosts)
  const [tunnels, refused, sockets] = [[] as string[], [] as string[], new Set<Socket>()]
  const secure = createTlsServer({ key, cert, keepAliveTimeout: 60_000 }, serve)
  const proxy = createServer((request, response) => {
    const target = new URL(request.url ?? '/', origin)
    if (target.origin === origin) return serve(request, response)
    refused.push(target.href)
    response.writeHead(403).end()
  })

  proxy.on('connection', (socket) => {
    sockets.add(socket)
    socket.on('close', () => sockets.delete(socket)).on('error', () => socket.destroy())
  })
  proxy.on('connect', ({ url: target = '' }, socket) => {
    if (!hosts.some((host) => target === `${host}:443`)) {
      refused.push(target)
      return void socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')
    }
    tunnels.push(target)
    void sleep(connectDelay).then(() => {
      if (socket.destroyed) return
      socket.write('HTTP/1.1 200 Connection Established\r\n\r\n')
      secure.emit('connection', socket)
    })
  })

  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`

  async function close(): Promise<void> {
    for (const socket of sockets) socket.destroy()
    await new Promise((resolve) => proxy.close(resolve))
  }

  return { origin, certificate: cert, tunnels, refused, close }
}
