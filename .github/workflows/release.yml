# Builds each archive on its own system and runs it there, and builds the web page and runs it in Chromium.
# A tag also makes a draft release of them all, and publishes the web page.
name: release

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
  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-x64, runner: windows-latest }
          - { system: macos-apple-silicon, runner: macos-latest }
          - { system: macos-intel, runner: macos-15-intel }
          - { system: linux-x64, runner: ubuntu-latest }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install 1.96.0 --profile minimal --component rust-src && rustup default 1.96.0
      - if: runner.os == 'Linux'
        run: pip install -r release/requirements.txt
      - run: python release/build.py ${{ matrix.system }}
      - run: python release/smoke.py target/archives/hallplan-*
        timeout-minutes: 5
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.system }}
          path: target/archives
          if-no-files-found: error

  page:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install 1.96.0 --profile minimal --target wasm32-unknown-unknown && rustup default 1.96.0
      - run: sudo apt-get update && sudo apt-get install -y clang llvm
      - run: python release/build.py browser
      - run: cargo build --locked && node --test tests/page/job.test.js tests/page/keeping.test.js
      - uses: actions/upload-artifact@v5
        with:
          name: browser
          path: target/archives
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [archive, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
      - run: |
          cat ./*/SHA256SUMS > SHA256SUMS
          # The tag must be the version in Cargo.toml.
          grep -F "hallplan-${GITHUB_REF_NAME#v}-" SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "" SHA256SUMS ./*/hallplan-*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  publish:
    needs: draft
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: browser
          path: site
      - run: cp site/hallplan-*.html site/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4
