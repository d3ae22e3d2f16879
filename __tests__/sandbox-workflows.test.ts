// The rules that the reusable workflow and the examples keep. __tests__/system/act.system.ts runs them.
import { expect, test } from '@jest/globals'
import { readdirSync, readFileSync } from 'node:fs'
import { parse } from 'yaml'

const read = (path: string) => readFileSync(path, 'utf8')
const REUSABLE = '.github/workflows/agent.yml'
const EXAMPLES = readdirSync('examples/workflows').map((name) => `examples/workflows/${name}`)
const { version } = JSON.parse(read('package.json'))
const workflow = parse(read(REUSABLE))

test.each([REUSABLE, ...EXAMPLES])('%s has no floating reference, and no expression in a script', (path) => {
  const jobs = Object.values<{ uses?: string; steps?: { uses?: string; run?: string }[] }>(parse(read(path)).jobs)
  const steps: { uses?: string; run?: string }[] = jobs.flatMap((job) => job.steps ?? [job])
  for (const { uses, run } of steps) {
    if (uses?.startsWith('org/')) expect(uses.split('@')[1]).toBe(`v${version}`)
    else if (uses) expect(uses).toMatch(/@[0-9a-f]{40}$/)
    else expect(run).not.toContain('${{')
  }
})

test('the reusable workflow can only read, and stores no credential', () => {
  expect(workflow.permissions).toEqual({ contents: 'read', 'pull-requests': 'read' })
  expect(workflow.jobs.agent.permissions).toBeUndefined()
  expect(workflow.jobs.agent.steps[1].with['persist-credentials']).toBe(false)
})

test("it passes on each input that it shares with the action, with the action's default", () => {
  const action = parse(read('action.yml')).inputs
  const given = workflow.jobs.agent.steps.find(({ id }: { id?: string }) => id === 'context').with
  for (const [name, input] of Object.entries<{ default?: unknown }>(workflow.on.workflow_call.inputs)) {
    expect(read('docs/reusable-workflow.md')).toContain(`\`${name}\``)
    if (!action[name] || name === 'pull-request') continue
    expect([given[name], String(input.default)]).toEqual([`\${{ inputs.${name} }}`, String(action[name].default)])
  }
})
