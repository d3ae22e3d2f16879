const LINK_START = String.raw`https?://|notion://|(?<![\w./-])(?=[\w.-]{1,100}\.(?:app|so|com|site)/)`
/** Brackets, quotes, dashes and full-width punctuation end a link, and so does the next one. */
const LINK_CHARACTER = String.raw`(?!https?://)[^\s<>()[\]|"'\x60\u2013-\u2026\u3001\u3002\u3008-\u3011\uff01-\uff0f\uff1a-\uff1f]`
const LINK = new RegExp(`(?:${LINK_START})(?:${LINK_CHARACTER}){1,8000}`, 'gi')
/** Japanese and Chinese run on without a space. Only a title, which comes before the id, has such letters in a link. */
const UP_TO_PROSE = /^(?:.*[0-9a-f]{12})?[!-~]*/i
const TICKET_KEY = /(?<![A-Za-z0-9])[A-Za-z][A-Za-z0-9]{0,9}-\d{1,8}(?![A-Za-z0-9])/g

/** The links in a text, however they are wrapped, with or without their scheme. */
export function linksIn(text: string): URL[] {
  return (text.replaceAll('&amp;', '&').match(LINK) ?? []).flatMap((link) => {
    const bare = (UP_TO_PROSE.exec(link)?.[0] ?? '').replace(/^[a-z]+:\/\/|[.,;:!?*_~\\]{1,8}$/gi, '')
    // No host is that long, and parsing one can take quadratic time.
    return /^[^/?#]{256}|^[/\\]/.test(bare) ? [] : (URL.parse(`https://${bare}`) ?? [])
  })
}

/** What looks like a ticket's key outside links, in upper case. `UTF-8` is among them: only a tracker can tell. */
export function ticketKeysIn(text: string): string[] {
  const prose = text.replace(LINK, ' ').replace(/\\-|[\u2010\u2011]/g, '-')
  return [...new Set((prose.match(TICKET_KEY) ?? []).map((key) => key.toUpperCase()))]
}

/** A template's comments, with their example keys, are no part of what people read. In code, `<!--` opens none. */
export function withoutComments(markdown: string): string {
  const codeOrComment = /(```[^]*?```|`[^`\n]*`)|^ {0,3}<!--[^]*?(?:-->|(?![^]))|<!--(?:(?!<!--)[^])*?-->/gm
  return markdown.replace(codeOrComment, '$1 ')
}

/** An id as typed, without the quotes or brackets around it. */
export function unwrap(text: string): string {
  return text.trim().replace(/^[`"'<[(]{1,3}|[`"'>\]).,]{1,3}$/g, '')
}
