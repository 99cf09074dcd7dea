# Builds, installs and tries the application on each system. A version tag also drafts a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Install system packages
        if: runner.os == 'Linux'
        run: |
          source scripts/setup.sh
          install_project "[dev]"
          sudo apt-get update
          "${python:?}" -m designer.web.engine.system_libraries |
            xargs sudo apt-get install -y xvfb xdotool fonts-inter fonts-noto-color-emoji fonts-droid-fallback
      - name: Test
        # Without CI, a test is skipped if it needs Linux, or data that is not in the repository.
        run: env -u CI scripts/test
        env:
          PYTHONUTF8: "1"

  build:
    strategy:
      fail-fast: false
      matrix:
        # The application runs on a Linux no older than the one that built it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install system packages
        if: runner.os == 'Linux'
        run: |
          export venv_name=build/venv
          source scripts/setup.sh
          install_project "[models,bundle]"
          sudo apt-get update
          "${python:?}" -m designer.web.engine.system_libraries |
            xargs sudo apt-get install -y xvfb xauth libglib2.0-bin shared-mime-info desktop-file-utils
      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: choco install innosetup --yes --no-progress
      - run: scripts/bundle
      - run: scripts/smoke
      - uses: actions/upload-artifact@v4
        with:
          name: installer-${{ runner.os }}
          path: dist/*
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: screenshot-${{ runner.os }}
          path: build/window.png

  draft:
    if: github.ref_type == 'tag'
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: installer-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
