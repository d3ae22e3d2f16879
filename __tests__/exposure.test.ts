import { expect, test } from '@jest/globals'
import { prepareJob, pullRequestEvent, repositoryObject } from './support/index.js'

const repository = repositoryObject()
const fork = repositoryObject('private', 'outsider/shop')
const company = { github: { pullRequests: [{ number: 1 }, { number: 2, fork: 'outsider/shop' }] } }
const comment = (number) => ({ repository, issue: { number, pull_request: {} } })
const queued = (number) => ({
  repository,
  merge_group: { head_ref: `refs/heads/gh-readonly-queue/main/pr-${number}-abc123` },
})
const [PUBLIC, FORK] = ['allow-public-repository', 'allow-fork-pull-request']

test.each([
  ['a public repository', 'pull_request', pullRequestEvent({}, 'public'), {}, PUBLIC],
  ['a push to a public repository', 'push', { repository: repositoryObject('public') }, {}, PUBLIC],
  ['unknown visibility', 'schedule', {}, {}, PUBLIC],
  ['a fork', 'pull_request_target', pullRequestEvent({ fork: 'outsider/shop' }), {}, FORK],
  ['a review of a fork', 'pull_request_review', pullRequestEvent({ fork: 'outsider/shop' }), {}, FORK],
  ['a deleted fork', 'pull_request_target', pullRequestEvent({ fork: null }), {}, FORK],
  ['a pull request event without one', 'pull_request', { repository }, {}, FORK],
  ['a comment on a fork', 'issue_comment', comment(2), {}, FORK],
  ['a comment whose lookup fails', 'issue_comment', comment(1), { 'github-token': 'wrong' }, FORK],
  [
    'a run of a fork',
    'workflow_run',
    { repository, workflow_run: { head_repository: fork, pull_requests: [] } },
    {},
    FORK,
  ],
  ['a check of a fork', 'check_suite', { repository, check_suite: { head_branch: null, pull_requests: [] } }, {}, FORK],
  [
    'a run of ours that lists a fork',
    'workflow_run',
    { repository, workflow_run: { head_repository: repository, pull_requests: [{ number: 2 }] } },
    {},
    FORK,
  ],
  ['a queued fork', 'merge_group', queued(2), {}, FORK],
  ['an input that names a fork', 'workflow_dispatch', { repository }, { 'pull-request': '#2' }, FORK],
  [
    'a fork whose input names another',
    'pull_request_target',
    pullRequestEvent({ number: 2, fork: 'outsider/shop' }),
    { 'pull-request': 1 },
    FORK,
  ],
])('%s fails before any token is used, unless allowed', async (_, eventName, event, inputs, allow) => {
  const job = await prepareJob({ company, eventName, event, inputs })
  const main = await job.main()
  expect(main).toMatchObject({ code: 1, annotations: [{ level: 'error', message: expect.stringContaining(allow) }] })
  expect(job.services.requests.filter(({ service }) => service !== 'github')).toEqual([])
  expect((await job.use({ ...inputs, [allow]: 'TRUE' }).main()).code).toBe(0)
})

test.each([
  ['a push', 'push', { repository }, {}, false],
  ['an internal repository', 'push', { repository: repositoryObject('internal') }, {}, false],
  ['a comment on an issue', 'issue_comment', { repository, issue: { number: 2 } }, {}, false],
  ['a comment on a pull request', 'issue_comment', comment(1), {}, true],
  [
    'a run of a branch',
    'workflow_run',
    { repository, workflow_run: { head_repository: repository, pull_requests: [{ number: 1 }] } },
    {},
    true,
  ],
  ['a queued pull request', 'merge_group', queued(1), {}, true],
  [
    'a link as the input',
    'workflow_dispatch',
    { repository },
    { 'pull-request': `${repository.html_url}/pull/1/files` },
    true,
  ],
])(
  '%s runs, with pr_context only where there is a pull request',
  async (_, eventName, event, inputs, hasPullRequest) => {
    const job = await prepareJob({ company, eventName, event, inputs })
    expect((await job.main()).code).toBe(0)
    expect(job.outputs.tools.includes('pr_context')).toBe(hasPullRequest)
    expect(job.requests('github')).toHaveLength(hasPullRequest ? 1 : 0)
  },
)
