import { chmodSync, lstatSync, readlinkSync, type Stats } from 'node:fs'
import { dirname, join } from 'node:path'
import { isInside } from '../action/runner-folders.js'
import { type Layer, link } from './layer.js'

const MAX_LINKS = 40

export function isInsideAny(path: string, folders: string[]): boolean {
  return folders.some((folder) => isInside(path, folder))
}

/** The folders above a path, nearest first. */
export function ancestors(path: string): string[] {
  return path === '/' ? [] : [dirname(path), ...ancestors(dirname(path))]
}

/** What is at a path, without following a link there. Nothing when it is missing or out of this user's reach. */
export function inspect(path: string | Buffer): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

/** Gives the owner full access to a folder. False for anything else. */
export function openFolder(path: Buffer | string): boolean {
  const stats = inspect(path)
  if (!stats?.isDirectory()) return false
  if ((stats.mode & 0o700) !== 0o700) chmodSync(path, stats.mode | 0o700)
  return true
}

export interface Traced {
  real: string
  isFolder: boolean
  /** The links on the way, which the sandbox needs for the same path to lead to the same place. */
  links: Layer[]
}

/** Resolves an absolute path. It gives up at a link in an `untrusted` folder, which could lead to any secret. */
export function trace(path: string, untrusted: string[] = []): Traced | undefined {
  const traced: Traced = { real: '/', isFolder: true, links: [] }
  const names = path.split('/')
  for (let name = names.shift(); name !== undefined; name = names.shift()) {
    if (name === '') continue
    const next = join(traced.real, name)
    const stats = inspect(next)
    if (!stats) return undefined
    if (!stats.isSymbolicLink()) {
      traced.real = next
      traced.isFolder = stats.isDirectory()
      continue
    }
    if (isInsideAny(next, untrusted) || traced.links.length === MAX_LINKS) return undefined
    const target = readlinkSync(next)
    traced.links.push(link(next, target))
    names.unshift(...target.split('/'))
    if (target.startsWith('/')) traced.real = '/'
  }
  return traced
}
