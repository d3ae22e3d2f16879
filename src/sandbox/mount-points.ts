import { spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { inspect, openFolder, trace } from './paths.js'
import { SYSTEM_ENV } from './system.js'

/** A folder that was made at `path`, or else what was moved from there to `aside`. */
interface Change {
  path: string
  aside?: string
}

/**
 * A mount needs a real folder to lie on, so a launch may have to make one in the workspace, or move a link away.
 * Removing that folder would lift the mount in every other sandbox, so the last one to end undoes all changes.
 */
export class MountPoints {
  private readonly folder: string
  private readonly journal: string
  private readonly lock: number

  constructor(runnerTemp: string) {
    this.folder = join(runnerTemp, 'context-sandbox-changes')
    this.journal = join(this.folder, 'journal.jsonl')
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 })
    this.lock = fs.openSync(this.folder, 'r')
    if (!this.flock('--shared')) throw new Error('flock failed. The sandbox needs util-linux.')
  }

  needFolder(path: string): void {
    const stats = inspect(path)
    if (stats?.isDirectory()) return
    if (stats) this.moveAside(path)
    this.record({ path })
    fs.mkdirSync(path, { recursive: true })
  }

  moveAside(path: string): void {
    const aside = join(fs.mkdtempSync(join(this.folder, 'aside-')), 'entry')
    this.record({ path, aside })
    fs.renameSync(path, aside)
  }

  release(): void {
    if (!inspect(this.journal) || !this.flock('--exclusive', '--nonblock') || !inspect(this.journal)) return
    const lines = fs.readFileSync(this.journal, 'utf8').trimEnd().split('\n')
    fs.rmSync(this.journal)
    for (const { path, aside } of lines.reverse().map((line) => JSON.parse(line) as Change)) {
      if (trace(dirname(path))?.real !== dirname(path)) continue
      openFolder(dirname(path))
      if (aside && inspect(aside)) {
        fs.rmSync(path, { recursive: true, force: true })
        fs.renameSync(aside, path)
      } else if (!aside && inspect(path)?.isDirectory() && fs.readdirSync(path).length === 0) fs.rmdirSync(path)
    }
  }

  private record(change: Change): void {
    fs.appendFileSync(this.journal, `${JSON.stringify(change)}\n`)
  }

  /** The lock belongs to the descriptor, so it lasts until this process ends, however it ends. */
  private flock(...flags: string[]): boolean {
    return spawnSync('flock', [...flags, '0'], { env: SYSTEM_ENV, stdio: [this.lock, 'ignore', 'ignore'] }).status === 0
  }
}
