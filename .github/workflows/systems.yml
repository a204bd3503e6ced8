# Installs and builds as a new user would, on each system. `.ci/run` has the full checks.
name: Systems

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-14, macos-15-intel]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    env:
      RULEWRIGHT_DATA: ${{ github.workspace }}/../José's data
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}

      - name: Build the bundled games
        run: python run.py build --strict

      - name: Install the command, and build a new game with the private Pango
        run: |
          pipx install --python "$(python -c 'import sys; print(sys.executable)')" .
          rulewright setup --private
          cd "$RUNNER_TEMP"
          rulewright new "Château"
          cd "Château"
          rulewright build --strict
          rulewright build --strict --edition press

      - name: Run the tests that need no other program
        # With `CI` unset, a test that needs a browser or veraPDF is skipped.
        run: >
          env -u CI PYTHONUTF8=1 python run.py test
          tests/test_systems.py tests/pango tests/dice tests/formula tests/rules
          tests/figures tests/typeset tests/pdf

      - uses: actions/upload-artifact@v4
        with:
          name: books-${{ matrix.os }}-${{ matrix.python }}
          path: build/**/*.pdf
          retention-days: 7
