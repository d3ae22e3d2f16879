import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, test } from '@jest/globals'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { connectClient } from '../src/sample/agent.js'
import { ACTION_ROOT, ask, onCleanup, parseLog, testServices } from './support/index.js'

const company = { linear: { issues: [{ key: 'ENG-1', title: 'First' }] } }

async function prepare(
  content = (tokens) => JSON.stringify({ linear: tokens.linear, slack: tokens.slack, notion: null }),
) {
  const services = await testServices({ company })
  const cwd = mkdtempSync(join(tmpdir(), 'serve-'))
  onCleanup(() => rmSync(cwd, { recursive: true }))
  writeFileSync(join(cwd, 'tokens.json'), content(services.tokens))
  const args = (flags) => [join(ACTION_ROOT, 'dist/cli/index.js'), 'serve', '--token-file', 'tokens.json', ...flags]
  return {
    services,
    cwd,
    hasTokenFile: () => existsSync(join(cwd, 'tokens.json')),
    connect: (...flags) =>
      connectClient(
        new StdioClientTransport({
          command: process.execPath,
          args: args(flags),
          cwd,
          env: services.env,
          stderr: 'ignore',
        }),
      ),
    async run(flags = [], input = '') {
      const child = spawn(process.execPath, args(flags), { cwd, env: services.env })
      child.stdin.on('error', () => {}).end(input)
      const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
      return { stdout, stderr, code }
    },
  }
}

test('serves on stdio, deletes the token file and ends its log', async () => {
  const { connect, hasTokenFile, cwd } = await prepare()
  const client = await connect('--enable', 'Linear', '--log', 'run.jsonl', '--max-calls', '5')
  expect(hasTokenFile()).toBe(false)
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    'linear_search',
    'linear_get_issue',
    'linear_get_document',
  ])
  expect((await ask(client, 'linear_get_issue', { id: 'ENG-1' })).text).toMatch(/First[^]*4 calls left/)
  await client.close()
  expect(parseLog(readFileSync(join(cwd, 'run.jsonl'), 'utf8')).map(({ type }) => type)).toEqual([
    'start',
    'call',
    'end',
  ])
})

test('answers initialize while Slack hangs', async () => {
  const { connect, services } = await prepare()
  services.intercept(({ service }) => service === 'slack')
  const client = await connect()
  expect((await client.listTools()).tools).toHaveLength(6)
  await client.close()
})

test('answers piped requests, from a token file saved on Windows, and keeps an earlier log', async () => {
  const { run, cwd } = await prepare(({ linear }) => `\ufeff{\r\n  "Linear": " ${linear} "\r\n}\r\n`)
  writeFileSync(join(cwd, 'calls.jsonl'), 'earlier\n')
  const call = {
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'linear_get_issue', arguments: { id: 'ENG-1' } },
  }
  expect(await run([], `${JSON.stringify(call)}\r\n`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('ENG-1 First'),
  })
  expect(readdirSync(cwd).map((file) => readFileSync(join(cwd, file), 'utf8'))).toContain('earlier\n')
})

test.each([
  ['{"linear": "secret-value"', [], 'not JSON'],
  ['["secret-value"]', [], 'JSON object'],
  ['{"secret-value": "x"}', [], 'linear, notion, slack'],
  ['{"linear": "secret-value"}', ['--enabel', 'linear'], '--enabel'],
  ['{"linear": "secret-value"}', ['--enable', 'jira'], 'jira'],
  ['{"linear": "secret-value"}', ['--log', 'missing/calls.jsonl'], 'cannot be written'],
])('with %s and %j it fails, says why, quotes no token and deletes the file', async (content, flags, cause) => {
  const { run, hasTokenFile } = await prepare(() => content)
  const { code, stderr } = await run(flags)
  expect([code, hasTokenFile()]).toEqual([2, false])
  expect(stderr).toContain(cause)
  expect(stderr).not.toContain('secret-value')
})
