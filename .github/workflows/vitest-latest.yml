# Rubricon patches parts of Vitest that are not public. This job gives early word when a new Vitest changes one.
name: Latest Vitest

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      # Without this, the grader refuses a Vitest outside its tested range.
      RUBRICON_ANY_VITEST: "1"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Allow the namespaces that the sandbox uses
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci
      - run: npm install --no-save vitest@latest
      - name: Test
        run: env -u GITHUB_ACTIONS -u GITHUB_STEP_SUMMARY -u GITHUB_OUTPUT npm test
      - name: Check the types
        if: ${{ !cancelled() }}
        run: npm run typecheck
