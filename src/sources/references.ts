const LINK = /(?:https?:\/\/|notion:\/\/|(?<![\w./-])(?=[\w.-]{1,100}\.(?:app|so|com|site)\/))[^\s<>()[\]|"'`]+/gi
const TICKET_KEY = /(?<![A-Za-z0-9])[A-Za-z][A-Za-z0-9]{0,9}-\d{1,8}(?![A-Za-z0-9])/g

/** The links in a text, however they are wrapped, with or without their scheme. */
export function linksIn(text: string): URL[] {
  return (text.replaceAll('&amp;', '&').match(LINK) ?? []).flatMap((link) => {
    const bare = link.replace(/^[a-z]+:\/\//i, '').replace(/[.,;:!?*_\\]{1,8}$/, '')
    // No host is that long, and parsing one can take quadratic time.
    return /^[^/?#]{256}|^[/\\]/.test(bare) ? [] : (URL.parse(`https://${bare}`) ?? [])
  })
}

/** What looks like a ticket's key outside links, in upper case. `UTF-8` is among them: only a tracker can tell. */
export function ticketKeysIn(text: string): string[] {
  return [...new Set((text.replace(LINK, ' ').match(TICKET_KEY) ?? []).map((key) => key.toUpperCase()))]
}

/** An id as typed, without the quotes or brackets around it. */
export function unwrap(text: string): string {
  return text.trim().replace(/^[`"'<[(]{1,3}|[`"'>\]).,]{1,3}$/g, '')
}
