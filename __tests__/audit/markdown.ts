import { marked } from 'marked'
import { parseFragment } from 'parse5'

/** Markdown as a GFM renderer and an HTML parser see it. Nothing is sanitized, so nothing hides a fault. */
export function rendered(markdown: string) {
  const page = { tags: [] as string[], links: [] as string[], text: '', bareText: '' }
  const visit = (node, quoted: boolean) => {
    if (node.nodeName === '#text') {
      page.text += node.value
      // GitHub makes mentions, issue links, emoji and math only of text outside `code` and `a`.
      if (!quoted) page.bareText += node.value
      return
    }
    page.tags.push([node.nodeName, ...(node.attrs ?? []).map(({ name }) => name)].join(' '))
    page.links.push(...(node.attrs ?? []).filter(({ name }) => name === 'href').map(({ value }) => value))
    for (const child of node.childNodes ?? []) visit(child, quoted || ['code', 'a'].includes(node.nodeName))
  }
  visit(parseFragment(marked.parse(markdown, { gfm: true, async: false })), false)
  return page
}
