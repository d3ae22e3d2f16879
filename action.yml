name: Context Proxy
description: Give an AI agent read-only Linear, Notion and Slack tools without giving it the tokens.
branding:
  icon: shield
  color: blue

inputs:
  enable:
    description: Any of `linear`, `notion`, `slack`. `auto` turns on each source that has a token. Empty means none.
    default: auto
  linear-token:
    description: A Linear API key with Read permission, or an OAuth token. Empty turns Linear off.
  notion-token:
    description: The token of an internal Notion connection. Empty turns Notion off.
  slack-token:
    description: The bot token of an internal Slack app. Empty turns Slack off.
  tools:
    description: Offer only these built-in tools. Empty means all.
  linear-teams:
    description: Team keys. Naming a private team admits it. Empty means every team that is not private.
  notion-pages:
    description: Ids or links. Admits them and all below them. Empty means all that is shared with the connection.
  slack-channels:
    description: >-
      Names, ids or links. Leave out the `#`, which starts a comment in YAML. Naming a private or Slack Connect channel
      admits it. Never DMs. Empty means the company's public channels that the bot has joined.
  slack-days:
    description: How many days back Slack search and history reach.
    default: '30'
  max-calls:
    description: Tool calls in the job. Failed and refused calls count.
    default: '40'
  max-response-bytes:
    description: The size of one result, in UTF-8 bytes, notes included. A longer answer is paged.
    default: '20480'
  max-total-bytes:
    description: The size of all results together. It binds once another limit is raised.
    default: '1048576'
  on-budget-exceeded:
    description: Budgets are always enforced. This says whether a call refused for budget fails the job, `warn` or `fail`.
    default: warn
  agent:
    description: "`cursor` writes cursor-agent's config. `none` writes no config."
    default: cursor
  working-directory:
    description: Where the agent will run, from the workspace. Empty means the workspace.
  agent-permissions:
    description: Any of `shell`, `write`, `web`. They hold only inside `context-sandbox`.
  servers:
    description: Other MCP servers to front, as YAML.
  extensions:
    description: Paths, from the workspace, of modules that check the calls to fronted servers.
  extension-secrets:
    description: '`NAME=value` lines that extensions receive.'
  pull-request:
    description: The number or link of the pull request under review. Empty means the event's.
  github-token:
    description: Looks up a pull request that the event does not describe. The proxy never gets this token.
    default: ${{ github.token }}
  allow-public-repository:
    description: Run in a public repository, where anyone can read what the agent prints.
    default: 'false'
  allow-fork-pull-request:
    description: Run for a pull request from a fork, whose author can steer the agent.
    default: 'false'
  artifact-name:
    description: The name of the artifact that holds the call log. Empty means a name unique to this use.
  retention-days:
    description: How many days the artifact is kept.
    default: '7'

outputs:
  sources:
    description: The sources that are on, comma-separated.
  tools:
    description: The tools that are on, comma-separated. Empty when there is nothing to serve.
  mcp-config:
    description: One line of JSON that names the stdio relay as the server `context`, for any agent. It holds no secret.
  url:
    description: The Streamable HTTP endpoint.
  bearer:
    description: The masked, per-job, read-only bearer for `url`.
  prompt:
    description: A paragraph for the agent's prompt that names the tools and the budget, and says that results are data.
  log:
    description: The path of the live call log.

runs:
  using: node24
  main: dist/main/index.js
  post: dist/post/index.js
