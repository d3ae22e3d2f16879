// Turns a company's Linear data into the objects that graphql's default resolver walks.
import { GraphQLError } from 'graphql'
import { COMPANY_NAME, DEFAULT_AUTHOR, DEFAULT_TIME, groupBy, hasWords, SLUG, uuid, wordsOf } from '../basics.js'
import type { LinearAuthor, LinearData, LinearDocument, LinearEntity, LinearIssue, LinearProject } from './data.js'
import { documentLink, issueLink, projectLink } from './data.js'

/** Linear filters only this many of a search's best matches. */
const SEARCH_CANDIDATES = 100

interface PageArguments {
  first?: number | null
  after?: string | null
  includeArchived?: boolean
}
interface SearchArguments extends PageArguments {
  term: string
  includeComments?: boolean
  filter?: IssueFilter | null
}
type Comparator = { eq?: string; neq?: string; in?: string[] | null }
type TeamFilter = { key?: Comparator; visibility?: Comparator }
type IssueFilter = { team?: TeamFilter; and?: IssueFilter[]; or?: IssueFilter[] }
type Team = { id: string; key: string; name: string; visibility: string }

function inputError(message: string, userPresentableMessage = message): GraphQLError {
  const extensions = { type: 'invalid input', code: 'INPUT_ERROR', userError: true, userPresentableMessage }
  return new GraphQLError(message, { extensions })
}

function found<T>(kind: string, entity: T | undefined): T {
  if (!entity) throw inputError(`Entity not found: ${kind}`, `Could not find referenced ${kind}.`)
  return entity
}

function isArchived(item: unknown): boolean {
  const { archivedAt, trashed } = item as LinearEntity
  return Boolean(archivedAt ?? trashed)
}

function connection<T>(all: T[] = [], toNode: (item: T) => unknown = (item) => item) {
  return ({ first, after, includeArchived }: PageArguments): object => {
    const items = includeArchived ? all : all.filter((item) => !isArchived(item))
    const start = after == null ? 0 : Number(/^cursor-(\d+)$/.exec(after)?.[1])
    const size = first ?? 50
    if (Number.isNaN(start) || size < 1 || size > 250) throw inputError('Argument Validation Error')
    const nodes = items.slice(start, start + size).map(toNode)
    const endCursor = nodes.length > 0 ? `cursor-${start + nodes.length}` : null
    return { nodes, pageInfo: { hasNextPage: start + size < items.length, endCursor } }
  }
}

function compares(value: string, to?: Comparator): boolean {
  return value === (to?.eq ?? value) && value !== to?.neq && (to?.in?.includes(value) ?? true)
}

function teamPasses(team: Team, filter?: TeamFilter | null): boolean {
  return compares(team.key, filter?.key) && compares(team.visibility, filter?.visibility)
}

function issuePasses(team: Team, filter?: IssueFilter | null): boolean {
  const passes = (part: IssueFilter): boolean => issuePasses(team, part)
  return teamPasses(team, filter?.team) && (filter?.and?.every(passes) ?? true) && (filter?.or?.some(passes) ?? true)
}

function actors(by: LinearAuthor = DEFAULT_AUTHOR): Partial<Record<'user' | 'externalUser' | 'botActor', object>> {
  const { name, kind } = typeof by === 'string' ? { name: by, kind: 'member' } : by
  if (kind === 'external') return { externalUser: { name } }
  if (kind === 'bot') return { botActor: { name } }
  return { user: { id: uuid(name), name, guest: kind === 'guest' } }
}

/** Newest first. They are archived with their owner. */
function commentNodes({ at = DEFAULT_TIME, archivedAt, comments = [] }: LinearEntity, name: string): object[] {
  const nodes = comments.map((comment, index) => {
    const createdAt = comment.at ?? new Date(Date.parse(at) + (index + 1) * 1000).toISOString()
    const times = { createdAt, updatedAt: comment.editedAt ?? createdAt, archivedAt }
    return { id: `${name}-comment-${index}`, ...comment, ...actors(comment.by), ...times }
  })
  return nodes.reverse().sort((a, b) => b.createdAt.localeCompare(a.createdAt))
}

function entityNode(entity: LinearEntity, name: string): object {
  const { at = DEFAULT_TIME, archivedAt, trashed } = entity
  const { user: creator, externalUser: externalUserCreator, botActor } = actors(entity.by)
  const comments = (page: PageArguments): object => connection(commentNodes(entity, name))(page)
  const times = { createdAt: at, updatedAt: entity.updatedAt ?? at, archivedAt }
  return { id: uuid(name), ...times, trashed, creator, externalUserCreator, botActor, comments }
}

/** Matches in the title come first. Words of one or two letters are ignored beside longer ones. */
function search<T extends LinearEntity & Pick<LinearProject, 'discussion'>>(
  entities: T[],
  textsOf: (entity: T) => [title: string, ...rest: (string | undefined)[]],
  toNode: (entity: T) => object,
  passes: (entity: T, filter?: IssueFilter | null) => boolean = () => true,
) {
  return (query: SearchArguments): object => {
    const words = wordsOf(query.term)
    const term = (words.some((word) => word.length > 2) ? words.filter((word) => word.length > 2) : words).join(' ')
    const matches = entities.filter((entity) => {
      const comments = query.includeComments
        ? [...(entity.comments ?? []), ...(entity.discussion ?? [])].map(({ body }) => body)
        : []
      const isListed = query.includeArchived || !isArchived(entity)
      return term !== '' && isListed && hasWords([...textsOf(entity), ...comments].join('\n'), term)
    })
    const byTitle = groupBy(matches, (entity) => (hasWords(textsOf(entity)[0], term) ? 'title' : 'body'))
    const candidates = [...(byTitle.get('title') ?? []), ...(byTitle.get('body') ?? [])].slice(0, SEARCH_CANDIDATES)
    const results = candidates.filter((entity) => passes(entity, query.filter))
    return { ...connection(results, toNode)(query), totalCount: candidates.length }
  }
}

export function linearRoot({ teams = {}, issues = [], documents = [], projects = [] }: LinearData): object {
  const teamKeyOf = (issue: LinearIssue): string => issue.key.replace(/-\d+$/, '')
  const team = (key: string): Team => ({ id: uuid(key), key, name: key, visibility: teams[key] ?? 'public' })
  const teamKeys = new Set([
    ...Object.keys(teams),
    ...issues.map(teamKeyOf),
    ...projects.flatMap((project) => project.teams),
    ...documents.flatMap((document) => document.team ?? document.cycle ?? []),
  ])
  const issuesById = new Map(
    issues.flatMap((issue) =>
      [issue.key, uuid(issue.key), ...(issue.previousKeys ?? [])].map((id) => [id.toUpperCase(), issue] as const),
    ),
  )
  const children = groupBy(issues, (issue) => issue.parent)
  const relations = issues.flatMap(({ key, relations = [] }) => relations.map((one) => ({ ...one, from: key })))
  const [outward, inward] = [groupBy(relations, ({ from }) => from), groupBy(relations, ({ to }) => to)]
  const attachments = issues.flatMap(({ key, attachments = [] }) => attachments.map((one) => ({ ...one, key })))
  const attachmentsByIssue = groupBy(attachments, ({ key }) => key)

  const bySlug = <T extends { slugId: string }>(all: T[], id: string): T | undefined =>
    all.find(({ slugId }) => id === slugId || id === uuid(slugId) || id.endsWith(`-${slugId}`))
  const issue = (id: string): object => issueNode(found('Issue', issuesById.get(id.toUpperCase())))
  const project = (id: string): object => projectNode(found('Project', bySlug(projects, id)))
  const documentsOf = (owner: 'issue' | 'project', id: string) => (page: PageArguments) =>
    connection(groupBy(documents, (one) => one[owner]).get(id), documentNode)(page)
  const relationNode = ({ type, from, to }: (typeof relations)[number]): object => {
    return { type, issue: () => issue(from), relatedIssue: () => issue(to) }
  }
  const attachmentNode = (one: (typeof attachments)[number]): object => {
    return { ...one, createdAt: one.at ?? DEFAULT_TIME, issue: () => issue(one.key) }
  }

  function issueNode(one: LinearIssue): object {
    return {
      ...entityNode({ updatedAt: one.history?.map(({ at, updatedAt = at }) => updatedAt).at(-1), ...one }, one.key),
      identifier: one.key,
      previousIdentifiers: one.previousKeys ?? [],
      url: issueLink(one),
      title: one.title,
      description: one.description,
      priorityLabel: one.priority ?? 'No priority',
      state: { name: one.state ?? 'Todo' },
      team: team(teamKeyOf(one)),
      assignee: one.assignee && actors(one.assignee).user,
      project: () => one.project && project(one.project),
      parent: () => one.parent && issue(one.parent),
      children: connection(children.get(one.key), issueNode),
      labels: connection(one.labels, (name) => ({ name })),
      history: connection(one.history?.toReversed(), (entry) => ({
        createdAt: entry.at,
        updatedAt: entry.updatedAt ?? entry.at,
        updatedDescription: entry.description,
        toTitle: entry.title,
        toState: entry.state && { name: entry.state },
      })),
      relations: connection(outward.get(one.key), relationNode),
      inverseRelations: connection(inward.get(one.key), relationNode),
      attachments: connection(attachmentsByIssue.get(one.key), attachmentNode),
      documents: documentsOf('issue', one.key),
    }
  }

  function documentNode(one: LinearDocument): object {
    const { slugId, title, content, initiative } = one
    return {
      ...entityNode(one, slugId),
      ...{ slugId, title, content, url: documentLink(one) },
      team: one.team && team(one.team),
      issue: () => one.issue && issue(one.issue),
      project: () => one.project && project(one.project),
      cycle: one.cycle && { team: team(one.cycle) },
      initiative: initiative && { ...initiative, leadTeam: initiative.leadTeam && team(initiative.leadTeam) },
    }
  }

  function projectNode(one: LinearProject): object {
    const { slugId, name, description = '', content, targetDate } = one
    return {
      ...entityNode(one, slugId),
      ...{ slugId, name, description, content, targetDate, url: projectLink(one) },
      documentContent: content === undefined ? null : { updatedAt: one.contentUpdatedAt ?? one.at ?? DEFAULT_TIME },
      status: { name: one.status ?? 'In Progress' },
      lead: one.lead && actors(one.lead).user,
      teams: connection(one.teams, team),
      issues: (page: PageArguments) => connection(groupBy(issues, (of) => of.project).get(slugId), issueNode)(page),
      documents: documentsOf('project', slugId),
      externalLinks: connection(one.links),
    }
  }

  return {
    viewer: actors().user,
    organization: { name: COMPANY_NAME, urlKey: SLUG },
    teams: (query: PageArguments & { filter?: TeamFilter }) =>
      connection([...teamKeys].map(team).filter((one) => teamPasses(one, query.filter)))(query),
    issue: ({ id }: { id: string }) => issue(id),
    project: ({ id }: { id: string }) => project(id),
    document: ({ id }: { id: string }) => documentNode(found('Document', bySlug(documents, id))),
    comments: (query: PageArguments & { filter?: { project?: { slugId?: Comparator } } }) => {
      const chosen = projects.filter(({ slugId }) => compares(slugId, query.filter?.project?.slugId))
      const nodes = chosen.flatMap(({ slugId, at, discussion: comments }) =>
        commentNodes({ at, comments }, `${slugId}-discussion`).map((node) => ({
          ...node,
          project: () => project(slugId),
        })),
      )
      return connection(nodes)(query)
    },
    searchIssues: search(
      issues,
      (one) => [one.title, one.description],
      issueNode,
      (one, filter) => issuePasses(team(teamKeyOf(one)), filter),
    ),
    searchDocuments: search(documents, (one) => [one.title, one.content], documentNode),
    searchProjects: search(projects, (one) => [one.name, one.description, one.content], projectNode),
    attachmentsForURL: (query: PageArguments & { url: string }) =>
      connection(groupBy(attachments, ({ url }) => url).get(query.url), attachmentNode)(query),
    issueVcsBranchSearch: ({ branchName }: { branchName: string }) => {
      const linked = issues.find(({ branch }) => branch === branchName)
      return linked && issueNode(linked)
    },
  }
}
