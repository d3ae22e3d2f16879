import type { StartLine } from './log-format.js'

export const UNKNOWN_TOOL = '(unknown tool)'

/** A name that the proxy did not offer is text of the agent's choosing, so all such names count as one. */
export function toolNamer({ tools }: StartLine): (spelled: string) => string {
  const offered = new Set(tools)
  return (spelled) => (offered.has(spelled) ? spelled : UNKNOWN_TOOL)
}
