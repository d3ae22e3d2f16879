# Reviews each pull request. A second job, which runs no agent, posts the answer.
name: Review

on: pull_request

permissions: {}

concurrency:
  group: review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    uses: org/context-proxy-action/.github/workflows/agent.yml@v1.0.0
    permissions:
      contents: read
      pull-requests: read
    with:
      enable: linear,slack
      prompt: Review this pull request against its ticket. Name each requirement that it misses.
      require-call: true
    secrets:
      CURSOR_API_KEY: ${{ secrets.CURSOR_API_KEY }}
      LINEAR_TOKEN: ${{ secrets.LINEAR_TOKEN }}
      SLACK_TOKEN: ${{ secrets.SLACK_TOKEN }}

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
          NUMBER: ${{ github.event.pull_request.number }}
          GH_TOKEN: ${{ github.token }}
