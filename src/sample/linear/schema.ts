// The part of Linear's API that the stand-in serves. Every field and argument has the same name and type there.

const PAGE = 'first: Int, after: String, includeArchived: Boolean'
const SEARCH = `term: String!, ${PAGE}, includeComments: Boolean`
const ENTITY = `id: ID! url: String! createdAt: DateTime! updatedAt: DateTime! archivedAt: DateTime trashed: Boolean
  creator: User comments(${PAGE}): CommentConnection!`

const ISSUE = `${ENTITY} identifier: String! previousIdentifiers: [String!]! title: String! description: String
  priorityLabel: String! state: WorkflowState! team: Team! assignee: User externalUserCreator: ExternalUser
  botActor: ActorBot project: Project parent: Issue children(${PAGE}): IssueConnection!
  labels(${PAGE}): IssueLabelConnection! history(${PAGE}): IssueHistoryConnection!
  relations(${PAGE}): IssueRelationConnection! inverseRelations(${PAGE}): IssueRelationConnection!
  attachments(${PAGE}): AttachmentConnection! documents(${PAGE}): DocumentConnection!`

const DOCUMENT = `${ENTITY} slugId: String! title: String! content: String
  team: Team issue: Issue project: Project cycle: Cycle initiative: Initiative`

const PROJECT = `${ENTITY} slugId: String! name: String! description: String! content: String
  documentContent: DocumentContent status: ProjectStatus! lead: User targetDate: TimelessDate
  teams(${PAGE}): TeamConnection! issues(${PAGE}): IssueConnection! documents(${PAGE}): DocumentConnection!
  externalLinks(${PAGE}): EntityExternalLinkConnection!`

const CONNECTIONS = 'Attachment Comment Document EntityExternalLink Issue IssueHistory IssueLabel IssueRelation Team'
  .split(' ')
  .map((node) => `type ${node}Connection { nodes: [${node}!]! pageInfo: PageInfo! }`)

const SEARCHABLE = Object.entries({ Issue: ISSUE, Document: DOCUMENT, Project: PROJECT }).map(
  ([name, fields]) => `type ${name} { ${fields} } type ${name}SearchResult { ${fields} }
    type ${name}SearchPayload { nodes: [${name}SearchResult!]! pageInfo: PageInfo! totalCount: Float! }`,
)

export const LINEAR_SDL = `
  scalar DateTime
  scalar TimelessDate
  enum TeamVisibility { public private restricted }
  enum InitiativeVisibility { public private restricted }

  input StringComparator { eq: String in: [String!] }
  input TeamVisibilityComparator { eq: TeamVisibility neq: TeamVisibility in: [TeamVisibility!] }
  input TeamFilter { key: StringComparator visibility: TeamVisibilityComparator }
  input NullableProjectFilter { slugId: StringComparator }
  input CommentFilter { project: NullableProjectFilter }
  input IssueFilter { team: TeamFilter and: [IssueFilter!] or: [IssueFilter!] }

  type Query {
    viewer: User!
    organization: Organization!
    teams(${PAGE}, filter: TeamFilter): TeamConnection!
    issue(id: String!): Issue!
    document(id: String!): Document!
    project(id: String!): Project!
    comments(${PAGE}, filter: CommentFilter): CommentConnection!
    searchIssues(${SEARCH}, filter: IssueFilter): IssueSearchPayload!
    searchDocuments(${SEARCH}): DocumentSearchPayload!
    searchProjects(${SEARCH}): ProjectSearchPayload!
    attachmentsForURL(url: String!, ${PAGE}): AttachmentConnection!
    issueVcsBranchSearch(branchName: String!): Issue
  }

  type PageInfo { hasNextPage: Boolean! endCursor: String }
  type Organization { name: String! urlKey: String! }
  type Team { id: ID! key: String! name: String! visibility: TeamVisibility! }
  type User { id: ID! name: String! guest: Boolean! }
  type ExternalUser { name: String! }
  type ActorBot { name: String }
  type WorkflowState { name: String! }
  type ProjectStatus { name: String! }
  type IssueLabel { name: String! }
  type Cycle { team: Team! }
  type Initiative { visibility: InitiativeVisibility! leadTeam: Team }
  type DocumentContent { updatedAt: DateTime! }
  type EntityExternalLink { label: String! url: String! }
  type IssueRelation { type: String! issue: Issue! relatedIssue: Issue! }
  type Attachment { title: String! subtitle: String url: String! createdAt: DateTime! issue: Issue! }
  type IssueHistory {
    createdAt: DateTime! updatedAt: DateTime! updatedDescription: Boolean toTitle: String toState: WorkflowState
  }
  type Comment {
    id: ID! parentId: String body: String! quotedText: String createdAt: DateTime! updatedAt: DateTime!
    editedAt: DateTime resolvedAt: DateTime user: User externalUser: ExternalUser botActor: ActorBot project: Project
  }
  ${[...CONNECTIONS, ...SEARCHABLE].join('\n')}
`
