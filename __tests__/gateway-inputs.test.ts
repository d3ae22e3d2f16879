import { describe, expect, test } from '@jest/globals'
import fc from 'fast-check'
import { AddedStrings } from '../src/gateway/added-strings.js'
import { readExtensionSecrets } from '../src/gateway/config/read-secrets.js'
import { readServers } from '../src/gateway/config/read-servers.js'
import { gatewaySecrets } from '../src/gateway/secrets.js'
import { createCleaner } from '../src/text/clean.js'
import { annotations, httpShop, printed, serversInput } from './gateway/servers.js'
import { prepareJob, repositoryObject } from './support/index.js'

const SECRET = 'Zq9secretsecretsecret'
const AT = 'url: "https://mcp.example.test"'
const SEEDED = { seed: 1, numRuns: 300 }

test.each([
  ['servers', `shop_: { ${AT}, tools: [a] }`, /"shop_", which is not a server name/],
  ['servers', `slack: { ${AT}, tools: [a] }`, /"slack", which is reserved/],
  ['servers', `shop: { ${AT}, tools: [get-a, Get_a] }`, /"get-a" and "Get_a", which a check cannot tell apart/],
  ['servers', `shop: { url: "http://mcp.example.test/${SECRET}", tools: [a] }`, /only to loopback/],
  ['servers', `shop:\n  headers: { key: "${SECRET} }\n  tools: [a]`, /not valid YAML: .* at line \d/],
  ['extension-secrets', `A=1\n${SECRET}`, /Line 2 of `extension-secrets` is not NAME=value/],
])('main fails on `%s` %j, and prints no value', async (input, value, expected) => {
  const job = await prepareJob({ inputs: { [input]: value } })
  expect((await job.main()).code).toBe(1)
  expect(annotations(job, 'error')).toEqual([expect.stringMatching(expected)])
  expect(printed(job)).not.toContain(SECRET)
  expect(job.services.requests).toEqual([])
})

test('secrets are masked before anything prints, and a public repository uses none', async () => {
  const shop = await httpShop()
  const servers = serversInput({ shop: { ...shop.endpoint, headers: { authorization: `Bearer ${SECRET}` } } })
  const inputs = { servers, enable: 'linear', 'linear-token': '', 'extension-secrets': 'EMPTY=\nKEY=other-secret' }
  const job = await prepareJob({ inputs, eventName: 'push', event: { repository: repositoryObject('public') } })
  const { code, stdout, masks } = await job.main()
  expect(masks).toEqual(expect.arrayContaining([SECRET, 'other-secret']))
  expect(stdout.lastIndexOf('::add-mask::')).toBeLessThan(stdout.indexOf('::warning::'))
  expect([code, shop.requests]).toEqual([1, []])
})

describe('`servers`', () => {
  const secretsIn = (server: object) =>
    gatewaySecrets({ servers: readServers(serversInput({ shop: server })), extensionSecrets: {} })

  test.each([
    { url: `https://mcp.example.test/s/${SECRET}/mcp` },
    { url: `https://mcp.example.test/mcp?k=${SECRET}` },
    { command: 'x', args: ['--api-key', SECRET] },
    { command: 'x', args: [`--accessToken=${SECRET}`] },
    { command: 'x', args: ['run', '-e', `SHOP_PASSWORD=${SECRET}`] },
    { command: 'x', args: [`--env=SHOP_SECRET=${SECRET}`] },
    { command: 'x', args: ['--header', `Authorization: Bearer ${SECRET}`] },
    { command: 'x', args: [`postgres://app:${SECRET}@db.example.test/orders`] },
    { command: 'x', args: [`--url=https://mcp.example.test/${SECRET}`] },
    { command: 'x', args: [`https://${SECRET}@mcp.example.test`] },
    { command: 'x', args: ['--headers', 'Authorization', `Bearer ${SECRET}`] },
    { command: 'x', args: ['--config', `{"region":"eu","apiKey":"${SECRET}","limit":5}`] },
    { command: 'x', args: ['--connection-string', `Server=db;Password=${SECRET};Encrypt=true`] },
    { command: 'x', env: { DATABASE_URI: `postgresql://app:${SECRET}@db/orders` } },
    { command: 'x', env: { HEADERS: `{"Authorization": "Bearer ${SECRET}", "Version": "1"}` } },
    { url: 'https://mcp.example.test', headers: { authorization: `Shop-Bearer ${SECRET}` } },
    { url: 'https://mcp.example.test', headers: { authorization: `Token token=${SECRET}` } },
    { command: 'x', arguments: { echo: { auth: { values: [SECRET] } } } },
  ])('finds the secret in %j', (server) => {
    expect(secretsIn(server)).toContain(SECRET)
  })

  test('takes no ordinary address or argument for a secret', () => {
    const args = ['-y', '@example/token-server@2026.8.31', '--ref', 'a1'.repeat(20), '--author', 'Somebody Sample']
    const fixed = { echo: { projectKey: 'acme_payments-api', limit: 5, filter: null } }
    expect(secretsIn({ command: 'npx', args, arguments: fixed })).toEqual([])
    expect(secretsIn({ url: 'https://mcp.example.test/v1/checkout-api-v2?tools=web_search,get_page' })).toEqual([])
  })

  test.each(['Shop', '1shop', '_shop', 'a__b', 'a-b', 's'.repeat(33), 'linear', 'notion'])(
    'refuses the name %s',
    (name) => {
      expect(() => readServers(`${name}: { ${AT}, tools: [a] }`)).toThrow(`"${name}", which is`)
    },
  )

  test.each([
    ['tools: [a]', /either `url` or `command`/],
    [`${AT}, command: x, tools: [a]`, /either `url` or `command`/],
    [AT, /`tools` must name each/],
    [`${AT}, tools: "*"`, /`tools` must name each/],
    [`${AT}, tools: [a], env: { A: b }`, /"env" is not one of its settings/],
    [`${AT}, tools: [a], pin: `, /`pin` must be/],
    [`${AT}, tools: [a], max-calls: 0`, /`max-calls` must be/],
    [`${AT}, tools: [a], arguments: { b: { x: 1 } }`, /"b", which is not in `tools`/],
    [`${AT}, tools: [a], arguments: { a: 1 }`, /`arguments` must map/],
    [`${AT}, tools: [a], arguments: { a: &x { b: *x } }`, /not valid YAML/],
    [`${AT}, tools: [a], headers: { Bearer ${SECRET} }`, /`headers`/],
    [`${AT}, tools: [a], headers: { key: "${SECRET}\\nx: y" }`, /line break/],
    [`${AT}, tools: [a], headers: { key: *${SECRET} }`, /an alias/],
    [`${AT}, tools: [a], headers: { key: !${SECRET} }`, /not valid YAML/],
    [`url: "https://me:${SECRET}@mcp.example.test", tools: [a]`, /user or password/],
    ['url: "http://127.0.0.1.example.test", tools: [a]', /only to loopback/],
    [`command: x, args: ${SECRET}, tools: [a]`, /`args` must be a list/],
  ])('refuses { %s }', (settings, expected) => {
    const read = () => readServers(`shop: { ${settings} }`)
    expect(read).toThrow(expected)
    expect(read).not.toThrow(SECRET)
  })

  test('is read as people type it, and keeps secrets as they were written', () => {
    const lines = [
      '  # ours',
      '  my_shop2:',
      '    Command: node',
      '    args: [--port, 080]',
      '    env: { A: 007, B: 1e5, C: true, D: }',
    ]
    const rest = ['    tools: a, Get-B ,a', '    max_calls: "1,000"', '    arguments: { get_b: { n: 5, on: true } }']
    expect(readServers([...lines, ...rest].join('\r\n'))).toEqual([
      {
        name: 'my_shop2',
        endpoint: { command: 'node', args: ['--port', '080'], env: { A: '007', B: '1e5', C: 'true', D: '' } },
        tools: ['a', 'Get-B'],
        fixedArguments: [['get_b', { n: 5, on: true }]],
        maxCalls: 1000,
        startTimeoutMs: 5000,
      },
    ])
    expect(readServers('# none yet')).toEqual([])
  })

  test('never quotes a secret, whatever breaks the syntax around it', () => {
    const noise = fc.string({ unit: fc.constantFrom(...'\'"{}[]:,&*!|>%@`#\\ \n\t-?'), maxLength: 4 })
    const layouts = [(value: string) => `{ key: ${value} }`, (value: string) => `\n    key: ${value}`]
    const check = (before: string, after: string, layout: (value: string) => string) => {
      const read = () => readServers(`shop:\n  ${AT}\n  tools: [a]\n  headers: ${layout(before + SECRET + after)}`)
      expect(read).not.toThrow(SECRET)
    }
    fc.assert(fc.property(noise, noise, fc.constantFrom(...layouts), check), SEEDED)
  })
})

test('`extension-secrets` keeps `=`, takes PEM over several lines, and leaves out what is empty', () => {
  const pem = '-----BEGIN TEST KEY-----\nAAAA\nBBB=\n-----END TEST KEY-----'
  const [masks, warnings] = [[] as string[], [] as string[]]
  const report = { mask: (value: string) => masks.push(value), warn: (message: string) => warnings.push(message) }
  expect(readExtensionSecrets(`A=x=y, z==\n\nPEM=${pem}\nNONE=\nB = 2`, report)).toEqual({
    A: 'x=y, z==',
    PEM: pem,
    B: '2',
  })
  expect(masks).toEqual(['x=y, z==', ...pem.split('\n'), '2'])
  expect(warnings).toEqual([expect.stringMatching(/^Line 7 .* empty value/)])
  expect(() => readExtensionSecrets('A=1\nA=2', report)).toThrow(/Line 2 .* repeats/)
})

test('`extension-secrets` takes a value in quotes, as `servers` and a .env file do', () => {
  const masks: string[] = []
  const report = { mask: (value: string) => masks.push(value), warn: () => {} }
  expect(readExtensionSecrets(`A="one"\nB='two'\nC=""\nD="it's`, report)).toEqual({ A: 'one', B: 'two', D: `"it's` })
  expect(masks).toEqual(['one', 'two', `"it's`])
})

test("an added token is redacted at any depth, whatever the model's words, which stay", () => {
  const token = fc.stringMatching(/^[A-Z0-9+/"\\]{16,40}$/)
  const words = fc.array(fc.stringMatching(/^[a-zA-Z0-9]{1,8}$/), { maxLength: 20 })
  const check = (secret: string, own: string[], depth: number) => {
    const strings = new AddedStrings([], createCleaner([]))
    const nest = (value: unknown) => ({
      own,
      added: Array.from({ length: depth }).reduce((inner) => [{ inner }], value),
    })
    const added = strings.note({ own }, nest(secret))
    expect(JSON.parse(strings.redact(JSON.stringify(nest(secret)), { own }, added))).toEqual(nest('[redacted]'))
  }
  fc.assert(fc.property(token, words, fc.nat(8), check), SEEDED)
})
