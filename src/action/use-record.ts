import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { SetAside } from './set-aside.js'

export const USE_FOLDER_PREFIX = 'context-proxy-'

export const PERMISSIONS = ['shell', 'write', 'web'] as const
export type Permission = (typeof PERMISSIONS)[number]

/** What main leaves for `context-proxy finish` and `context-sandbox` about one use of the action. It holds no secret. */
export interface UseRecord {
  /** This use's 0700 folder under `RUNNER_TEMP`. Every path here is real and absolute. */
  folder: string
  workspace: string
  workingDirectory: string
  runnerTemp: string
  /** The folder that holds `action.yml` and `dist`. */
  actionRoot: string
  agent: 'cursor' | 'none'
  permissions: Permission[]
  /** Empty when no proxy was started. */
  tools: string[]
  failOnBudget: boolean
  setAside?: SetAside
}

/** The files in a use's folder. */
export function usePaths(
  folder: string,
): Record<'record' | 'connection' | 'log' | 'aside' | 'bin' | 'results' | 'finished', string> {
  return {
    record: join(folder, 'use.json'),
    /** The proxy's address and the agent's bearer, which the relay reads. */
    connection: join(folder, 'connection.json'),
    log: join(folder, 'calls.jsonl'),
    aside: join(folder, 'aside'),
    bin: join(folder, 'bin'),
    /** `$CONTEXT_RESULTS`, the one folder here that a sandboxed agent may write to. */
    results: join(folder, 'results'),
    finished: join(folder, 'finished'),
  }
}

export function readUseRecord(folder: string): UseRecord {
  return JSON.parse(readFileSync(usePaths(folder).record, 'utf8')) as UseRecord
}
