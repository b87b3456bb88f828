name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  lint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: cargo fmt --all --check
      # Without the bundled validator, whose C++ takes most of a build.
      - run: cargo clippy --workspace --all-targets --no-default-features --locked -- --deny warnings

  build:
    name: ${{ matrix.platform }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The binary needs the C library that it was built with, or a newer one.
          - { platform: linux-x64, runner: ubuntu-22.04, binary: spirl }
          - { platform: darwin-arm64, runner: macos-15, binary: spirl }
          - { platform: win32-x64, runner: windows-2025, binary: spirl.exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    env:
      SPIRL_SERVER: ${{ github.workspace }}/target/release/${{ matrix.binary }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2

      - run: cargo test --release --locked
      - run: cargo build --release --locked

      - name: Test and package the extension
        working-directory: editors/vscode
        run: |
          npm ci --ignore-scripts
          npm run lint
          npm test
          npm run package

      # An artifact keeps no file modes, and an archive does.
      - name: Gather the binary and the extension
        env:
          NAME: spirl-${{ matrix.platform }}
          BINARY: ${{ matrix.binary }}
        run: |
          mkdir dist
          tar -czf "dist/$NAME.tar.gz" LICENSE-APACHE LICENSE-MIT -C target/release "$BINARY"
          cp editors/vscode/spirl.vsix "dist/$NAME.vsix"
      - uses: actions/upload-artifact@v4
        with:
          name: spirl-${{ matrix.platform }}
          path: dist
          if-no-files-found: error
