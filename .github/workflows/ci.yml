name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # The script installs Debian's PostgreSQL, PgBouncer and Chromium, and brings its own Node 24.
    container: node:20-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run

  peers:
    runs-on: ubuntu-latest
    container: node:20-bookworm
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends postgresql
      - run: npx -y pnpm@12.30.1 build
      - run: npx -y pnpm@12.30.1 check:peers
