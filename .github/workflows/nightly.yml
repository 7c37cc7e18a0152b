# Hunts in the latest release of every checker. For one checker's own repository, see docs/ci.md.
name: Nightly hunt

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

concurrency: nightly

permissions: {}

jobs:
  # Built once here, or each shard would build its own after every change to the source.
  wheel:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: python3 -m pip wheel . --wheel-dir dist
      - uses: actions/upload-artifact@v7
        with:
          name: wheel
          path: dist/*.whl
          if-no-files-found: error
          retention-days: 1

  hunt:
    needs: wheel
    runs-on: ubuntu-24.04
    timeout-minutes: 50
    permissions:
      # Each shard merges its findings into the branch pytifex-corpus.
      contents: write
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          name: wheel
          path: dist
      - uses: ./
        with:
          job: nightly
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
          wheel: dist
