import { ignoring } from '../../egress/service.js'
import { type Answer, refusal } from '../../server/tool.js'
import { linksIn } from '../references.js'
import type { Reader, Reference, SourceContext } from '../source.js'
import { NotionApi } from './api.js'
import { idOfLink, parseId } from './links.js'
import { readNode } from './read.js'
import { search } from './search.js'

export class NotionReader implements Reader {
  private readonly api: NotionApi

  constructor(context: SourceContext) {
    this.api = new NotionApi(context)
  }

  checkToken(): Promise<unknown> {
    return this.api.me()
  }

  async checkSetup(): Promise<string[]> {
    const { scope } = this.api.context
    const roots = await Promise.all(scope.map((id) => this.api.find(id).catch(ignoring('missing'))))
    const unknown = scope.filter((_, at) => !roots[at])
    return unknown.map(
      (id) => `\`notion-pages\` names ${id}, which does not exist or is not shared with the connection.`,
    )
  }

  search(query: string): Promise<Answer> {
    const id = this.api.context.tools.includes('notion_get_page') && parseId(query)
    return id ? readNode(this.api, id) : search(this.api, query)
  }

  getPage(idOrLink: string): Promise<Answer> {
    const id = parseId(idOrLink)
    if (!id)
      throw refusal('`id` must be a Notion id, or a Notion link that holds one. Find the page with notion_search.')
    return readNode(this.api, id)
  }

  referencesIn(text: string): Reference[] {
    return linksIn(text)
      .flatMap((link) => idOfLink(link) ?? [])
      .map((id) => ({
        kind: 'document',
        call: { tool: 'notion_get_page', argument: 'id', value: id },
        read: () => readNode(this.api, id),
      }))
  }
}
