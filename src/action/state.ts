// What main hands to post. The runner keeps it in memory, so that an agent cannot change it.
import * as core from '@actions/core'
import type { StartLine } from '../audit/log-format.js'
import type { KeyedConnection } from '../server/access.js'
import type { Inputs } from './inputs.js'
import type { UseRecord } from './use-record.js'

export interface ProxyState {
  pid: number
  admin: KeyedConnection
  start: StartLine
  isPublic: boolean
  artifact: Inputs['artifact']
}

export interface State {
  use?: UseRecord
  proxy?: ProxyState
}

/** Saves every key, even when empty, since one that was never saved could be planted through `GITHUB_ENV`. */
export function saveState(state: State): void {
  core.saveState('job', state)
  core.saveState('pid', state.proxy?.pid ?? '')
}

export function readState(): State {
  return JSON.parse(core.getState('job') || '{}') as State
}
