import { ignoring } from '../../egress/service.js'
import { type Answer, refusal } from '../../server/tool.js'
import { linksIn, ticketKeysIn } from '../references.js'
import type { PullRequest, Reader, Reference, SourceContext } from '../source.js'
import { LinearApi } from './api.js'
import { linkTo, parseTarget, type Target, targetOfLink } from './links.js'
import { readTarget } from './read.js'
import { search } from './search.js'
import type { IssueRef } from './shapes.js'

const MOST_KEYS_IN_QUERY = 3

export class LinearReader implements Reader {
  private readonly api: LinearApi

  constructor(context: SourceContext) {
    this.api = new LinearApi(context)
  }

  checkToken(): Promise<unknown> {
    return this.api.query('workspace')
  }

  async checkSetup(): Promise<string[]> {
    const { nodes, pageInfo } = (await this.api.query('workspace')).teams
    const unknown = this.api.context.scope.filter((key) => !nodes.some((team) => team.key.toUpperCase() === key))
    return pageInfo?.hasNextPage
      ? []
      : unknown.map((key) => `\`linear-teams\` names ${key}, but the token sees no such team.`)
  }

  async search(query: string): Promise<Answer> {
    const target = parseTarget(query)
    const mayRead = this.api.context.tools.includes(
      target?.kind === 'issue' ? 'linear_get_issue' : 'linear_get_document',
    )
    if (mayRead && target?.urlKey) return readTarget(this.api, target, [])
    const keys = (await this.issueKeysIn(query)).slice(0, MOST_KEYS_IN_QUERY)
    const isOneKey = mayRead && target?.kind === 'issue' && keys[0] === target.id
    const direct = isOneKey ? await readTarget(this.api, target, []).catch(ignoring('missing')) : undefined
    return direct ?? search(this.api, query, keys)
  }

  getIssue(id: string): Promise<Answer> {
    const target = parseTarget(id)
    if (!target) throw refusal("`id` must be an issue's key, such as ENG-123, its UUID or its link.")
    if (target.kind && target.kind !== 'issue')
      throw refusal(`that is a ${target.kind}. Read it with linear_get_document.`)
    return readTarget(this.api, target, ['issue'])
  }

  getDocument(id: string): Promise<Answer> {
    const target = parseTarget(id)
    if (!target) throw refusal("`id` must be a document's or project's link or id. Find one with linear_search.")
    if (target.kind === 'issue') throw refusal('that is an issue. Read it with linear_get_issue.')
    return readTarget(this.api, target, ['document', 'project'])
  }

  async referencesIn(text: string): Promise<Reference[]> {
    const urlKey = (await this.api.urlKey()).toLowerCase()
    const linked = linksIn(text).flatMap((link) => targetOfLink(link) ?? [])
    // As in a dependency's release notes, a key may be the label of a link to another workspace.
    const isOurs = new Map(linked.map((target) => [target.id, target.urlKey === urlKey]))
    const keys = (await this.issueKeysIn(text)).filter((key) => isOurs.get(key) ?? true)
    const named = keys.map((id): Target => ({ kind: 'issue', id }))
    return [...named, ...linked.filter((target) => target.urlKey === urlKey)].map((target) => this.reference(target))
  }

  linkedTo({ url, branch }: PullRequest): Record<string, Promise<Reference[]>> {
    const references = (issues: (IssueRef | null)[]): Reference[] =>
      issues.flatMap((issue) =>
        issue && this.api.admitsIssue(issue) ? [this.reference({ kind: 'issue', id: issue.identifier })] : [],
      )
    const byUrl = this.api.query('issuesForUrl', { url })
    const byBranch = branch ? this.api.query('issueForBranch', { branch }) : Promise.resolve(undefined)
    return {
      'linked to the pull request in Linear': byUrl.then((data) =>
        references(data.attachmentsForURL.nodes.map(({ issue }) => issue)),
      ),
      'linked to the branch in Linear': byBranch.then((data) => references([data?.issueVcsBranchSearch ?? null])),
    }
  }

  /** Only a team's key makes a ticket, which `UTF-8` and `SHA-256` lack. */
  private async issueKeysIn(text: string): Promise<string[]> {
    const keys = ticketKeysIn(text)
    if (keys.length === 0) return []
    const { nodes, pageInfo } = (await this.api.query('workspace')).teams
    const teams = new Set(nodes.filter((team) => this.api.admitsTeam(team)).map(({ key }) => key.toUpperCase()))
    return keys.filter((key) => pageInfo?.hasNextPage || teams.has(key.slice(0, key.indexOf('-'))))
  }

  private reference(target: Target): Reference {
    const { kind = 'issue', id, urlKey = '' } = target
    const read = (): Promise<Answer> => readTarget(this.api, target, [])
    return kind === 'issue'
      ? { kind: 'ticket', call: { tool: 'linear_get_issue', argument: 'id', value: id }, read }
      : {
          kind: 'document',
          call: { tool: 'linear_get_document', argument: 'id', value: linkTo(urlKey, kind, id) },
          read,
        }
  }
}
