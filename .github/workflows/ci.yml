name: CI

on: [push, pull_request]

permissions:
  contents: read

env:
  # A new release brings new lints, so the toolchain changes only by a commit.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  grade:
    name: Grade every problem, and check the samples' snapshots
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - name: Grade every problem
        run: cargo run -p runner -- --html target/report.html
      - name: Check the samples' snapshots
        run: cargo test -p runner --test samples
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: target/report.html
          if-no-files-found: ignore

  checks:
    name: Format, lint and test everything
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      # The first job has already annotated any case that fails.
      - run: env -u GITHUB_ACTIONS .ci/run
