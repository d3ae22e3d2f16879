import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { ErrorCode, ListToolsRequestSchema, McpError } from '@modelcontextprotocol/sdk/types.js'
import type { jsonSchemaValidator } from '@modelcontextprotocol/sdk/validation'
import type { CallPath } from './call-path.js'
import { INSTRUCTIONS } from './instructions.js'

/** The SDK validates only replies to elicitation, which this server never asks for, and its own validator is slow to build. */
export const noValidator: jsonSchemaValidator = {
  getValidator() {
    throw new Error('This server sends no requests.')
  },
}

/** Holds no state, so that HTTP can make one for each request. */
export function createMcpServer(calls: CallPath): Server {
  const server = new Server(
    { name: 'context-proxy', version: '1' },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS, jsonSchemaValidator: noValidator },
  )
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: calls.definitions }))
  // A handler of its own would reject a malformed call before it was counted or logged.
  server.fallbackRequestHandler = async ({ method, params }) => {
    if (method !== 'tools/call') throw new McpError(ErrorCode.MethodNotFound, 'Method not found')
    return calls.call(params?.name, params?.arguments)
  }
  return server
}
