// Every document that can reach Linear. The guard refuses any other, and the agent's text goes only into variables.

const TEAM = 'team { key visibility }'
const TEAMS = 'teams(first: 20) { nodes { key visibility } }'
const AUTHORSHIP = 'createdAt updatedAt creator { name guest }'
const ISSUE_REF = `identifier title trashed state { name } ${TEAM} ${AUTHORSHIP} externalUserCreator { name }`

// `updatedAt` of an issue moves with its state, so only its history says when its text changed.
const HISTORY = `history(first: 25) { nodes { createdAt updatedAt updatedDescription toTitle } pageInfo { hasNextPage } }`

const COMMENT_PAGE = `nodes { id parentId body quotedText createdAt editedAt resolvedAt
  user { name guest } externalUser { name } botActor { name } } pageInfo { hasNextPage endCursor }`

const MORE = 'pageInfo { hasNextPage }'
const DOCUMENT = `slugId title content trashed ${AUTHORSHIP} ${TEAM} issue { ${ISSUE_REF} } project { slugId name ${TEAMS} }`
const PROJECT = `slugId name description content trashed ${AUTHORSHIP} documentContent { updatedAt } status { name } ${TEAMS}`
const SEARCH = 'term: $term, includeComments: true, includeArchived: true'

function laterComments(name: string, owner: string): string {
  return `query ${name}($id: String!, $after: String!) { owner: ${owner}(id: $id) {
    comments(first: 100, after: $after) { ${COMMENT_PAGE} } } }`
}

export const QUERIES = {
  workspace: `query Workspace { organization { urlKey } teams(first: 250) { nodes { key visibility } ${MORE} } }`,

  searchIssues: `query SearchIssues($term: String!, $filter: IssueFilter) { searchIssues(${SEARCH}, filter: $filter, first: 15) {
    nodes { ${ISSUE_REF} description archivedAt ${HISTORY} comments(first: 20) { ${COMMENT_PAGE} } } } }`,

  searchDocuments: `query SearchDocuments($term: String!) { searchDocuments(${SEARCH}, first: 25) {
    nodes { ${DOCUMENT} comments(first: 5) { ${COMMENT_PAGE} } } ${MORE} } }`,

  searchProjects: `query SearchProjects($term: String!) { searchProjects(${SEARCH}, first: 25) {
    nodes { ${PROJECT} comments(first: 5) { ${COMMENT_PAGE} } } ${MORE} } }`,

  issue: `query Issue($id: String!) { issue(id: $id) { ${ISSUE_REF} description archivedAt priorityLabel ${HISTORY}
    assignee { name } project { slugId name } labels(first: 50) { nodes { name } } parent { ${ISSUE_REF} }
    children(first: 100) { nodes { ${ISSUE_REF} } ${MORE} }
    relations(first: 50) { nodes { type relatedIssue { ${ISSUE_REF} } } ${MORE} }
    inverseRelations(first: 50) { nodes { type issue { ${ISSUE_REF} } } ${MORE} }
    attachments(first: 50) { nodes { title subtitle url createdAt } ${MORE} }
    documents(first: 50) { nodes { slugId title trashed ${AUTHORSHIP} } ${MORE} }
    comments(first: 100) { ${COMMENT_PAGE} } } }`,

  issueComments: laterComments('IssueComments', 'issue'),
  documentComments: laterComments('DocumentComments', 'document'),
  projectComments: laterComments('ProjectComments', 'project'),

  issuesForUrl: `query IssuesForUrl($url: String!) { attachmentsForURL(url: $url, first: 20) { nodes { issue { ${ISSUE_REF} } } } }`,

  issueForBranch: `query IssueForBranch($branch: String!) { issueVcsBranchSearch(branchName: $branch) { ${ISSUE_REF} } }`,

  document: `query Document($id: String!) { document(id: $id) { ${DOCUMENT} comments(first: 100) { ${COMMENT_PAGE} } } }`,

  // Linear calls these fields alpha or internal, so only the rare document that needs them depends on them.
  documentOwner: `query DocumentOwner($id: String!) { document(id: $id) {
    cycle { ${TEAM} } initiative { visibility leadTeam { key visibility } } } }`,

  project: `query Project($id: String!) { project(id: $id) { ${PROJECT} lead { name } targetDate
    documents(first: 50) { nodes { slugId title trashed ${AUTHORSHIP} } ${MORE} }
    externalLinks(first: 50) { nodes { label url } ${MORE} }
    issues(first: 50) { nodes { ${ISSUE_REF} } ${MORE} }
    comments(first: 100) { ${COMMENT_PAGE} } } }`,
} as const
