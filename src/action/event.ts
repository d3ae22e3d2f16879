// What the event that started the job says about who can read its output and who wrote its code.
import { readFileSync } from 'node:fs'
import type { PullRequest } from '../sources/source.js'

interface RepositoryPayload {
  id?: number
  full_name?: string
  private?: boolean
  visibility?: string
}

export interface PullRequestPayload {
  number?: number
  html_url?: string
  title?: string
  body?: string | null
  created_at?: string
  head?: { ref?: string; repo?: RepositoryPayload | null }
  base?: { repo?: RepositoryPayload }
}

interface RunPayload {
  head_branch?: string | null
  head_repository?: RepositoryPayload | null
  pull_requests?: PullRequestPayload[]
}

export interface EventPayload {
  repository?: RepositoryPayload
  pull_request?: PullRequestPayload
  issue?: { number?: number; pull_request?: object }
  merge_group?: { head_ref?: string }
  workflow_run?: RunPayload
  check_suite?: RunPayload
  check_run?: { check_suite?: RunPayload }
}

/** A pull request that the event names, and its head repository, if the event gives that. */
export interface Named {
  number?: number
  head?: RepositoryPayload | null
}

/** An event that cannot be read says nothing, and what is unknown is refused. */
export function readEvent(): EventPayload {
  try {
    return (JSON.parse(readFileSync(process.env.GITHUB_EVENT_PATH ?? '', 'utf8')) ?? {}) as EventPayload
  } catch {
    return {}
  }
}

export function isPublic({ repository }: EventPayload): boolean {
  if (repository?.visibility)
    return !['private', 'internal'].includes(repository.visibility) || repository.private === false
  return repository?.private !== true
}

export function isOwnRepository(head: Named['head'], { repository }: EventPayload): boolean {
  const name = repository?.full_name ?? process.env.GITHUB_REPOSITORY
  if (head?.full_name) return head.full_name.toLowerCase() === name?.toLowerCase()
  return head?.id !== undefined && head.id === repository?.id
}

/** Undefined for an event that has nothing to do with a pull request. */
export function namedPullRequest(event: EventPayload): Named | undefined {
  const { pull_request: described, issue, merge_group: queued, workflow_run: run } = event
  if (described) return { number: described.number, head: described.head?.repo }
  if (issue?.pull_request) return { number: issue.number }
  if (queued) return { number: Number(/\/pr-(\d+)-\w+$/.exec(queued.head_ref ?? '')?.[1]) || undefined }
  // A run also lists other repositories' pull requests from its branch, whose numbers mean nothing here.
  const firstOwn = (payload?: RunPayload): PullRequestPayload | undefined =>
    payload?.pull_requests?.find(({ base }) => !base?.repo || isOwnRepository(base.repo, event))
  if (run) return { number: firstOwn(run)?.number, head: run.head_repository }

  const suite = event.check_suite ?? event.check_run?.check_suite
  const checked = firstOwn(suite)
  if (checked) return { number: checked.number, head: checked.head?.repo }
  // GitHub gives a check of a fork's commit neither a pull request nor a branch.
  if (suite && !suite.head_branch) return {}
  return process.env.GITHUB_EVENT_NAME?.startsWith('pull_request') ? {} : undefined
}

export function describePullRequest(payload: PullRequestPayload): PullRequest | undefined {
  const { number, title, body, head, created_at: createdAt } = payload
  if (number === undefined) return undefined
  const { GITHUB_SERVER_URL: server = 'https://github.com', GITHUB_REPOSITORY: repository } = process.env
  const url = payload.html_url ?? `${server}/${repository}/pull/${number}`
  return { number, url, title: title ?? '', body: body ?? '', branch: head?.ref ?? '', createdAt }
}
