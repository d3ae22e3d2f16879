import { daysAgo, hexOf, SLUG } from './basics.js'
import type { Reply, ServiceRequest, StandIn } from './stand-in.js'

export const REPOSITORY = `${SLUG}/shop`

export interface PullRequest {
  number?: number
  title?: string
  body?: string | null
  branch?: string
  /** An ISO time, one day ago by default. */
  openedAt?: string
  author?: string
  /** The `owner/name` of a fork, or null for one that was deleted. */
  fork?: string | null
}

export interface GitHubData {
  /** Private by default. */
  visibility?: 'public' | 'private' | 'internal'
  /** The first is the default event's. */
  pullRequests?: PullRequest[]
}

export function pullRequestLink(number: number): string {
  return `https://github.com/${REPOSITORY}/pull/${number}`
}

export function repositoryObject(visibility = 'private', fullName = REPOSITORY): Record<string, unknown> {
  const [login, name] = fullName.split('/')
  return {
    ...{ id: parseInt(hexOf(fullName, 6), 16), name, full_name: fullName, owner: { login } },
    ...{ private: visibility !== 'public', visibility, fork: fullName !== REPOSITORY, default_branch: 'main' },
    html_url: `https://github.com/${fullName}`,
  }
}

function pullRequestObject(pull: PullRequest = {}, visibility?: string): Record<string, unknown> {
  const { number = 1, title = 'Tidy up', body = null, branch = 'tidy-up', openedAt = daysAgo(1), fork } = pull
  return {
    ...{ number, title, body, state: 'open', html_url: pullRequestLink(number) },
    created_at: openedAt.replace(/\.\d+Z$/, 'Z'),
    user: { login: pull.author ?? 'sample-author' },
    head: { ref: branch, sha: hexOf(branch, 40), repo: fork === null ? null : repositoryObject(visibility, fork) },
    base: { ref: 'main', sha: hexOf('main', 40), repo: repositoryObject(visibility) },
  }
}

/** The payload of a `pull_request` event. */
export function pullRequestEvent(pull?: PullRequest, visibility?: GitHubData['visibility']): Record<string, unknown> {
  const pull_request = pullRequestObject(pull, visibility)
  const repository = repositoryObject(visibility)
  return { action: 'opened', number: pull_request.number, pull_request, repository, sender: pull_request.user }
}

export function gitHubStandIn({ visibility, pullRequests = [{}] }: GitHubData, token: string): StandIn {
  const resources = new Map([
    [`/repos/${REPOSITORY}`, repositoryObject(visibility)],
    ...pullRequests.map(
      (pull) => [`/repos/${REPOSITORY}/pulls/${pull.number ?? 1}`, pullRequestObject(pull, visibility)] as const,
    ),
  ])

  function answer({ method, url, headers }: ServiceRequest): Reply {
    if (!headers['user-agent']) return { status: 403, body: { message: 'A User-Agent header is required' } }
    const given = headers.authorization?.replace(/^(bearer|token) /i, '')
    if (given !== undefined && given !== token) return { status: 401, body: { message: 'Bad credentials' } }
    const body = method === 'GET' && (given ?? visibility === 'public') && resources.get(new URL(url).pathname)
    return body ? { status: 200, body } : { status: 404, body: { message: 'Not Found' } }
  }

  return { name: 'github', operation: ({ pathname }) => (pathname.includes('/pulls/') ? 'pull' : 'repository'), answer }
}
