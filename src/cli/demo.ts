// A whole job on the sample company: the real main and post steps, with a scripted agent between them.
import { mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { styleText } from 'node:util'
import { ask } from '../sample/agent.js'
import type { Artifact } from '../sample/artifacts.js'
import { COMPANY_NAME } from '../sample/basics.js'
import { type DemoCall, DEMO_CALLS } from '../sample/company/demo-calls.js'
import { createJob, type Job } from '../sample/runner.js'
import { startServices } from '../sample/services.js'
import type { StepResult } from '../sample/step.js'
import { review } from './review.js'

const WIDTH = 116

function heading(text: string): void {
  console.log(`\n${styleText('bold', text)}`)
}

function reportStep(name: string, { code, stdout, stderr, annotations, milliseconds }: StepResult): void {
  const output = `${stdout}${stderr}`.replace(/^::add-mask::.*\n/gm, '')
  if (code !== 0) throw new Error(`The ${name} step failed:\n${output}`)
  console.log(`   Done in ${(milliseconds / 1000).toFixed(1)} s.`)
  for (const { level, message } of annotations) console.log(`   ${level}: ${message}`)
}

function wrapped(line: string): string[] {
  const indent = /^\s*/.exec(line)?.[0] ?? ''
  const pieces = line.trim().match(new RegExp(`\\S.{0,${WIDTH - 6 - indent.length}}(?=\\s|$)|\\S+`, 'g')) ?? []
  return pieces.map((piece) => `${indent}${piece}`)
}

function showAnswer({ question, tool, args, show }: DemoCall, answer: string): void {
  const lines = answer.split('\n').filter((line) => line.trim() !== '')
  const shown = lines.filter((line) => show.test(line))
  console.log(`\n   ${styleText('bold', question)}\n   ${styleText('cyan', `${tool} ${JSON.stringify(args)}`)}`)
  for (const line of shown.flatMap(wrapped)) console.log(`   | ${line}`)
  console.log(
    styleText('dim', `   ${shown.length} of ${lines.length} lines, ${Buffer.byteLength(answer)} bytes in all`),
  )
}

/** Gives every answer whole. */
async function askQuestions(job: Job): Promise<string> {
  const client = await job.connect()
  const answers: string[] = []
  for (const call of DEMO_CALLS) {
    const { text, isError } = await ask(client, call.tool, call.args)
    if (isError) throw new Error(`${call.tool} failed: ${text}`)
    showAnswer(call, text)
    answers.push(`===== ${call.tool} ${JSON.stringify(call.args)}\n\n${text}\n`)
  }
  return answers.join('\n')
}

/** Gives the path of the zip. */
function keep({ name, zip, files }: Artifact, answers: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'context-proxy-demo-'))
  const save = (label: string, file: string, content: string | Buffer): string => {
    writeFileSync(join(folder, file), content)
    console.log(`   ${label.padEnd(15)}${join(folder, file)}`)
    return join(folder, file)
  }
  const path = save('Artifact:', `${name}.zip`, zip)
  save('Its report:', 'report.html', files['report.html'] ?? '')
  save('Whole answers:', 'answers.txt', answers)
  return path
}

export async function demo(actionRoot: string): Promise<number> {
  console.log(
    `${COMPANY_NAME} is a fictional company. Its Linear, Notion, Slack and GitHub are stand-ins on this machine,\n` +
      'and the agent is a script. The main step, the proxy and the post step are the real ones.',
  )
  const services = await startServices()
  // `.git` keeps main from taking a checkout around the temp folder for the workspace's. With no PATH it runs no git.
  const job = createJob({ services, actionRoot, files: { '.git/HEAD': '' }, env: { PATH: '' } })
  try {
    const pull = services.company.github?.pullRequests?.[0]
    heading(`1. The main step, on pull request #${pull?.number}: ${pull?.title}`)
    reportStep('main', await job.main())
    console.log(`   Sources: ${job.outputs.sources?.replaceAll(',', ', ')}. Only the proxy holds their tokens.`)

    heading('2. The agent connects through the .cursor/mcp.json that main wrote, and asks')
    const answers = await askQuestions(job)

    heading('3. The post step stops the proxy and uploads the call log')
    reportStep('post', await job.post())
    const [artifact] = services.artifacts
    if (!artifact) throw new Error('The post step uploaded no artifact.')
    const zip = keep(artifact, answers)

    heading(`4. context-proxy review ${zip}\n`)
    return await review([zip])
  } finally {
    await job.cleanup().finally(() => services.close())
  }
}
