name: Test and build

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
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: >
          sudo apt-get update && sudo apt-get install -y
          libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon0 fonts-dejavu-core
          libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0
          xvfb xdotool poppler-utils
      - run: python packaging/launch.py --test -q
        env:
          # Only the Linux runner has Chromium; elsewhere the tests that need it are skipped.
          CI: ${{ runner.os == 'Linux' && 'true' || '' }}
      - run: python packaging/launch.py --build
      - name: Draw a card in the frozen app
        if: runner.os == 'Linux'
        run: xvfb-run -a packaging/draw_a_card.sh dist/Wyrdtable/wyrdtable
      - name: Pack the app, keeping its permissions
        run: tar -czf Wyrdtable-${{ runner.os }}.tar.gz -C dist ${{ runner.os == 'macOS' && 'Wyrdtable.app' || 'Wyrdtable' }}
      - uses: actions/upload-artifact@v4
        with:
          name: Wyrdtable-${{ runner.os }}
          path: Wyrdtable-*.tar.gz
