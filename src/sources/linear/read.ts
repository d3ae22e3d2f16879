// One issue, document or project, whole.
import type { Mark } from '../../audit/log-format.js'
import { ignoring } from '../../egress/service.js'
import type { Answer } from '../../server/tool.js'
import { join, timestamp } from '../../text/format.js'
import { body, commentSection, facts, heading, list } from '../layout.js'
import { allMarks, latest, marksOf, showMarks } from '../marks.js'
import { type LinearApi, linearItem } from './api.js'
import { commentEntries, documentMarks, issueMarks, projectMarks } from './authorship.js'
import { type Kind, linkTo, type Target } from './links.js'
import { notFound } from './service.js'
import type { Comments, DocumentRefs, Issue, IssueRef } from './shapes.js'

/** By the relation's type: what this issue is to the other, and the reverse. */
const RELATIONS: Record<string, [string, string]> = {
  blocks: ['Blocks', 'Blocked by'],
  duplicate: ['Duplicate of', 'Duplicated by'],
}

/** What the three kinds have in common once they are read. */
interface Sheet {
  id: string
  title: string
  marks: Mark[]
  facts: Parameters<typeof facts>[0]
  text: string | null | undefined
  lists: string[]
  /** The lists that Linear pages, by what they hold. */
  paged?: Record<string, { pageInfo?: { hasNextPage: boolean } }>
  comments: Comments
}

function issueLines(api: LinearApi, issues: (IssueRef | null | undefined)[]): string[] {
  const line = (issue: IssueRef): string =>
    `${issue.identifier} ${issue.title} (${issue.state?.name})${showMarks(issueMarks(api.context.pullRequest, issue))}`
  return issues.flatMap((issue) => (issue && api.admitsIssue(issue) ? [line(issue)] : []))
}

function documentLines(api: LinearApi, urlKey: string, { nodes }: DocumentRefs): string[] {
  return nodes
    .filter(({ trashed }) => !trashed)
    .map((document) => {
      const marks = showMarks(documentMarks(api.context.pullRequest, document))
      return `${document.title}${marks} ${linkTo(urlKey, 'document', document.slugId)}`
    })
}

function projectLine(urlKey: string, project: Issue['project']): string {
  return list('Project', project ? [`${project.name} ${linkTo(urlKey, 'project', project.slugId)}`] : [])
}

function relationLists(api: LinearApi, { relations, inverseRelations }: Issue): string[] {
  const related = [
    ...relations.nodes.map(({ type, relatedIssue }) => ({
      label: RELATIONS[type]?.[0] ?? 'Related',
      issue: relatedIssue,
    })),
    ...inverseRelations.nodes.map(({ type, issue }) => ({ label: RELATIONS[type]?.[1] ?? 'Related', issue })),
  ]
  const labels = [...new Set(related.map(({ label }) => label))]
  return labels.map((name) =>
    list(
      name,
      issueLines(
        api,
        related.flatMap(({ label, issue }) => (label === name ? issue : [])),
      ),
    ),
  )
}

async function issueSheet(api: LinearApi, id: string): Promise<Sheet> {
  const [{ issue }, urlKey] = await Promise.all([api.query('issue', { id }), api.urlKey()])
  if (!api.admitsIssue(issue)) throw notFound()
  const { pullRequest } = api.context
  const { children, relations, inverseRelations, attachments, documents } = issue
  const attachmentLines = attachments.nodes.map(({ title, subtitle, url, createdAt }) => {
    // Linear attaches the pull request as it opens, under a title that its author wrote.
    if (url === pullRequest?.url) return 'this pull request'
    return join([title, subtitle && `(${subtitle})`, url], ' ') + showMarks(marksOf(pullRequest, latest(createdAt)))
  })
  const creator = issue.externalUserCreator ?? issue.creator
  return {
    id: issue.identifier,
    title: `${issue.identifier} ${issue.title}`,
    marks: issueMarks(pullRequest, issue),
    facts: [
      issue.state?.name,
      issue.archivedAt && 'archived',
      issue.priorityLabel !== 'No priority' && issue.priorityLabel && `${issue.priorityLabel} priority`,
      issue.assignee && `assigned to ${issue.assignee.name}`,
      join([`created ${timestamp(issue.createdAt)}`, creator?.name], ' by '),
      list('labels', issue.labels.nodes.length > 0 ? [issue.labels.nodes.map(({ name }) => name).join(', ')] : []),
    ],
    text: issue.description,
    lists: [
      projectLine(urlKey, issue.project),
      list('Parent', issueLines(api, [issue.parent])),
      list('Children', issueLines(api, children.nodes)),
      ...relationLists(api, issue),
      list('Documents', documentLines(api, urlKey, documents)),
      list('Attachments', attachmentLines),
    ],
    paged: { children, relations, 'inverse relations': inverseRelations, attachments, documents },
    comments: issue.comments,
  }
}

async function documentSheet(api: LinearApi, id: string): Promise<Sheet> {
  const [{ document }, urlKey] = await Promise.all([api.query('document', { id }), api.urlKey()])
  if (!(await api.admitsDocument(document))) throw notFound()
  return {
    id: document.slugId,
    title: document.title,
    marks: documentMarks(api.context.pullRequest, document),
    facts: [join(['document', document.creator?.name], ' by '), `edited ${timestamp(document.updatedAt)}`],
    text: document.content,
    lists: [projectLine(urlKey, document.project), list('Issue', issueLines(api, [document.issue]))],
    comments: document.comments,
  }
}

async function projectSheet(api: LinearApi, id: string): Promise<Sheet> {
  const [{ project }, urlKey] = await Promise.all([api.query('project', { id }), api.urlKey()])
  if (!api.admitsProject(project)) throw notFound()
  const { documents, externalLinks, issues, lead, targetDate } = project
  return {
    id: project.slugId,
    title: project.name,
    marks: projectMarks(api.context.pullRequest, project),
    facts: ['project', project.status?.name, lead && `led by ${lead.name}`, targetDate && `due ${targetDate}`],
    text: join([project.description, project.content], '\n\n'),
    lists: [
      list('Documents', documentLines(api, urlKey, documents)),
      list(
        'Links',
        externalLinks.nodes.map(({ label, url }) => join([label, url], ' ')),
      ),
      list('Issues', issueLines(api, issues.nodes)),
    ],
    paged: { documents, links: externalLinks, issues },
    comments: project.comments,
  }
}

const SHEETS = { issue: issueSheet, document: documentSheet, project: projectSheet }

async function readKind(api: LinearApi, kind: Kind, id: string): Promise<Answer> {
  const sheet = await SHEETS[kind](api, id)
  const { items, cutShort } = await api.allComments(kind, sheet.id, sheet.comments)
  const comments = commentEntries(api.context, items)
  const subject = linearItem(
    await api.urlKey(),
    kind,
    sheet.id,
    allMarks([sheet, ...comments].map(({ marks }) => marks)),
  )
  const top = `${heading(sheet.title, sheet.marks)}\n${facts([subject.link, ...sheet.facts])}`
  const cutLists = Object.entries(sheet.paged ?? {}).filter(([, { pageInfo }]) => pageInfo?.hasNextPage)
  return {
    text: join(
      [top, body(api.context.clean(sheet.text ?? '')), join(sheet.lists, '\n'), commentSection(comments)],
      '\n\n',
    ),
    subject,
    gaps: [
      ...cutLists.map(([name]) => `it has more ${name} than are listed.`),
      ...(cutShort ? [`some comments are missing: ${cutShort}`] : []),
    ],
  }
}

/** Tries each of `kinds` in turn when the target does not say what it is. */
export async function readTarget(api: LinearApi, { kind, id, urlKey }: Target, kinds: Kind[]): Promise<Answer> {
  if (urlKey !== undefined && urlKey !== (await api.urlKey()).toLowerCase()) throw notFound()
  for (const candidate of kind ? [kind] : kinds) {
    const answer = await readKind(api, candidate, id).catch(ignoring('missing'))
    if (answer) return answer
  }
  throw notFound()
}
