// What Linear finds of each kind, held to the scope.
import type { Mark } from '../../audit/log-format.js'
import { ignoring } from '../../egress/service.js'
import { join } from '../../text/format.js'
import type { LinearApi } from './api.js'
import { documentMarks, issueMarks, projectMarks } from './authorship.js'
import type { Kind } from './links.js'
import type { Comments, IssueHit } from './shapes.js'

/** Issues are what most searches are after, so they do not wait long for the other two kinds. */
const SIDE_PATIENCE_MS = 3000

/** Linear filters only its best matches, and does not say how many. This many may have crowded others out. */
const MANY_CANDIDATES = 50

export interface Hit {
  kind: Kind
  id: string
  title: string
  state: string
  text: string
  marks: Mark[]
  comments: Comments
}

export interface Hits {
  hits: Hit[]
  /** Linear has more matches, and applied no scope to those that it gave. */
  hasUnchecked?: boolean
}

function issueHit(api: LinearApi, issue: IssueHit): Hit {
  const { identifier: id, title, description, comments } = issue
  const state = join([issue.state?.name, issue.archivedAt && 'archived'], ', ')
  const marks = issueMarks(api.context.pullRequest, issue)
  return { kind: 'issue', id, title: `${id} ${title}`, state, text: description ?? '', marks, comments }
}

/** Text search seldom finds an issue by its key. */
export async function findByKey(api: LinearApi, id: string): Promise<Hit[]> {
  const issue = (await api.query('issue', { id }).catch(ignoring('missing')))?.issue
  return issue && api.admitsIssue(issue) ? [issueHit(api, issue)] : []
}

async function findIssues(api: LinearApi, term: string): Promise<Hits> {
  const { scope } = api.context
  const filter = { team: scope.length > 0 ? { key: { in: scope } } : { visibility: { eq: 'public' } } }
  const { nodes, totalCount } = (await api.query('searchIssues', { term, filter })).searchIssues
  const hits = nodes.filter((issue) => api.admitsIssue(issue)).map((issue) => issueHit(api, issue))
  return { hits, hasUnchecked: totalCount >= MANY_CANDIDATES }
}

async function findDocuments(api: LinearApi, term: string): Promise<Hits> {
  const { nodes, pageInfo } = (await api.query('searchDocuments', { term }, SIDE_PATIENCE_MS)).searchDocuments
  const admitted = await Promise.all(nodes.map((document) => api.admitsDocument(document)))
  const hits = nodes
    .filter((_, at) => admitted[at])
    .map((document): Hit => {
      const { slugId: id, title, content, comments } = document
      const marks = documentMarks(api.context.pullRequest, document)
      return { kind: 'document', id, title, state: 'document', text: content ?? '', marks, comments }
    })
  return { hits, hasUnchecked: pageInfo?.hasNextPage }
}

async function findProjects(api: LinearApi, term: string): Promise<Hits> {
  const { nodes, pageInfo } = (await api.query('searchProjects', { term }, SIDE_PATIENCE_MS)).searchProjects
  const hits = nodes
    .filter((project) => api.admitsProject(project))
    .map((project): Hit => {
      const { slugId: id, name: title, description, content, comments } = project
      const marks = projectMarks(api.context.pullRequest, project)
      const state = join(['project', project.status?.name], ', ')
      return { kind: 'project', id, title, state, text: join([description, content], '\n'), marks, comments }
    })
  return { hits, hasUnchecked: pageInfo?.hasNextPage }
}

export const FINDERS = { issue: findIssues, document: findDocuments, project: findProjects }
