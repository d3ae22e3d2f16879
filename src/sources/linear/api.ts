// Reads from Linear, and the scope that every read is held to.
import type { z } from 'zod'
import type { Item, Mark } from '../../audit/log-format.js'
import { type Collected, type CursorPage, followCursor, uniqueBy } from '../../egress/cursor.js'
import { describeFailure } from '../../server/tool.js'
import type { SourceContext } from '../source.js'
import { type Kind, linkTo } from './links.js'
import { QUERIES } from './queries.js'
import { LINEAR } from './service.js'
import {
  type Comment,
  type Comments,
  type Document,
  type IssueRef,
  type ProjectHit,
  SHAPES,
  type Team,
} from './shapes.js'

const MAX_COMMENT_PAGES = 100

type Operation = keyof typeof QUERIES
type Data<Name extends Operation> = z.infer<(typeof SHAPES)[Name]>

function cursorPage({ nodes, pageInfo }: Comments): CursorPage<Comment> {
  return { items: nodes, next: pageInfo?.hasNextPage ? pageInfo.endCursor : undefined, hasMore: pageInfo?.hasNextPage }
}

export class LinearApi {
  constructor(readonly context: SourceContext) {}

  query<Name extends Operation>(name: Name, variables: object = {}, patienceMs?: number): Promise<Data<Name>> {
    const request = { method: 'POST', url: `https://${LINEAR.host}/graphql`, body: { query: QUERIES[name], variables } }
    // Each search has a limit of its own, far below the general one.
    const bucket = name.startsWith('search') ? name : ''
    return this.context.client.read(request, SHAPES[name] as z.ZodType, { bucket, patienceMs }) as Promise<Data<Name>>
  }

  async urlKey(): Promise<string> {
    return (await this.query('workspace')).organization.urlKey
  }

  /** Oldest first. Linear gives the newest first. */
  async allComments(kind: Kind, id: string, first: Comments): Promise<Collected<Comment>> {
    const readPage = async (after: string): Promise<CursorPage<Comment>> =>
      cursorPage((await this.query(`${kind}Comments`, { id, after })).owner.comments)
    const lists = await Promise.all([
      followCursor(cursorPage(first), readPage, MAX_COMMENT_PAGES),
      ...(kind === 'project' ? [this.discussion(id)] : []),
    ])
    const items = lists.flatMap((list) => list.items)
    return {
      items: uniqueBy(items, ({ id }) => id).sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt)),
      cutShort: lists.find((list) => list.cutShort)?.cutShort,
    }
  }

  private discussion(slugId: string): Promise<Collected<Comment>> {
    const readPage = async (after?: string): Promise<CursorPage<Comment>> => {
      const { nodes, pageInfo } = (await this.query('projectDiscussion', { id: slugId, after })).comments
      // This list spans the workspace, so the scope must not rest on Linear's filter.
      return cursorPage({ nodes: nodes.filter(({ project }) => project?.slugId === slugId), pageInfo })
    }
    return readPage().then(
      (first) => followCursor(first, readPage, MAX_COMMENT_PAGES),
      (error: unknown) => ({ items: [], cutShort: describeFailure(error) }),
    )
  }

  /** A `restricted` team lies inside a private one, so it needs naming too. */
  admitsTeam({ key, visibility }: Team): boolean {
    const { scope } = this.context
    return scope.length > 0 ? scope.includes(key.toUpperCase()) : visibility === 'public'
  }

  admitsIssue(issue: IssueRef): boolean {
    return !issue.trashed && this.admitsTeam(issue.team)
  }

  /** As in Linear itself, a project that teams share is open to each of them. */
  admitsProject({ trashed, teams }: Pick<ProjectHit, 'trashed' | 'teams'>): boolean {
    return !trashed && teams.nodes.some((team) => this.admitsTeam(team))
  }

  /** A document is as open as its owner. One whose owner is unknown is withheld. */
  async admitsDocument({ slugId, trashed, issue, project, team }: Document): Promise<boolean> {
    if (trashed) return false
    if (issue) return this.admitsIssue(issue)
    if (project) return this.admitsProject(project)
    if (team) return this.admitsTeam(team)
    const { cycle, initiative } = (await this.query('documentOwner', { id: slugId })).document
    const owner = cycle?.team ?? initiative?.leadTeam
    return owner ? this.admitsTeam(owner) : initiative?.visibility === 'public' && this.context.scope.length === 0
  }
}

export function linearItem(urlKey: string, kind: Kind, id: string, marks: Mark[]): Item & { link: string } {
  return { source: LINEAR.name, id, link: linkTo(urlKey, kind, id), marks }
}
