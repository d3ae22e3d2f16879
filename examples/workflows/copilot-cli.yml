# Copilot CLI in the sandbox. See docs/agents.md.
name: Review with Copilot CLI

on: pull_request

permissions:
  contents: read

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - run: npm install --global @github/copilot@1.0.102
      - id: context
        uses: org/context-proxy-action@v1.0.0
        with:
          agent: none
          linear-token: ${{ secrets.LINEAR_TOKEN }}
      - id: agent
        timeout-minutes: 20
        env:
          PROMPT: Review this pull request against its ticket. ${{ steps.context.outputs.prompt }}
          COPILOT_GITHUB_TOKEN: ${{ secrets.COPILOT_TOKEN }}
          MCP_CONFIG: ${{ steps.context.outputs.mcp-config }}
        run: |
          context-sandbox copilot --prompt "$PROMPT" --silent --no-custom-instructions --disable-builtin-mcps \
            --additional-mcp-config "$MCP_CONFIG" --allow-tool context --allow-all-mcp-server-instructions \
            >"$CONTEXT_RESULTS/answer.md"
      - run: context-proxy finish --require-call
