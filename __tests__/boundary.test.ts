// Reads the source, so that a new way to the network or to a child process cannot be added unnoticed.
import { readdirSync, readFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import { expect, test } from '@jest/globals'
import ts from 'typescript'
import { ACTION_ROOT } from './support/index.js'

/** Every module that owns a socket or a child process, with all that it may use. */
const OWNERS = {
  'egress/guard.ts': ['undici'],
  'server/http.ts': ['node:http', '@modelcontextprotocol/sdk/server/streamableHttp.js'],
  'server/loopback.ts': ['node:http'],
  'action/launch.ts': ['node:child_process'],
  'action/git-index.ts': ['@actions/exec'],
  'action/github-api.ts': ['@actions/http-client'],
  'action/upload.ts': ['@actions/artifact'],
  'gateway/children.ts': ['node:child_process'],
  'gateway/servers/http-transport.ts': ['undici', '@modelcontextprotocol/sdk/client/streamableHttp.js'],
  'gateway/extensions/host.ts': ['node:vm', 'node:module', 'import()'],
  'gateway/extensions/seal.ts': ['node:module'],
  'sandbox/launch.ts': ['node:child_process', 'node:net'],
  'sandbox/mount-points.ts': ['node:child_process'],
  'sandbox/system.ts': ['node:child_process'],
}

/** Anything that is not listed here counts as able to reach out. */
const HARMLESS =
  /^(?:\.|node:(?:fs|fs\/promises|path|os|url|util|crypto|events|zlib|readline|querystring|tty|stream|stream\/\w+|timers\/promises|string_decoder)$|(?:zod|yaml|yauzl|fflate|lru-cache|p-limit|stemmer|@actions\/(?:core|io))$|@modelcontextprotocol\/sdk\/(?:types|server\/(?:index|stdio)|client\/index|shared\/\w+)\.js$)/
const GLOBALS = ['fetch', 'WebSocket', 'EventSource', 'XMLHttpRequest', 'require', 'eval', 'Function']
const PROCESS_BACK_DOORS = ['binding', 'dlopen', 'getBuiltinModule', 'execve']

function isValueUse(node: ts.Identifier) {
  const { parent } = node
  if (ts.isPropertyAccessExpression(parent))
    return parent.expression === node || /^global/.test(parent.expression.getText())
  return (parent as ts.NamedDeclaration).name !== node || ts.isShorthandPropertyAssignment(parent)
}

function scan(source: string) {
  const powers = new Set<string>()
  let touchesEnvironment = false
  function visit(node: ts.Node) {
    const specifier =
      (ts.isImportDeclaration(node) && node.importClause?.phaseModifier !== ts.SyntaxKind.TypeKeyword) ||
      (ts.isExportDeclaration(node) && !node.isTypeOnly)
        ? node.moduleSpecifier
        : ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword
          ? node.arguments[0]
          : undefined
    const name = specifier && (ts.isStringLiteral(specifier) ? specifier.text : 'import()')
    if (name && !HARMLESS.test(name)) powers.add(name)
    if (ts.isIdentifier(node) && GLOBALS.includes(node.text) && isValueUse(node)) powers.add(node.text)
    if (ts.isIdentifier(node) && node.text === 'process' && isValueUse(node)) {
      const member = ts.isPropertyAccessExpression(node.parent) ? node.parent.name.text : 'env'
      if (PROCESS_BACK_DOORS.includes(member)) powers.add(`process.${member}`)
      const isHandedToChild = node.parent.parent.getText() === 'env: process.env'
      touchesEnvironment ||= (member === 'env' && !isHandedToChild) || member === 'loadEnvFile'
    }
    ts.forEachChild(node, visit)
  }
  visit(ts.createSourceFile('file.ts', source, ts.ScriptTarget.Latest, true))
  return { powers: [...powers].sort(), touchesEnvironment }
}

const modules = readdirSync(join(ACTION_ROOT, 'src'), { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => ({ path: path.replaceAll(sep, '/'), source: readFileSync(join(ACTION_ROOT, 'src', path), 'utf8') }))
  // The sample company is a test rig, which only the demo loads.
  .filter(({ path }) => !path.startsWith('sample/'))

test.each([
  ["import { request } from 'node:https'", 'node:https'],
  ["import net from 'net'", 'net'],
  ["export { spawn } from 'node:child_process'", 'node:child_process'],
  ["await import('undici')", 'undici'],
  ['await import(name)', 'import()'],
  ['await fetch(url)', 'fetch'],
  ['const send = globalThis.fetch', 'fetch'],
  ["process.getBuiltinModule('http')", 'process.getBuiltinModule'],
])('the scan notices %s', (source, power) => expect(scan(source).powers).toEqual([power]))

test('only the owners use a network or process API', () => {
  const users = modules
    .map(({ path, source }) => [path, scan(source).powers] as const)
    .filter(([, powers]) => powers.length > 0)
  const owners = Object.entries(OWNERS).map(([path, powers]) => [path, powers.toSorted()])
  expect(Object.fromEntries(users)).toEqual(Object.fromEntries(owners))
})

test('the proxy never touches process.env, so it cannot write a token there or take a host from it', () => {
  expect(
    ['process.env.A = b', 'Object.assign(process.env, a)', 'const { env } = process'].map(
      (code) => scan(code).touchesEnvironment,
    ),
  ).toEqual([true, true, true])
  const inProxy = modules.filter(({ path }) => /^(?:proxy|server|egress|sources|search|text|gateway)\//.test(path))
  expect(inProxy.length).toBeGreaterThan(40)
  expect(inProxy.filter(({ source }) => scan(source).touchesEnvironment).map(({ path }) => path)).toEqual([])
})

test('only the demo imports the sample company, and no other bundle holds it', () => {
  expect(modules.filter(({ source }) => /from '[./]+\/sample\//.test(source)).map(({ path }) => path)).toEqual([
    'cli/demo.ts',
  ])
  const holds = (entry) =>
    readdirSync(join(ACTION_ROOT, 'dist', entry)).some((file) =>
      readFileSync(join(ACTION_ROOT, 'dist', entry, file), 'utf8').includes('example-books'),
    )
  expect(readdirSync(join(ACTION_ROOT, 'dist')).filter(holds)).toEqual(['cli'])
})
