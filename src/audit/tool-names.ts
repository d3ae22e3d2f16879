import type { StartLine } from './log-format.js'

export const UNKNOWN_TOOL = '(unknown tool)'

const normalized = (name: string): string => name.trim().toLowerCase().replaceAll('-', '_')

/** Turns the agent's spelling of a tool into the name that the proxy offered it under. */
export function toolNamer({ tools }: StartLine): (spelled: string) => string {
  const offered = new Map(tools.map((name) => [normalized(name), name]))
  return (spelled) => offered.get(spelled) ?? offered.get(normalized(spelled)) ?? UNKNOWN_TOOL
}
