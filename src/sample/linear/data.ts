import { SLUG, slugOf } from '../basics.js'

export type Visibility = 'public' | 'private' | 'restricted'

/** A bare name is a member of the company. */
export type LinearAuthor = string | { name: string; kind: 'guest' | 'external' | 'bot' }

/** Times are ISO strings, such as `daysAgo(3)` gives. */
export interface Written {
  by?: LinearAuthor
  at?: string
}

export interface LinearComment extends Written {
  body: string
  id?: string
  parentId?: string
  quotedText?: string
  editedAt?: string
  resolvedAt?: string
}

export interface LinearEntity extends Written {
  /** For an issue, it defaults to the last change in its history. */
  updatedAt?: string
  archivedAt?: string
  trashed?: boolean
  /** Oldest first. */
  comments?: LinearComment[]
}

export interface LinearIssue extends LinearEntity {
  /** Such as `ENG-1`. Its prefix is the team. */
  key: string
  title: string
  description?: string
  state?: string
  priority?: string
  assignee?: string
  labels?: string[]
  /** A project's `slugId`. */
  project?: string
  /** An issue's key. */
  parent?: string
  /** The other issue gets the inverse relation. */
  relations?: { type: 'blocks' | 'duplicate' | 'related' | 'similar'; to: string }[]
  attachments?: { title: string; url: string; subtitle?: string; at?: string }[]
  /** Oldest first. Each entry holds the new state or title, or says that the description changed. */
  history?: { at: string; updatedAt?: string; state?: string; title?: string; description?: true }[]
  previousKeys?: string[]
  branch?: string
}

/** Give it one owner. With none, it reads like a document of a release. */
export interface LinearDocument extends LinearEntity {
  slugId: string
  title: string
  content?: string
  team?: string
  issue?: string
  project?: string
  /** The key of the cycle's team. */
  cycle?: string
  initiative?: { visibility: Visibility; leadTeam?: string }
}

export interface LinearProject extends LinearEntity {
  slugId: string
  name: string
  teams: string[]
  description?: string
  content?: string
  contentUpdatedAt?: string
  status?: string
  lead?: string
  targetDate?: string
  /** Oldest first. `comments` are only those on the overview. */
  discussion?: LinearComment[]
  links?: { label: string; url: string }[]
}

export interface LinearData {
  /** By key. A team that is only named by an issue, a project or a document is public. */
  teams?: Record<string, Visibility>
  issues?: LinearIssue[]
  documents?: LinearDocument[]
  projects?: LinearProject[]
}

export function issueLink({ key, title }: Pick<LinearIssue, 'key' | 'title'>): string {
  return `https://linear.app/${SLUG}/issue/${key}/${slugOf(title).toLowerCase()}`
}

export function documentLink({ slugId, title }: Pick<LinearDocument, 'slugId' | 'title'>): string {
  return `https://linear.app/${SLUG}/document/${slugOf(`${title} ${slugId}`).toLowerCase()}`
}

export function projectLink({ slugId, name }: Pick<LinearProject, 'slugId' | 'name'>): string {
  return `https://linear.app/${SLUG}/project/${slugOf(`${name} ${slugId}`).toLowerCase()}`
}
