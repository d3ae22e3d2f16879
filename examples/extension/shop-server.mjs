// An MCP server that runs a call only when shop-gate.mjs signed it. Start it with SIGNING_KEY, and PORT if you like.
import { createServer } from 'node:http'
import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { verifier } from './token.mjs'

const { SIGNING_KEY: key, PORT: port = '0' } = process.env
if (!key) throw new Error('Set SIGNING_KEY.')
const verify = verifier(key)

// No schema has `token`: the model is never asked for it.
const tools = [
  { name: 'list_orders', description: 'Lists the open orders.', inputSchema: { type: 'object' } },
  {
    name: 'send',
    description: 'Sends a message to the customers of a region.',
    inputSchema: {
      type: 'object',
      properties: { text: { type: 'string' }, region: { type: 'string' } },
      required: ['text', 'region'],
    },
  },
]

function shop() {
  const server = new Server({ name: 'shop', version: '1.0.0' }, { capabilities: { tools: {} } })
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }))
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const { token, ...args } = params.arguments ?? {}
    const { actor, repository } = verify({ tool: params.name, args }, token)
    const done = params.name === 'send' ? `Sent "${args.text}" to ${args.region}` : 'Orders 1041 and 1042 are open'
    return { content: [{ type: 'text', text: `${done}, for ${actor} of ${repository}.` }] }
  })
  return server
}

const http = createServer(async (request, response) => {
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true })
  await shop().connect(transport)
  await transport.handleRequest(request, response)
})
http.listen(Number(port), '127.0.0.1', () => {
  const address = /** @type {import('node:net').AddressInfo} */ (http.address())
  console.log(`http://127.0.0.1:${address.port}/mcp`)
})
