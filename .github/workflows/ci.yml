name: CI

on:
  pull_request:
  push:
    branches: [main]
  workflow_call:

permissions:
  contents: read

jobs:
  # What the README promises: its two commands, with nothing but Node and npm.
  readme:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-node@48b55a011bda9f5d6aeb4c2d9c7362e8dae4041e # v6.4.0
        with:
          node-version: ${{ matrix.node }}
      - run: npm ci && npm run demo
      - run: npm test

  # The checks make namespaces and throw-away users, so they run as root, in Debian.
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container:
      image: node:24-bookworm
      options: --privileged --init
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - name: Install micromamba
        run: |
          curl -fsSL -o /tmp/micromamba https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64
          echo '366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3  /tmp/micromamba' | sha256sum --check
          install /tmp/micromamba /usr/local/bin/
      - name: Fetch Linear's schema
        run: curl -fsSL -o /tmp/linear.graphql https://raw.githubusercontent.com/linear/linear/master/packages/sdk/src/schema.graphql
      - run: git config --global safe.directory "$PWD" && .ci/run
        env:
          LINEAR_SCHEMA: /tmp/linear.graphql
