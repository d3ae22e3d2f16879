# Gemini CLI in the sandbox. See docs/agents.md.
name: Review with Gemini CLI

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
      - run: npm install --global @google/gemini-cli@0.72.0
      - id: context
        uses: org/context-proxy-action@v1.0.0
        with:
          agent: none
          linear-token: ${{ secrets.LINEAR_TOKEN }}
      - id: agent
        timeout-minutes: 20
        env:
          PROMPT: Review this pull request against its ticket. ${{ steps.context.outputs.prompt }}
          GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
          MCP_CONFIG: ${{ steps.context.outputs.mcp-config }}
        run: |
          context-sandbox sh -e >"$CONTEXT_RESULTS/answer.md" <<'END'
            mkdir ~/.gemini ~/empty && cd ~/empty
            printenv MCP_CONFIG | jq '.mcpServers.context.trust = true |
              .security.auth.selectedType = "gemini-api-key"' >~/.gemini/settings.json
            export GEMINI_CLI_TRUST_WORKSPACE=true
            exec gemini --include-directories "$GITHUB_WORKSPACE" --model gemini-2.5-pro --prompt "$PROMPT" </dev/null
          END
      - run: context-proxy finish --require-call
