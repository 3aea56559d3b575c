name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        python: ["3.11", "3"] # the oldest and the newest, which also get different libraries
    container:
      image: python:${{ matrix.python }} # Debian, for its chromium and bubblewrap
      options: --privileged # bubblewrap needs to make namespaces
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  # As a student starts it. The tests that need bubblewrap or Chromium say that they are skipped.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.x"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python start.py test -m "slow or not slow"
      - run: python start.py handout week1.zip 01
      - run: python start.py publish site --no-frames
