import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { type Layer, readOnly, replacedFile } from './layer.js'
import { inspect, isInsideAny, trace } from './paths.js'

/** The sections that git needs to read a repository. Tokens go in others: http, url, credential, include. */
const KEPT_SECTION = /^\s*\[(core|extensions|index|sparse|remote|branch|submodule|user)(\s+"[^"]*")?\]\s*$/i
const KEPT_LINE = /^\s*(?!sshcommand|askpass|gitproxy|proxy)[a-z][\w-]*\s*(=.*)?$/i
const URL_LOGIN = /(?<=:\/\/)[^/\s]*@/g
const NAMED_FILE = /(?:^[ \t]*path[ \t]*=[ \t]*|--file[= ])"?([^"\r\n]+)/gim

/** A git config file with every place for a credential left out. */
export function withoutCredentials(config: string): string {
  let keeping = false
  const lines = config.replace(/\\\r?\n/g, '').split(/\r?\n/)
  const kept = lines.filter((line) => {
    if (!/^\s*\[/.test(line)) return keeping && KEPT_LINE.test(line)
    keeping = KEPT_SECTION.test(line)
    return keeping
  })
  return `${kept.join('\n').replace(URL_LOGIN, '')}\n`
}

function subfolders(folder: string): string[] {
  if (!inspect(folder)?.isDirectory()) return []
  const entries = readdirSync(folder, { withFileTypes: true })
  return entries.filter((entry) => entry.isDirectory()).map((entry) => join(folder, entry.name))
}

/** The config files of a git folder, its submodules and its worktrees. A submodule's name may hold slashes. */
function configFiles(folder: string): string[] {
  if (!inspect(join(folder, 'HEAD'))?.isFile() && !inspect(join(folder, 'config'))?.isFile()) {
    return subfolders(folder).flatMap(configFiles)
  }
  const nested = ['modules', 'worktrees'].flatMap((name) => subfolders(join(folder, name)))
  return [join(folder, 'config'), join(folder, 'config.worktree'), ...nested.flatMap(configFiles)]
}

/**
 * Makes a `.git` folder or file read-only, and hides its credentials. All of it is read-only, because a file such as
 * `commondir` could point git at another config.
 */
export function gitLayers(dotGit: string, workFolders: string[]): Layer[] {
  const shown = (path: string): string[] => {
    const real = trace(path)?.real
    return real && isInsideAny(real, workFolders) ? [real] : []
  }
  const shownFile = (path: string): string[] => shown(path).filter((real) => inspect(real)?.isFile())

  const pointer = inspect(dotGit)?.isFile() ? /^gitdir: (.+)/.exec(readFileSync(dotGit, 'utf8'))?.[1] : undefined
  const folders = shown(resolve(dirname(dotGit), pointer ?? dotGit))
  const configs = folders.flatMap(configFiles).flatMap(shownFile)
  const hooks = folders.flatMap((folder) => shown(join(folder, 'hooks')))
  return [
    ...[...shown(dotGit), ...folders, ...hooks].map(readOnly),
    ...configs.flatMap((config) => {
      const text = readFileSync(config, 'utf8')
      const named = [...text.matchAll(NAMED_FILE)].flatMap(([, path = '']) =>
        [dirname(config), dirname(dotGit)].flatMap((base) => shownFile(resolve(base, path.trim()))),
      )
      return [...named.map((path) => replacedFile(path)), replacedFile(config, withoutCredentials(text))]
    }),
  ]
}
