import { readFileSync } from 'node:fs'
import { type Company, type Services, startServices } from '../../src/sample/services.js'
import { HOME, plant } from './hosted-job.js'

export const ISSUE_TITLE = 'Retry failed payment webhooks'
const COMPANY: Company = { linear: { issues: [{ key: 'ENG-142', title: ISSUE_TITLE }] } }

/** Stand-ins that hold one Linear issue, and the variables with which the user `runner` reaches them. */
export async function startLinear(): Promise<{ services: Services; env: Record<string, string> }> {
  const services = await startServices({ company: COMPANY })
  const authority = `${HOME}/authority.pem`
  plant(authority, readFileSync(services.env.NODE_EXTRA_CA_CERTS, 'utf8'))
  const env = { ...services.env, ...services.artifactEnv, NODE_EXTRA_CA_CERTS: authority, CURL_CA_BUNDLE: authority }
  return { services, env }
}

/** The tool and outcome of each call in the uploaded logs. */
export function uploadedCalls({ artifacts }: Services): string[] {
  const lines = artifacts.flatMap(({ files }) => files['calls.jsonl'].trim().split('\n'))
  const calls = lines.map((line) => JSON.parse(line)).filter(({ type }) => type === 'call')
  return calls.map(({ tool, error }) => `${tool}: ${error ?? 'answered'}`)
}
