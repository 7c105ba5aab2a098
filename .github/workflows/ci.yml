name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  ci:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      # A new release brings new lints, so the toolchain changes only by a commit.
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
        shell: bash
      - uses: Swatinem/rust-cache@v2
      - name: Format, lint, cargo test --workspace, cargo run -p runner
        if: runner.os != 'Windows'
        run: .ci/run
      - name: cargo test --workspace, cargo run -p runner
        if: runner.os == 'Windows'
        run: cargo test --workspace && cargo run -p runner -- --html target/report.html
        shell: pwsh
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report-${{ matrix.os }}
          path: target/report.html
          if-no-files-found: ignore
