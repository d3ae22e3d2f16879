# Reviews a pull request when a member of the team comments `/review`.
name: Review on request

on:
  issue_comment:
    types: [created]

permissions: {}

jobs:
  review:
    if: >-
      github.event.issue.pull_request &&
      startsWith(github.event.comment.body, '/review') &&
      contains(fromJSON('["OWNER", "MEMBER", "COLLABORATOR"]'), github.event.comment.author_association)
    uses: org/context-proxy-action/.github/workflows/agent.yml@v1.0.0
    permissions:
      contents: read
      pull-requests: read
    with:
      prompt: Review this pull request against its ticket and its spec.
    secrets:
      CURSOR_API_KEY: ${{ secrets.CURSOR_API_KEY }}
      LINEAR_TOKEN: ${{ secrets.LINEAR_TOKEN }}
      NOTION_TOKEN: ${{ secrets.NOTION_TOKEN }}

  comment:
    needs: review
    if: needs.review.outputs.answer
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write
    steps:
      - run: printenv ANSWER | gh pr comment "$NUMBER" --repo "$GITHUB_REPOSITORY" --body-file -
        env:
          ANSWER: ${{ needs.review.outputs.answer }}
          NUMBER: ${{ github.event.issue.number }}
          GH_TOKEN: ${{ github.token }}
