# Checks what only GitHub and the real services can show. Start it by hand; docs/sandbox.md lists what it needs.
name: Real GitHub

on:
  workflow_dispatch:
    inputs:
      pull-request:
        description: A pull request of this repository
        required: true
      query:
        description: A word to search for in all three services
        required: true
      linear-issue:
        description: The key or link of a Linear issue
        required: true
      linear-document:
        description: The link of a Linear document or project
        required: true
      notion-page:
        description: The link of a Notion page
        required: true
      slack-channel:
        description: A public Slack channel that the bot has joined
        required: true
      slack-message:
        description: The link of a message in that channel
        required: true

permissions:
  contents: read
  pull-requests: read

defaults:
  run:
    shell: bash

jobs:
  sandbox:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-22.04, ubuntu-24.04, ubuntu-24.04-arm, ubuntu-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 10
    steps:
      # This checkout keeps its credential, as one more thing that the sandbox must hide.
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
      - uses: ./
        with:
          agent-permissions: shell, write
      - run: __tests__/system/real-sandbox.sh
      - name: A printed workflow command has no effect
        id: printed
        run: |
          context-sandbox printf '::%s name=obeyed::yes\na ##[%s name=obeyed;]yes\n' set-output set-output
      - if: steps.printed.outputs.obeyed
        run: exit 1

  tools:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - name: Install cursor-agent, with the reusable workflow's own step
        run: yq '.jobs.agent.steps[] | select(.name == "Install cursor-agent") | .run' .github/workflows/agent.yml | bash -e
      - id: context
        uses: ./
        with:
          enable: linear, notion, slack
          linear-token: ${{ secrets.LINEAR_TOKEN }}
          notion-token: ${{ secrets.NOTION_TOKEN }}
          slack-token: ${{ secrets.SLACK_TOKEN }}
          pull-request: ${{ inputs.pull-request }}
          # No step here prints a result, and no model sees one.
          allow-public-repository: true
      - name: The real cursor-agent lists every tool
        env:
          TOOLS: ${{ steps.context.outputs.tools }}
        run: |
          listed=$(context-sandbox sh -c 'cursor-agent mcp enable context && cursor-agent mcp list-tools context')
          echo "$listed"
          for tool in ${TOOLS//,/ }; do grep --quiet "$tool" <<<"$listed"; done
      - name: Each tool answers once
        env:
          INPUTS: ${{ toJSON(inputs) }}
          URL: ${{ steps.context.outputs.url }}
          BEARER: ${{ steps.context.outputs.bearer }}
        run: context-sandbox node __tests__/system/real-tools.mjs
      - run: context-proxy finish --require-call

  # This job runs the released action, and is skipped in a public repository.
  workflow:
    uses: ./.github/workflows/agent.yml
    with:
      pull-request: ${{ inputs.pull-request }}
      prompt: Read the Linear issue ${{ inputs.linear-issue }}, and answer with one word, "read".
      require-call: true
    secrets:
      CURSOR_API_KEY: ${{ secrets.CURSOR_API_KEY }}
      LINEAR_TOKEN: ${{ secrets.LINEAR_TOKEN }}
