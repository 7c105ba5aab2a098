name: macOS and Windows

# Only a change to the runner, to rps or to what they are built with starts this.
# A new problem changes Cargo.lock and the samples' snapshots, so those do not.
on:
  push:
    paths:
      - .github/workflows/platforms.yml
      - Cargo.toml
      - runner/**
      - "!runner/tests/snapshots/**"
      - problems/common/**
      - problems/rps/**
      - "!problems/rps/players/**"
  pull_request:
    paths:
      - .github/workflows/platforms.yml
      - Cargo.toml
      - runner/**
      - "!runner/tests/snapshots/**"
      - problems/common/**
      - problems/rps/**
      - "!problems/rps/players/**"
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    name: Test and grade on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --workspace --no-fail-fast
      - run: cargo run -p runner
        if: ${{ !cancelled() }}
