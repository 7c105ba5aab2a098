#!/usr/bin/env bash
# Type-checks every target of the workspace for Windows and for macOS, from any Unix.
# Their standard libraries come from rustup, or else with a toolchain from conda-forge.
# usage: check-platforms.sh [FOLDER_FOR_THE_TOOLCHAIN]
set -euo pipefail
cd "$(dirname "$0")/.."
toolchain=${1:-$PWD/target/platforms/toolchain}
targets=(x86_64-pc-windows-msvc aarch64-apple-darwin)

if [ -x "$toolchain/bin/cargo" ]; then
  PATH=$toolchain/bin:$PATH
elif ! refusal=$(rustup target add "${targets[@]}" 2>&1); then
  if ! command -v micromamba >/dev/null; then
    printf '%s\nrustup cannot add %s, and there is no micromamba\n' "$refusal" "${targets[*]}" >&2
    exit 1
  fi
  micromamba create --yes --quiet -p "$toolchain" -c conda-forge rust "${targets[@]/#/rust-std-}"
  PATH=$toolchain/bin:$PATH
fi

RUSTFLAGS=-Dwarnings cargo check --workspace --all-targets --keep-going \
  "${targets[@]/#/--target=}" --target-dir target/platforms
