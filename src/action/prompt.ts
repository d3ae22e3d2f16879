import type { StartLine } from '../audit/log-format.js'
import { INSTRUCTIONS } from '../server/instructions.js'
import { count, join } from '../text/format.js'
import { SERVER_NAME } from './cursor-config.js'

/** It names the tools, since recent agents load a tool's definition only when they know to look for it. */
export function agentPrompt(start: StartLine | undefined): string {
  if (!start?.tools.length)
    return 'No tools for company context are available in this job. Work without them, and say so.'
  const ownBudgets = start.servers.flatMap(({ name, max_calls }) =>
    max_calls ? [`${count(max_calls, 'more call')} to ${name}`] : [],
  )
  return join(
    [
      `The MCP server \`${SERVER_NAME}\` gives you these tools: ${start.tools.join(', ')}.`,
      start.tools.includes('pr_context') &&
        'Call pr_context first: it gathers the tickets, specs and threads of this pull request.',
      `You have ${[count(start.limits.max_calls, 'call'), ...ownBudgets].join(' and ')}, failed ones included.`,
      INSTRUCTIONS,
    ],
    ' ',
  )
}
