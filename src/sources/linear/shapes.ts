// The replies to `queries.ts`, under the same names.
import { z } from 'zod'

const text = z.string().nullish()
const flag = z.boolean().nullish()
const time = z.string().refine((value) => !Number.isNaN(Date.parse(value)))
const Named = z.object({ name: z.string() }).nullish()
const User = z.object({ name: z.string(), guest: flag }).nullish()
const PageInfo = z.object({ hasNextPage: z.boolean(), endCursor: text })

function nodes<Node extends z.ZodType>(
  node: Node,
): z.ZodObject<{ nodes: z.ZodArray<Node>; pageInfo: z.ZodOptional<typeof PageInfo> }> {
  return z.object({ nodes: z.array(node), pageInfo: PageInfo.optional() })
}

const Team = z.object({ key: z.string(), visibility: z.string() })
const authorship = { createdAt: time, updatedAt: time, creator: User }
const History = nodes(z.object({ createdAt: time, updatedAt: time, updatedDescription: flag, toTitle: text }))
const IssueRef = z.object({
  ...authorship,
  externalUserCreator: Named,
  identifier: z.string().regex(/^[\w]+-\d+$/),
  title: z.string(),
  trashed: flag,
  state: Named,
  team: Team,
  history: History.optional(),
})
const slugId = z.string().regex(/^[\w-]+$/)
const DocumentRefs = nodes(z.object({ ...authorship, slugId, title: z.string(), trashed: flag }))

const Comment = z.object({
  id: z.string(),
  parentId: text,
  body: z.string(),
  quotedText: text,
  createdAt: time,
  editedAt: text,
  resolvedAt: text,
  user: User,
  externalUser: Named,
  botActor: z.object({ name: text }).nullish(),
})
const Comments = nodes(Comment)
const authored = { ...authorship, comments: Comments }

const IssueHit = IssueRef.extend({
  comments: Comments,
  description: text,
  archivedAt: text,
  history: History,
})

const Issue = IssueHit.extend({
  priorityLabel: text,
  assignee: Named,
  project: z.object({ slugId, name: z.string() }).nullish(),
  labels: nodes(z.object({ name: z.string() })),
  parent: IssueRef.nullish(),
  children: nodes(IssueRef),
  relations: nodes(z.object({ type: z.string(), relatedIssue: IssueRef })),
  inverseRelations: nodes(z.object({ type: z.string(), issue: IssueRef })),
  attachments: nodes(z.object({ title: z.string(), subtitle: text, url: z.string(), createdAt: text })),
  documents: DocumentRefs,
})

const Document = z.object({
  ...authored,
  slugId,
  title: z.string(),
  content: text,
  trashed: flag,
  team: Team.nullish(),
  issue: IssueRef.nullish(),
  project: z.object({ slugId, name: z.string(), teams: nodes(Team) }).nullish(),
})

const ProjectHit = z.object({
  ...authored,
  slugId,
  name: z.string(),
  description: text,
  content: text,
  trashed: flag,
  documentContent: z.object({ updatedAt: time }).nullish(),
  status: Named,
  teams: nodes(Team),
})

const Project = ProjectHit.extend({
  lead: Named,
  targetDate: text,
  documents: DocumentRefs,
  externalLinks: nodes(z.object({ label: text, url: z.string() })),
  issues: nodes(IssueRef),
})

const LaterComments = z.object({ owner: z.object({ comments: Comments }) })

export const SHAPES = {
  workspace: z.object({ organization: z.object({ urlKey: z.string() }), teams: nodes(Team) }),
  searchIssues: z.object({ searchIssues: nodes(IssueHit).extend({ totalCount: z.number() }) }),
  searchDocuments: z.object({ searchDocuments: nodes(Document) }),
  searchProjects: z.object({ searchProjects: nodes(ProjectHit) }),
  issue: z.object({ issue: Issue }),
  issueComments: LaterComments,
  documentComments: LaterComments,
  projectComments: LaterComments,
  projectDiscussion: z.object({ comments: nodes(Comment.extend({ project: z.object({ slugId }).nullish() })) }),
  issuesForUrl: z.object({ attachmentsForURL: nodes(z.object({ issue: IssueRef })) }),
  issueForBranch: z.object({ issueVcsBranchSearch: IssueRef.nullable() }),
  document: z.object({ document: Document }),
  documentOwner: z.object({
    document: z.object({
      cycle: z.object({ team: Team }).nullish(),
      initiative: z.object({ visibility: z.string(), leadTeam: Team.nullish() }).nullish(),
    }),
  }),
  project: z.object({ project: Project }),
}

export type Team = z.infer<typeof Team>
export type IssueRef = z.infer<typeof IssueRef>
export type IssueHit = z.infer<typeof IssueHit>
export type Issue = z.infer<typeof Issue>
export type Comment = z.infer<typeof Comment>
export type Comments = z.infer<typeof Comments>
export type Document = z.infer<typeof Document>
export type DocumentRefs = z.infer<typeof DocumentRefs>
export type ProjectHit = z.infer<typeof ProjectHit>
