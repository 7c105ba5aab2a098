#!/usr/bin/env bash
# Type-checks the macOS code on Linux, with a toolchain from conda-forge. Needs micromamba.
# usage: check-macos.sh [FOLDER_FOR_THE_TOOLCHAIN]
set -euo pipefail
cd "$(dirname "$0")/.."
toolchain=${1:-$PWD/target/macos-toolchain}
[ -x "$toolchain/bin/cargo" ] ||
  micromamba create --yes --quiet -p "$toolchain" -c conda-forge rust rust-std-aarch64-apple-darwin
PATH=$toolchain/bin:$PATH RUSTFLAGS=-Dwarnings cargo check --workspace --all-targets \
  --target aarch64-apple-darwin --target-dir target/macos
