import type { Item, Mark } from '../../audit/log-format.js'
import { excerpt } from '../../search/excerpt.js'
import { couldConfirmGuess, hasEveryTerm, weightIn } from '../../search/match.js'
import { keywordsOf, type Term, termsOf } from '../../search/terms.js'
import { type Answer, describeFailure, ToolError } from '../../server/tool.js'
import { join, oneLine } from '../../text/format.js'
import { allMarks, showMarks } from '../marks.js'
import { type LinearApi, linearItem } from './api.js'
import { commentEntries, documentMarks, issueMarks, projectMarks } from './authorship.js'
import type { Kind } from './links.js'
import type { Comments, IssueHit } from './shapes.js'

const MOST_SHOWN = { issue: 10, document: 4, project: 3 }
const EXCERPT_LENGTH = 180
/** Issues are what most searches are after, so they do not wait long for the other two kinds. */
const SIDE_PATIENCE_MS = 3000

interface Hit {
  kind: Kind
  id: string
  title: string
  state: string
  text: string
  marks: Mark[]
  comments: Comments
}

interface Shown {
  lines: string
  item: Item
}

function issueHit(api: LinearApi, issue: IssueHit): Hit {
  const { identifier: id, title, description, comments } = issue
  const state = join([issue.state?.name, issue.archivedAt && 'archived'], ', ')
  const marks = issueMarks(api.context.pullRequest, issue)
  return { kind: 'issue', id, title: `${id} ${title}`, state, text: description ?? '', marks, comments }
}

async function findIssues(api: LinearApi, term: string, keys: string[]): Promise<Hit[]> {
  const { scope } = api.context
  const filter = { team: scope.length > 0 ? { key: { in: scope } } : { visibility: { eq: 'public' } } }
  // Text search seldom finds an issue by its key.
  const named = Promise.allSettled(keys.map((id) => api.query('issue', { id })))
  const found = (await api.query('searchIssues', { term, filter })).searchIssues.nodes
  const issues = [...(await named).flatMap((read) => (read.status === 'fulfilled' ? [read.value.issue] : [])), ...found]
  const isFirst = (issue: IssueHit, at: number): boolean =>
    issues.findIndex((other) => other.identifier === issue.identifier) === at
  return issues.filter((issue, at) => api.admitsIssue(issue) && isFirst(issue, at)).map((issue) => issueHit(api, issue))
}

async function findDocuments(api: LinearApi, term: string): Promise<Hit[]> {
  const { nodes } = (await api.query('searchDocuments', { term }, SIDE_PATIENCE_MS)).searchDocuments
  const admitted = await Promise.all(nodes.map((document) => api.admitsDocument(document)))
  return nodes
    .filter((_, at) => admitted[at])
    .map((document) => {
      const { slugId: id, title, content, comments } = document
      const marks = documentMarks(api.context.pullRequest, document)
      return { kind: 'document', id, title, state: 'document', text: content ?? '', marks, comments }
    })
}

async function findProjects(api: LinearApi, term: string): Promise<Hit[]> {
  const { nodes } = (await api.query('searchProjects', { term }, SIDE_PATIENCE_MS)).searchProjects
  return nodes
    .filter((project) => api.admitsProject(project))
    .map((project) => {
      const { slugId: id, name: title, description, content, comments } = project
      const marks = projectMarks(api.context.pullRequest, project)
      const state = join(['project', project.status?.name], ', ')
      return { kind: 'project', id, title, state, text: join([description, content], '\n'), marks, comments }
    })
}

/** Linear gives no snippet, so this finds the part that matches: the text, or else a comment. */
async function show(api: LinearApi, hit: Hit, terms: Term[]): Promise<Shown[]> {
  const { context } = api
  const [title, text] = [context.clean(hit.title), context.clean(hit.text)]
  let comments = commentEntries(context, hit.comments.nodes)
  const everything = (): string => [title, text, ...comments.map((comment) => comment.text)].join('\n')
  if (hit.comments.pageInfo?.hasNextPage && !hasEveryTerm(everything(), terms)) {
    const all = await api.allComments(hit.kind, hit.id, hit.comments)
    // Comments that were not read may hold a secret, or the match: nothing true can be said of this hit.
    if (all.cutShort) throw new ToolError(all.cutShort)
    comments = commentEntries(context, all.items)
  }
  if (couldConfirmGuess(everything(), terms)) return []

  const weights = comments.map((comment) => weightIn(comment.text, terms))
  const most = weights.reduce((a, b) => Math.max(a, b), 0)
  const comment = most > weightIn(text, terms) ? comments[weights.indexOf(most)] : undefined
  const item = linearItem(await api.urlKey(), hit.kind, hit.id, allMarks([hit.marks, comment?.marks ?? []]))
  const top = join(
    [`- ${oneLine(`${title} (${hit.state})`)}${showMarks(hit.marks)}`, hit.kind !== 'issue' && item.link],
    ' ',
  )
  const by = comment ? `comment by ${oneLine(comment.author)}${showMarks(comment.marks)}: ` : ''
  return [{ lines: join([top, by + excerpt(comment?.text ?? text, terms, EXCERPT_LENGTH)], '\n  '), item }]
}

async function searchOnce(api: LinearApi, query: string, keys: string[]): Promise<Answer> {
  const terms = termsOf(query)
  const gaps: string[] = []
  const failures: unknown[] = []
  const noting =
    (what: string) =>
    (error: unknown): [] => {
      failures.push(error)
      gaps.push(`${what}: ${describeFailure(error)}`)
      return []
    }
  const showKind = async (kind: Kind, finding: Promise<Hit[]>): Promise<Shown[]> => {
    const hits = await finding.catch(noting(`${kind}s were not searched`))
    const shown = await Promise.all(hits.map((hit) => show(api, hit, terms).catch(noting('a match is left out'))))
    return shown.flat()
  }
  const [issues, documents, projects] = await Promise.all([
    showKind('issue', findIssues(api, query, keys)),
    showKind('document', findDocuments(api, query)),
    showKind('project', findProjects(api, query)),
  ])
  const shown = [
    ...issues.slice(0, MOST_SHOWN.issue),
    ...documents.slice(0, MOST_SHOWN.document),
    ...projects.slice(0, MOST_SHOWN.project),
  ]
  // A failure must never read as "no results".
  if (shown.length === 0 && failures.length > 0) throw failures[0]
  if (shown.length === 0)
    return { text: 'No issue, document or project matches. Try fewer or other words.', empty: true }
  const hasMore = shown.length < issues.length + documents.length + projects.length
  return {
    text: join(
      [...shown.map(({ lines }) => lines), hasMore && 'These are the best matches. Add words to find others.'],
      '\n',
    ),
    items: shown.map(({ item }) => item),
    gaps,
  }
}

/** `keys` are the issues that the query names. A whole question that finds nothing is asked again as keywords. */
export async function search(api: LinearApi, query: string, keys: string[]): Promise<Answer> {
  const answer = await searchOnce(api, query, keys)
  const keywords = keywordsOf(query)
  const hasStopWords = keywords.length > 0 && keywords.length < query.trim().split(/\s+/).length
  return answer.empty && hasStopWords ? searchOnce(api, keywords.join(' '), keys) : answer
}
