import { ToolError } from '../server/tool.js'
import type { Request, Route, Service } from './service.js'

export class GuardRefusal extends ToolError {
  constructor(reason: string) {
    super(`the guard refused a request: ${reason}.`)
  }
}

/** Whether a GraphQL document is one named query and nothing else. Strings and comments, which could hide a brace, are out. */
export function isSingleQuery(document: string): boolean {
  if (!/^query [A-Za-z]+[ (]/.test(document) || /["#]/.test(document)) return false
  let depth = 0
  for (let at = 0; at < document.length; at++) {
    if (document[at] === '{') depth++
    if (document[at] === '}' && --depth === 0) return at === document.length - 1
  }
  return false
}

function hasOnly(names: string[], allowed: string[] = []): boolean {
  return names.every((name) => allowed.includes(name)) && new Set(names).size === names.length
}

/** Gives the route that allows a request, or throws. The URL is checked as written, since parsing would resolve `..`. */
export function allowedRoute(service: Service, { method, url, body }: Request): Route {
  const origin = `https://${service.host}`
  if (!url.startsWith(`${origin}/`)) throw new GuardRefusal(`it is not for ${origin}`)

  const [, path = '', query = ''] = /^([\w./-]+)(?:\?([\w.~%=&+*-]*))?$/.exec(url.slice(origin.length)) ?? []
  const route = service.routes.find((candidate) => candidate.method === method && candidate.path.test(path))
  if (!route) throw new GuardRefusal('it matches no allowed route')

  if (!hasOnly([...new URLSearchParams(query).keys()], route.query)) throw new GuardRefusal('it has an extra parameter')
  const fields = route.json ?? route.form
  if (body && !(fields && hasOnly(Object.keys(body), fields))) throw new GuardRefusal('its body has an extra field')

  const document = body?.query
  if (
    route.documents &&
    !(typeof document === 'string' && route.documents.includes(document) && isSingleQuery(document))
  ) {
    throw new GuardRefusal('its GraphQL document is not one of the constant queries')
  }
  return route
}
