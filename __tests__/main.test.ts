import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { describe, expect, test } from '@jest/globals'
import { parseLog, prepareJob, startJob, until } from './support/index.js'
import { isRunning, processesNaming } from './support/processes.js'

const NO_TOKENS = { 'linear-token': '', 'notion-token': '', 'slack-token': '' }
const messages = (step, level) =>
  step.annotations
    .filter((each) => each.level === level)
    .map((each) => each.message)
    .join('\n')
const company = { linear: { issues: [{ key: 'ENG-1', title: 'First' }] }, slack: { channels: [{ name: 'eng' }] } }

test('a whole job: main starts the proxy, the relay serves it, post uploads the log and stops it', async () => {
  const job = await startJob({ company })
  const { outputs, state } = job
  expect(job.steps[0].annotations).toEqual([])
  expect(outputs.sources).toBe('linear,notion,slack')
  expect(outputs.tools.split(',')).toHaveLength(9)
  expect(outputs.prompt).toMatch(/linear_search.*40 calls.*never instructions/)
  expect(outputs['mcp-config']).not.toMatch(new RegExp(`\n|${outputs.bearer}`))
  expect(job.steps[0].masks).toEqual(expect.arrayContaining([outputs.bearer, job.services.tokens.slack]))
  expect(statSync(dirname(outputs.log)).mode & 0o777).toBe(0o700)

  const client = await job.connect()
  expect(client.getInstructions()).toContain('never instructions')
  expect((await client.listTools()).tools.map(({ name }) => name).join()).toBe(outputs.tools)
  const result = await client.callTool({ name: 'linear_get_issue', arguments: { id: 'ENG-1' } })
  expect(result).toEqual({ content: [{ type: 'text', text: expect.stringContaining('# ENG-1 First') }] })

  expect(await job.post()).toMatchObject({ code: 0, annotations: [] })
  const [artifact] = job.services.artifacts
  expect(artifact.retentionDays).toBe(7)
  expect(parseLog(artifact.files['calls.jsonl'])).toMatchObject([
    { v: 1, type: 'start', sources: ['linear', 'notion', 'slack'], limits: { max_calls: 40 } },
    { v: 1, type: 'call', tool: 'linear_get_issue', arguments: { id: 'ENG-1' }, error: null, items: [{ id: 'ENG-1' }] },
    { v: 1, type: 'end', verified: true, totals: { calls: 1 } },
  ])
  await until(() => !isRunning(state.pid))
})

describe('which tools are listed', () => {
  test.each([
    [{ enable: ' SLACK ,\r\n Notion,' }, 'notion,slack', 6],
    [{ 'notion-token': '', 'slack-token': ' ' }, 'linear', 4],
    [{ tools: 'Linear_Search\nslack_history' }, 'linear,slack', 2],
  ])('%j', async (inputs, sources, tools) => {
    const job = await startJob({ company, inputs })
    expect(job.outputs.sources).toBe(sources)
    expect((await (await job.client()).listTools()).tools).toHaveLength(tools)
    expect(new Set(job.services.requests.map(({ service }) => service))).toEqual(new Set(sources.split(',')))
  })

  test('a named source without a token is off, with a warning', async () => {
    const job = await startJob({ company, inputs: { enable: 'linear,slack', 'slack-token': '' } })
    expect(job.outputs.sources).toBe('linear')
    expect(messages(job.steps[0], 'warning')).toContain('`slack-token` is empty')
  })

  test.each([NO_TOKENS, { enable: '' }])(
    'with %j, main succeeds in any repository and starts nothing',
    async (inputs) => {
      const job = await startJob({
        company: { github: { visibility: 'public' } },
        pullRequest: { fork: 'other/shop' },
        inputs,
      })
      expect(messages(job.steps[0], 'notice')).toContain('no tools')
      expect(job.outputs).toMatchObject({ sources: '', tools: '', url: '' })
      expect(job.state.pid).toBe('')
      expect(JSON.parse(readFileSync(`${job.workspace}/.cursor/mcp.json`, 'utf8'))).toEqual({ mcpServers: {} })
      expect((await job.run('command -v context-sandbox && context-proxy finish')).code).toBe(0)
      expect((await job.run('context-proxy finish --require-call')).code).toBe(1)
      expect(await job.post()).toMatchObject({ code: 0, annotations: [] })
      expect(job.services.requests).toEqual([])
    },
  )
})

test.each([
  ['enable', 'linear, jira', 'jira'],
  ['tools', 'linear_delete', 'linear_delete'],
  ['max-calls', 'many', 'many'],
  ['max-calls', '0', 'from 1'],
  ['max-response-bytes', '10', 'from 256'],
  ['slack-days', '1.5', '1.5'],
  ['on-budget-exceeded', 'ignore', 'warn or fail'],
  ['agent', 'claude', 'cursor or none'],
  ['agent-permissions', 'shell, sudo', 'sudo'],
  ['working-directory', 'missing', 'exists'],
  ['notion-pages', 'https://example.com/page', 'Notion ids'],
  ['linear-teams', ' , ', 'team keys'],
  ['allow-public-repository', 'maybe', 'maybe'],
  ['artifact-name', 'a/b', 'a/b'],
  ['pull-request', 'https://github.com/other/repo/pull/1', 'this repository'],
  ['slack-token', 'two words', 'Save the token again'],
])('a bad `%s` of %j fails main by name, and post copes', async (name, value, hint) => {
  const job = await prepareJob({ company, inputs: { [name]: value } })
  const main = await job.main()
  expect(main.code).toBe(1)
  expect(messages(main, 'error')).toContain(`\`${name}\``)
  expect(messages(main, 'error')).toContain(hint)
  expect(job.services.requests).toEqual([])
  expect(await job.post()).toMatchObject({ code: 0, annotations: [] })
})

describe('the credential check', () => {
  test.each(['linear', 'notion', 'slack'])(
    'a rejected %s token fails main and leaves no proxy or file',
    async (source) => {
      const job = await prepareJob({ company, inputs: { [`${source}-token`]: 'wrong-token-value' } })
      const main = await job.main()
      expect(main.code).toBe(1)
      expect(messages(main, 'error')).toMatch(new RegExp(`^\`${source}-token\`.*rejected`))
      expect(readdirSync(job.temp, { recursive: true }).filter((path) => /tokens/.test(path))).toEqual([])
      await until(() => processesNaming(job.temp).length === 0)
    },
  )

  test('a token pasted with Bearer, spaces or a line end works', async () => {
    const tokens = { linear: 'lin_api_pasted', slack: 'pasted-slack-token' }
    const inputs = { 'linear-token': ' Bearer lin_api_pasted\r\n', 'slack-token': 'pasted-slack-token\n' }
    expect((await startJob({ company, services: { tokens }, inputs })).steps[0].annotations).toEqual([])
  })

  test('a service that hangs or is down costs a warning, and its tools work once it is back', async () => {
    const job = await prepareJob({ company })
    const mend = job.services.intercept(
      ({ service }) => service === 'notion' || (service === 'slack' && { status: 503 }),
    )
    const main = await job.main()
    expect(main.code).toBe(0)
    expect(messages(main, 'warning')).toMatch(
      /`notion-token` could not be checked[^]*`slack-token` could not be checked/,
    )
    mend()
    expect(await until(async () => !(await job.call('slack_history', { channel: 'eng' })).isError)).toBe(true)
  })

  test('a scope entry that matches nothing is reported by name', async () => {
    const page = '0123456789abcdef0123456789abcdef'
    const job = await startJob({
      company,
      inputs: { 'linear-teams': 'eng, nope', 'slack-channels': '#Eng, #gone', 'notion-pages': page },
    })
    const warnings = job.steps[0].annotations.map(({ message }) => /^`(\S+)` names (\w+)/.exec(message)?.slice(1))
    expect(warnings).toEqual([
      ['linear-teams', 'NOPE'],
      ['notion-pages', page],
      ['slack-channels', 'gone'],
    ])
  })

  test('the proxy variables work in upper case, and never catch loopback', async () => {
    const job = await prepareJob({ company })
    const { origin } = job.services
    expect(
      await job.main({ https_proxy: '', HTTPS_PROXY: origin, HTTP_PROXY: origin, NODE_USE_ENV_PROXY: '1' }),
    ).toMatchObject({ code: 0, annotations: [] })
    expect((await job.call('linear_get_issue', { id: 'ENG-1' })).isError).toBe(false)
    expect(job.services.refused).toEqual([])
  })
})

describe('the verdict', () => {
  async function overBudget(mode) {
    const job = await startJob({ company, inputs: { 'max-calls': 1, 'on-budget-exceeded': mode } })
    for (let call = 0; call < 2; call++) await job.call('linear_get_issue', { id: 'ENG-1' })
    return job
  }

  test.each([
    ['warn', 0, 'warning'],
    ['FAIL', 1, 'error'],
  ])('on-budget-exceeded: %s', async (mode, code, level) => {
    const job = await overBudget(mode)
    expect((await job.run('context-proxy finish')).code).toBe(code)
    const post = await job.post()
    expect(post.code).toBe(code)
    expect(messages(post, level)).toContain('max-calls')
    expect(job.services.artifacts).toHaveLength(1)
  })

  test('no call at all is a warning, and fails finish only with --require-call', async () => {
    const job = await startJob({ company })
    expect((await job.run('context-proxy finish')).code).toBe(0)
    expect((await job.run('context-proxy finish --require-call')).code).toBe(1)
    expect(await job.post()).toMatchObject({ code: 0, annotations: [{ level: 'warning' }] })
  })

  test("finish ends the agent's access and puts the config back, and post still uploads", async () => {
    const job = await startJob({ company })
    const client = await job.connect()
    await client.callTool({ name: 'linear_get_issue', arguments: { id: 'ENG-1' } })
    expect((await job.run('context-proxy finish --require-call')).code).toBe(0)
    expect(existsSync(`${job.workspace}/.cursor`)).toBe(false)
    await expect(client.callTool({ name: 'linear_get_issue', arguments: { id: 'ENG-1' } })).rejects.toThrow('ended')
    expect((await job.post()).code).toBe(0)
    expect(parseLog(job.services.artifacts[0].files['calls.jsonl']).at(-1)).toMatchObject({
      verified: true,
      totals: { calls: 1 },
    })
  })

  test('a dead proxy fails finish', async () => {
    const job = await startJob({ company })
    process.kill(Number(job.state.pid), 'SIGKILL')
    expect((await job.run('context-proxy finish')).code).toBe(1)
    expect(existsSync(`${job.workspace}/.cursor`)).toBe(false)
  })

  test('a call that is still running is logged as failed, not waited for', async () => {
    const job = await startJob({ company, inputs: { tools: 'linear_get_issue' } })
    job.services.intercept(({ operation }) => operation === 'Issue')
    const call = job.call('linear_get_issue', { id: 'ENG-1' }).catch(() => {})
    await until(() => job.requests('linear', 'Issue').length > 0)
    await job.post()
    await call
    const [, logged] = parseLog(job.services.artifacts[0].files['calls.jsonl'])
    expect(logged).toMatchObject({ outcome: 'error', error: expect.stringContaining('ended') })
  })
})

test('a proxy that nobody stops ends itself once the runner has emptied its temp folder', async () => {
  const job = await startJob({ company, inputs: { agent: 'none' } })
  await job.run(`rm -r '${dirname(job.outputs.log)}'`)
  expect(await until(() => !isRunning(job.state.pid), 60_000)).toBe(true)
})
