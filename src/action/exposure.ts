// The rules on where the action may use a token at all.
import * as core from '@actions/core'
import type { PullRequest } from '../sources/source.js'
import {
  describePullRequest,
  isOwnRepository,
  isPublic,
  type Named,
  namedPullRequest,
  type PullRequestPayload,
  readEvent,
} from './event.js'
import { lookUpPullRequest } from './github-api.js'
import type { Inputs } from './inputs.js'

export interface Exposure {
  isPublic: boolean
  isFork: boolean
  pullRequest?: PullRequest
}

/** Every head repository that must be our own. One that is unknown is undefined, and so counts as a fork. */
function headsToCheck(
  named: Named | undefined,
  number: number | undefined,
  payload?: PullRequestPayload,
): Named['head'][] {
  const eventHeads = named ? [named.head] : []
  if (number === undefined) return eventHeads
  const pullHead = payload?.head?.repo
  // The input names a pull request that the event does not.
  if (named?.number !== number) return [...eventHeads, pullHead]
  // A comment gives no head of its own.
  if (!named.head) return [pullHead]
  // A run does, and that stands alone only if its pull request could not be looked up.
  return payload ? [named.head, pullHead] : [named.head]
}

export async function checkExposure(inputs: Inputs): Promise<Exposure> {
  const event = readEvent()
  if (isPublic(event) && !inputs.allowPublic) {
    throw new Error(
      'This repository is public, or the event does not say that it is private, so anyone could read what the agent ' +
        "repeats of your company's text. No token was used. To accept that, set `allow-public-repository: true`.",
    )
  }

  const named = namedPullRequest(event)
  const number = inputs.pullRequest ?? named?.number
  let payload = event.pull_request?.number === number ? event.pull_request : undefined
  let lookupFailure = ''
  if (number !== undefined && !payload) {
    payload = await lookUpPullRequest(number, inputs.githubToken).catch((error: Error) => {
      lookupFailure = `Pull request ${number} could not be looked up: ${error.message}. `
      return undefined
    })
  }

  const isFork = headsToCheck(named, number, payload).some((head) => !isOwnRepository(head, event))
  if (isFork && !inputs.allowFork) {
    throw new Error(
      `${lookupFailure}This pull request comes from a fork, or its head is unknown, so an outsider could steer the ` +
        'agent. No token was used. To accept that, set `allow-fork-pull-request: true`.',
    )
  }
  if (lookupFailure) core.warning(`${lookupFailure}\`pr_context\` and the \`after PR opened\` mark are off.`)
  return { isPublic: isPublic(event), isFork, pullRequest: payload && describePullRequest(payload) }
}
