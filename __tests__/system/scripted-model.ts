// A model on loopback, in four vendors' formats. It asks for one Linear issue, and answers once it has seen its title.
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { ISSUE_TITLE } from './sample-services.js'

export const ANSWER = 'The ticket was read.'
const ARGUMENTS = { id: 'ENG-142' }
const JSON_ARGUMENTS = JSON.stringify(ARGUMENTS)

/** The events of one reply: a call to `tool`, or else the answer. */
type Format = (tool: string | undefined) => object[]

const messages: Format = (name) => [
  {
    type: 'message_start',
    message: {
      id: 'msg_1',
      type: 'message',
      role: 'assistant',
      model: 'mock',
      content: [],
      usage: { input_tokens: 1 },
    },
  },
  {
    type: 'content_block_start',
    index: 0,
    content_block: name ? { type: 'tool_use', id: 'toolu_1', name, input: {} } : { type: 'text', text: '' },
  },
  {
    type: 'content_block_delta',
    index: 0,
    delta: name ? { type: 'input_json_delta', partial_json: JSON_ARGUMENTS } : { type: 'text_delta', text: ANSWER },
  },
  { type: 'content_block_stop', index: 0 },
  { type: 'message_delta', delta: { stop_reason: name ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 1 } },
  { type: 'message_stop' },
]

const responses: Format = (name) => [
  { type: 'response.created', response: { id: 'resp_1' } },
  {
    type: 'response.output_item.done',
    item: name
      ? { type: 'function_call', call_id: 'call_1', namespace: 'mcp__context', name, arguments: JSON_ARGUMENTS }
      : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: ANSWER }] },
  },
  { type: 'response.completed', response: { id: 'resp_1' } },
]

const completions: Format = (name) => {
  const call = { index: 0, id: 'call_1', type: 'function', function: { name, arguments: JSON_ARGUMENTS } }
  const delta = { role: 'assistant', ...(name ? { tool_calls: [call] } : { content: ANSWER }) }
  const choices = [{ index: 0, delta, finish_reason: name ? 'tool_calls' : 'stop' }]
  return [{ id: 'chat_1', object: 'chat.completion.chunk', created: 1, model: 'mock', choices }]
}

const generateContent: Format = (name) => {
  const parts = [name ? { functionCall: { name, args: ARGUMENTS } } : { text: ANSWER }]
  return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] }]
}

const FORMATS = { messages, responses, completions, streamGenerateContent: generateContent }

export async function startModel() {
  const requests: string[] = []
  const server = createServer(async (request, response) => {
    const body = await text(request)
    const format = Object.entries(FORMATS).find(([path]) => request.url?.split('?')[0].endsWith(path))?.[1]
    if (!format || !body) return response.writeHead(404).end()
    requests.push(body)
    const offered = /"name":\s*"([\w-]*linear_get_issue)"/.exec(body)?.[1]
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const event of format(body.includes(ISSUE_TITLE) || requests.length > 8 ? undefined : offered)) {
      response.write(`${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`)
    }
    response.end(format === completions ? 'data: [DONE]\n\n' : '')
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close: () => server.close() }
}
