name: Pytifex
description: Find what a pull request breaks in a Python type checker, or hunt for its bugs every night
branding:
  icon: crosshair
  color: blue

inputs:
  job:
    description: "`diff` compares two builds of a checker. `nightly` hunts for bugs."
    required: true
  base:
    description: For `diff`, the build to compare with, such as `ty@latest` or `ty=PATH`.
  new:
    description: For `diff`, the build under test, such as `ty=target/debug/ty`.
  paths:
    description: For `diff`, Python files, folders or projects to check as well.
  checkers:
    description: For `nightly`, the checkers to hunt in. For `diff`, the references.
  time:
    description: How long to search, such as `90s` or `2h`. The default is 5m for `diff` and 30m for `nightly`.
  shard:
    description: For `nightly`, do only part I of N, written `I/N`.
  args:
    description: More arguments for the command, quoted as in a shell.
  fail-on-regression:
    description: For `diff`, fail if the new build has a regression.
    default: "true"
  fail-on-new:
    description: For `nightly`, fail if a finding is new or has regressed.
    default: "false"
  corpus-branch:
    description: The branch that keeps the findings. If it is empty, none is read or written.
    default: pytifex-corpus
  corpus-repository:
    description: The repository with that branch, as `OWNER/NAME`. The default is the workflow's own.
  token:
    description: Reads and writes that branch, and mines the issue trackers.
    default: ${{ github.token }}
  python-version:
    description: The CPython that runs programs, and that the checkers target.
    default: "3.13"
  wheel:
    description: A Pytifex wheel, a folder with one, or its URL. Without one, the Action builds and caches its own.

outputs:
  found:
    description: "`true` if `diff` found a regression, or `nightly` a new or regressed finding."
    value: ${{ steps.run.outputs.found }}
  comment:
    description: For `diff`, the path of a Markdown file that fits a pull request's comment.
    value: ${{ steps.run.outputs.comment }}
  workspace:
    description: The path of the workspace.
    value: ${{ steps.plan.outputs.workspace }}

# The logic is in action/. Inputs reach it as variables, so that none is ever read as shell code.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        # The workflow's later steps keep their own Python.
        update-environment: false

    - id: plan
      name: Check the inputs
      shell: bash
      run: exec "$PYTHON" -I -B "$GITHUB_ACTION_PATH/action" plan
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUTS: ${{ toJSON(inputs) }}

    - id: wheel
      if: inputs.wheel == ''
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.plan.outputs.wheel-folder }}
        key: pytifex-wheel-${{ runner.os }}-${{ runner.arch }}-${{ steps.plan.outputs.wheel-key }}

    - name: Install Pytifex
      shell: bash
      run: exec "$PYTHON" -I -B "$GITHUB_ACTION_PATH/action" install
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUTS: ${{ toJSON(inputs) }}

    # Saved now, since a job that finds a regression fails.
    - if: inputs.wheel == '' && steps.wheel.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.plan.outputs.wheel-folder }}
        key: ${{ steps.wheel.outputs.cache-primary-key }}

    - id: restore
      name: Restore the findings
      shell: bash
      run: exec "$PYTHON" -I -B "$GITHUB_ACTION_PATH/action" restore
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUTS: ${{ toJSON(inputs) }}

    # Losing these costs only time, so the cache may evict them.
    - id: progress
      if: inputs.job == 'nightly'
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.plan.outputs.progress }}
        key: pytifex-${{ steps.plan.outputs.label }}-run-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: pytifex-${{ steps.plan.outputs.label }}-run-

    - id: run
      name: Run Pytifex
      shell: bash
      run: exec "$PYTHON" -I -B "$GITHUB_ACTION_PATH/action" run
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUTS: ${{ toJSON(inputs) }}

    # First, and however the hunt ended.
    - name: Save the findings
      if: always() && inputs.job == 'nightly' && steps.restore.outcome == 'success'
      shell: bash
      run: exec "$PYTHON" -I -B "$GITHUB_ACTION_PATH/action" save
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUTS: ${{ toJSON(inputs) }}

    - if: always() && steps.progress.outcome == 'success'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.plan.outputs.progress }}
        key: ${{ steps.progress.outputs.cache-primary-key }}

    - name: Write the report
      if: ${{ !cancelled() && inputs.job == 'nightly' && steps.restore.outcome == 'success' }}
      shell: bash
      run: exec "$PYTHON" -I -B "$GITHUB_ACTION_PATH/action" report
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUTS: ${{ toJSON(inputs) }}

    # With the corpus, so that a night whose push failed can still be merged by hand.
    - if: always() && inputs.job == 'nightly' && steps.restore.outcome == 'success'
      uses: actions/upload-artifact@v7
      with:
        name: pytifex-${{ steps.plan.outputs.label }}
        path: |
          ${{ steps.plan.outputs.workspace }}/report
          ${{ steps.plan.outputs.workspace }}/corpus
          ${{ steps.plan.outputs.workspace }}/leads/corpus
        if-no-files-found: error
        overwrite: true
