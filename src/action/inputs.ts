import { randomBytes } from 'node:crypto'
import { realpathSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import * as core from '@actions/core'
import {
  badOption,
  type Options,
  type ReadOption,
  readNames,
  readNumber,
  readOptions,
  readToken,
} from '../proxy/options.js'
import { SOURCE_NAMES } from '../sources/index.js'
import type { GatewayInputs } from './gateway-inputs.js'
import { isInside } from './runner-folders.js'
import { type Permission, PERMISSIONS } from './use-record.js'

export interface Inputs {
  proxy: Options
  gateway: GatewayInputs
  failOnBudget: boolean
  agent: 'cursor' | 'none'
  workingDirectory: string
  permissions: Permission[]
  pullRequest?: number
  githubToken: string
  allowPublic: boolean
  allowFork: boolean
  artifact: { name: string; retentionDays: number }
}

/** Unlike `core.getInput`, this tells an empty input from one that was not given. */
const read: ReadOption = (name) => process.env[`INPUT_${name.toUpperCase()}`]?.trim()

function readChoice<const Choice extends string>(name: string, choices: [fallback: Choice, ...Choice[]]): Choice {
  const text = read(name) || choices[0]
  const choice = choices.find((candidate) => candidate === text.toLowerCase())
  if (choice === undefined) throw badOption(name, text, choices.join(' or '))
  return choice
}

function readWorkingDirectory(workspace: string): string {
  const text = read('working-directory') ?? ''
  const path = resolve(workspace, text)
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw badOption('working-directory', text, 'a folder that exists. Check out the code before this step')
  }
  // A pull request could otherwise point the config, and the agent, at any folder of the runner.
  const real = realpathSync(path)
  if (isInside(path, workspace) && !isInside(real, realpathSync(workspace))) {
    throw badOption('working-directory', text, 'a folder, not a link that leads out of the workspace')
  }
  return real
}

function readPullRequest(): number | undefined {
  const text = read('pull-request')
  if (!text) return undefined
  const [, plain, repository, linked] =
    /^#?(\d{1,9})$|^https?:\/\/[^/]+\/([^/]+\/[^/]+)\/pull\/(\d{1,9})(?!\d)/i.exec(text) ?? []
  if (plain ?? (linked && repository?.toLowerCase() === process.env.GITHUB_REPOSITORY?.toLowerCase()))
    return Number(plain ?? linked)
  throw badOption('pull-request', text, 'the number or link of a pull request of this repository')
}

function readArtifactName(): string {
  const name = read('artifact-name')
  if (name && /["\\/:<>|*?\r\n]/.test(name)) throw badOption('artifact-name', name, 'a name without " : < > | * ? \\ /')
  const { GITHUB_JOB: job = 'job', GITHUB_RUN_ATTEMPT: attempt = '1' } = process.env
  return name || `context-proxy-${job}-${attempt}-${randomBytes(4).toString('hex')}`
}

/** Runs before anything else can print. The runner masks secrets, but not a token that came from elsewhere. */
export function maskSecrets(): void {
  const given = SOURCE_NAMES.map((source) => read(`${source}-token`) ?? '')
  const secrets = given.flatMap((token) => token.replace(/^bearer +/i, '').split(/[\r\n]+/))
  for (const secret of secrets.filter(Boolean)) core.setSecret(secret)
}

export function readInputs(workspace: string, gateway: GatewayInputs): Inputs {
  const tokens = SOURCE_NAMES.map((name): [string, string] => [
    name,
    readToken(`${name}-token`, read(`${name}-token`) ?? ''),
  ])
  return {
    proxy: readOptions(read, Object.fromEntries(tokens), core.warning),
    gateway,
    failOnBudget: readChoice('on-budget-exceeded', ['warn', 'fail']) === 'fail',
    agent: readChoice('agent', ['cursor', 'none']),
    workingDirectory: readWorkingDirectory(workspace),
    permissions: readNames(read, 'agent-permissions', PERMISSIONS),
    pullRequest: readPullRequest(),
    githubToken: read('github-token') ?? '',
    allowPublic: readChoice('allow-public-repository', ['false', 'true']) === 'true',
    allowFork: readChoice('allow-fork-pull-request', ['false', 'true']) === 'true',
    artifact: {
      name: readArtifactName(),
      retentionDays: readNumber(read, 'retention-days', { fallback: 7, min: 1, max: 400 }),
    },
  }
}
