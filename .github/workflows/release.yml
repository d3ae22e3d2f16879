# Releases the version that package.json names: tags it, and moves its major tag, such as v1, to it.
name: Release

on: workflow_dispatch

permissions:
  contents: read

concurrency: release

jobs:
  # This includes the check that dist/ is what the source builds to.
  ci:
    uses: ./.github/workflows/ci.yml

  tag:
    needs: ci
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
      - run: scripts/release.sh
        env:
          GH_TOKEN: ${{ github.token }}
