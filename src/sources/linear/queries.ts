// Every document that can reach Linear. The guard refuses any other, and the agent's text goes only into variables.

/** Linear archives finished work by itself, and every list leaves that out unless it is asked. */
const ALL = 'includeArchived: true'
const TEAM = 'team { key visibility }'
const TEAMS = 'teams(first: 20) { nodes { key visibility } }'
const AUTHORSHIP = 'createdAt updatedAt creator { name guest }'
const ISSUE_REF = `identifier title trashed state { name } ${TEAM} ${AUTHORSHIP} externalUserCreator { name }`

// `updatedAt` of an issue moves with its state, so only its history says when its text changed.
function history(first: number, edits: string): string {
  return `history(${ALL}, first: ${first}) { nodes { createdAt updatedAt ${edits} } pageInfo { hasNextPage } }`
}
const HISTORY = history(25, 'updatedDescription toTitle')
/** An issue of which only the title is shown. */
const LISTED = `${ISSUE_REF} ${history(5, 'toTitle')}`

const COMMENT_PAGE = `nodes { id parentId body quotedText createdAt editedAt resolvedAt
  user { name guest } externalUser { name } botActor { name } } pageInfo { hasNextPage endCursor }`

const MORE = 'pageInfo { hasNextPage }'
const DOCUMENT = `slugId title content trashed ${AUTHORSHIP} ${TEAM} issue { ${LISTED} } project { slugId name ${TEAMS} }`
const PROJECT = `slugId name description content trashed ${AUTHORSHIP} documentContent { updatedAt } status { name } ${TEAMS}`
const SEARCH = `term: $term, includeComments: true, ${ALL}`

function laterComments(name: string, owner: string): string {
  return `query ${name}($id: String!, $after: String!) { owner: ${owner}(id: $id) {
    comments(${ALL}, first: 100, after: $after) { ${COMMENT_PAGE} } } }`
}

export const QUERIES = {
  workspace: `query Workspace { organization { urlKey } teams(first: 250) { nodes { key visibility } ${MORE} } }`,

  searchIssues: `query SearchIssues($term: String!, $filter: IssueFilter) { searchIssues(${SEARCH}, filter: $filter, first: 15) {
    nodes { ${ISSUE_REF} description archivedAt ${HISTORY} comments(${ALL}, first: 20) { ${COMMENT_PAGE} } } totalCount } }`,

  searchDocuments: `query SearchDocuments($term: String!) { searchDocuments(${SEARCH}, first: 25) {
    nodes { ${DOCUMENT} comments(${ALL}, first: 5) { ${COMMENT_PAGE} } } ${MORE} } }`,

  searchProjects: `query SearchProjects($term: String!) { searchProjects(${SEARCH}, first: 25) {
    nodes { ${PROJECT} comments(${ALL}, first: 5) { ${COMMENT_PAGE} } } ${MORE} } }`,

  issue: `query Issue($id: String!) { issue(id: $id) { ${ISSUE_REF} description archivedAt priorityLabel ${HISTORY}
    assignee { name } project { slugId name } labels(first: 50) { nodes { name } } parent { ${LISTED} }
    children(${ALL}, first: 100) { nodes { ${LISTED} } ${MORE} }
    relations(${ALL}, first: 50) { nodes { type relatedIssue { ${LISTED} } } ${MORE} }
    inverseRelations(${ALL}, first: 50) { nodes { type issue { ${LISTED} } } ${MORE} }
    attachments(${ALL}, first: 50) { nodes { title subtitle url createdAt } ${MORE} }
    documents(${ALL}, first: 50) { nodes { slugId title trashed ${AUTHORSHIP} } ${MORE} }
    comments(${ALL}, first: 100) { ${COMMENT_PAGE} } } }`,

  issueComments: laterComments('IssueComments', 'issue'),
  documentComments: laterComments('DocumentComments', 'document'),
  projectComments: laterComments('ProjectComments', 'project'),

  // A project's own `comments` are only those on its overview.
  projectDiscussion: `query ProjectDiscussion($id: String!, $after: String) {
    comments(${ALL}, first: 100, after: $after, filter: { project: { slugId: { eq: $id } } }) {
      ${COMMENT_PAGE} nodes { project { slugId } } } }`,

  issuesForUrl: `query IssuesForUrl($url: String!) { attachmentsForURL(url: $url, first: 20) { nodes { issue { ${ISSUE_REF} } } } }`,

  issueForBranch: `query IssueForBranch($branch: String!) { issueVcsBranchSearch(branchName: $branch) { ${ISSUE_REF} } }`,

  document: `query Document($id: String!) { document(id: $id) { ${DOCUMENT} comments(${ALL}, first: 100) { ${COMMENT_PAGE} } } }`,

  // Linear calls these fields alpha or internal, so only the rare document that needs them depends on them.
  documentOwner: `query DocumentOwner($id: String!) { document(id: $id) {
    cycle { ${TEAM} } initiative { visibility leadTeam { key visibility } } } }`,

  project: `query Project($id: String!) { project(id: $id) { ${PROJECT} lead { name } targetDate
    documents(${ALL}, first: 50) { nodes { slugId title trashed ${AUTHORSHIP} } ${MORE} }
    externalLinks(first: 50) { nodes { label url } ${MORE} }
    issues(${ALL}, first: 50) { nodes { ${LISTED} } ${MORE} }
    comments(${ALL}, first: 100) { ${COMMENT_PAGE} } } }`,
} as const
