import { linksIn, unwrap } from '../references.js'

const HOST = /(?:^|\.)notion\.(?:so|com|site)$/
/** At the end, since a title before it may itself end in hex digits. */
const TRAILING_ID = /(?:[0-9a-f]{32}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/i

/** 32 lower-case hex digits, the one form in which ids are compared, printed and sent. */
export function trailingId(text: string): string | undefined {
  return TRAILING_ID.exec(text.slice(-36))?.[0].replaceAll('-', '').toLowerCase()
}

/** `p` is the page that is open beside a database, which is the one meant. `v` is only a view. */
export function idOfLink({ hostname, pathname, searchParams }: URL): string | undefined {
  if (!HOST.test(hostname)) return undefined
  return trailingId(searchParams.get('p') ?? '') ?? trailingId(pathname.replace(/\/$/, ''))
}

/** An id or link, as a person would paste it. */
export function parseId(text: string): string | undefined {
  const [link] = linksIn(text)
  return link ? idOfLink(link) : /^[^\s/]+$/.test(text.trim()) ? trailingId(unwrap(text)) : undefined
}

/** Without the title that Notion's own links carry, since links are logged. */
export function linkTo(id: string): string {
  return `https://www.notion.so/${id}`
}

/** Anyone who holds a file link's signature can download the file. Any other link in a spec stays as it was written. */
export function cutSignatures(text: string): string {
  return text.replace(
    /(https?:\/\/[^\s"'<>?]{1,2000})(\?[^\s"'<>)`]+)?/g,
    (link, address: string, query: string = '') => {
      const isOwnFile =
        /^https:\/\/[\w.-]{0,100}notion[\w.-]{1,40}\//.test(address) && /[?&;](?:signature|sig|tok)=/.test(query)
      return isOwnFile || /[?&;]X-Amz-(?:Signature|Credential)=/i.test(query) ? address : link
    },
  )
}
