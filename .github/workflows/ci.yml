name: CI

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - name: Install micromamba, for the other Nodes and Pythons, Ruff, mypy and actionlint
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: ${{ runner.temp }}/bin/micromamba
          init-shell: none
      - name: Allow the namespaces that the sandbox uses
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: PATH="$RUNNER_TEMP/bin:$PATH" .ci/run

  student-kit:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    env:
      # Outside the checkout, so that it cannot borrow the grader's packages.
      KIT: ../Zoë's project
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - run: node bin/rubricon.js starter ogopogo "$KIT"
      - run: cd "$KIT" && npm install
      - name: Do the assignment
        run: cp -R reference/ogopogo/src/. "$KIT/src"
      - run: cd "$KIT" && npm test
      - run: cd "$KIT" && npm run check -- --min-score 1
      - run: cd "$KIT" && npm run submit
      - run: node bin/rubricon.js grade ogopogo "$KIT"/*.zip --min-score 100
