// Main's one request. It carries `github-token`, and none of the services' tokens.
import { HttpClient } from '@actions/http-client'
import { within } from '../server/within.js'
import type { PullRequestPayload } from './event.js'

const TIMEOUT_MS = 10_000

/** Throws an error that says why, in words that follow a colon. */
export async function lookUpPullRequest(number: number, token: string): Promise<PullRequestPayload> {
  if (!token) throw new Error('`github-token` is empty')
  const { GITHUB_API_URL: api = 'https://api.github.com', GITHUB_REPOSITORY: repository } = process.env
  const client = new HttpClient('context-proxy-action', [], {
    allowRedirects: false,
    allowRetries: true,
    maxRetries: 2,
  })
  const headers = { authorization: `Bearer ${token}`, accept: 'application/vnd.github+json' }
  const request = client.getJson<PullRequestPayload>(`${api}/repos/${repository}/pulls/${number}`, headers)
  const reply = await within(TIMEOUT_MS, request).catch(
    ({ statusCode }: { statusCode?: number }) => statusCode && { statusCode, result: null },
  )
  if (!reply) throw new Error('GitHub could not be reached')
  if (reply.statusCode === 200 && reply.result) return reply.result
  throw new Error(
    `GitHub answered ${reply.statusCode} to \`github-token\`, which needs the permission \`pull-requests: read\``,
  )
}
