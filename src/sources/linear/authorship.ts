// Who wrote each kind of text in Linear, and when it last changed.
import type { Mark } from '../../audit/log-format.js'
import { clip } from '../../text/format.js'
import type { Entry } from '../layout.js'
import { latest, marksOf } from '../marks.js'
import type { PullRequest, SourceContext } from '../source.js'
import type { Comment, Document, IssueRef, ProjectHit } from './shapes.js'

export function issueMarks(pullRequest: PullRequest | undefined, issue: IssueRef): Mark[] {
  const { nodes: changes = [], pageInfo } = issue.history ?? {}
  const edits = changes
    .filter((change) => change.updatedDescription || change.toTitle)
    .map(({ updatedAt }) => updatedAt)
  // An edit may lie among the changes that were not read: before the last one that was, if the newest came first.
  const [first, last] = [changes[0]?.createdAt, changes.at(-1)?.createdAt]
  const unread = pageInfo?.hasNextPage ? [latest(first) > latest(last) ? last : issue.updatedAt] : []
  const isExternal = Boolean(issue.externalUserCreator ?? issue.creator?.guest)
  return marksOf(pullRequest, latest(issue.createdAt, ...edits, ...unread), isExternal)
}

export function documentMarks(
  pullRequest: PullRequest | undefined,
  document: Pick<Document, 'updatedAt' | 'creator'>,
): Mark[] {
  return marksOf(pullRequest, latest(document.updatedAt), Boolean(document.creator?.guest))
}

export function projectMarks(pullRequest: PullRequest | undefined, project: ProjectHit): Mark[] {
  return marksOf(
    pullRequest,
    latest(project.createdAt, project.documentContent?.updatedAt),
    Boolean(project.creator?.guest),
  )
}

function authorOf({ user, externalUser, botActor }: Comment): string {
  return externalUser?.name ?? user?.name ?? `${botActor?.name ?? 'unknown'} (bot)`
}

/** Each is cleaned alone, so that a key that one comment opens and another closes cannot hide those between. */
export function commentEntries({ pullRequest, clean }: SourceContext, comments: Comment[]): Entry[] {
  const byId = new Map(comments.map((comment) => [comment.id, comment]))
  return comments.map((comment) => {
    const parent = byId.get(comment.parentId ?? '')
    const isExternal = Boolean(comment.externalUser ?? comment.user?.guest)
    return {
      author: authorOf(comment),
      time: comment.createdAt,
      marks: marksOf(pullRequest, latest(comment.createdAt, comment.editedAt), isExternal),
      notes: [
        parent && `reply to ${authorOf(parent)}`,
        comment.quotedText && `on "${clip(clean(comment.quotedText), 200)}"`,
        comment.resolvedAt && 'resolved',
      ],
      text: clean(comment.body),
    }
  })
}
