import { linksIn, unwrap } from '../references.js'

export type Kind = 'issue' | 'document' | 'project'

export interface Target {
  /** Absent for a bare id, which could name any of them. */
  kind?: Kind
  id: string
  /** The workspace that a link names. Another workspace's ENG-1 is another issue. */
  urlKey?: string
}

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/

/** A document's or project's slug is its title, then its id. */
function idOfSlug(slug: string): string {
  return UUID.exec(slug)?.[0] ?? slug.slice(slug.lastIndexOf('-') + 1)
}

export function targetOfLink({ hostname, pathname }: URL): Target | undefined {
  const [, urlKey, kind, slug] = /^\/([\w-]+)\/(issue|document|project)\/([^/]+)/.exec(pathname.toLowerCase()) ?? []
  if (!/^(?:www\.)?linear\.app$/.test(hostname) || !slug) return undefined
  const id = kind === 'issue' ? slug.toUpperCase() : idOfSlug(slug)
  return /^[\w-]{1,40}$/.test(id) ? { kind: kind as Kind, id, urlKey } : undefined
}

/** A key, id or link, as a person would paste it. */
export function parseTarget(text: string): Target | undefined {
  const [link] = linksIn(text)
  if (link) return targetOfLink(link)
  const id = unwrap(text.normalize('NFKC')).toLowerCase()
  const [, team, number] = /^#?([a-z][a-z0-9]{0,9}) ?[-‐–— ] ?(\d{1,8})$/.exec(id) ?? []
  if (team) return { kind: 'issue', id: `${team.toUpperCase()}-${number}` }
  return /^[\w-]{1,200}$/.test(id) ? { id: idOfSlug(id) } : undefined
}

/** Without the title that Linear's own links carry, since links are logged. */
export function linkTo(urlKey: string, kind: Kind, id: string): string {
  return `https://linear.app/${encodeURIComponent(urlKey)}/${kind}/${id}`
}
