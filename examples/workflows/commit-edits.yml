# The agent edits the workspace. A later job, which runs no agent, commits the edits to the pull request.
name: Update the changelog

on:
  pull_request:
    types: [opened]

permissions: {}

jobs:
  edit:
    uses: org/context-proxy-action/.github/workflows/agent.yml@v1.0.0
    permissions:
      contents: read
      pull-requests: read
    with:
      enable: linear
      agent-permissions: write
      prompt: Add an entry for this pull request to CHANGELOG.md, in the words of its ticket.
      require-call: true
    secrets:
      CURSOR_API_KEY: ${{ secrets.CURSOR_API_KEY }}
      LINEAR_TOKEN: ${{ secrets.LINEAR_TOKEN }}

  commit:
    needs: edit
    if: needs.edit.outputs.artifact
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          ref: ${{ github.head_ref }}
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: ${{ needs.edit.outputs.artifact }}
          path: ${{ runner.temp }}/edits
      - name: Commit the changelog, and nothing else that the agent touched
        run: |
          [ -f "$RUNNER_TEMP/edits/changes.patch" ] || exit 0
          git apply --cached --include=CHANGELOG.md "$RUNNER_TEMP/edits/changes.patch"
          if git diff --cached --quiet; then exit 0; fi
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git commit --message 'Update the changelog'
          git push
