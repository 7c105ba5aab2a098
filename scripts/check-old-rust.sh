#!/usr/bin/env bash
# Compiles common, poquer, cardgame and every built-in template with the oldest Rust that they
# promise. It takes that Rust from rustup, or else from conda-forge through micromamba.
# usage: check-old-rust.sh [FOLDER_FOR_THE_TOOLCHAIN]
set -euo pipefail
cd "$(dirname "$0")/.."
repository=$PWD
version=1.63
toolchain=${1:-$PWD/target/rust-$version}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if [ -x "$toolchain/bin/rustc" ]; then
  old_rustc=$toolchain/bin/rustc
elif rustup toolchain install "$version" --profile minimal --no-self-update 2>"$work/rustup.log"; then
  old_rustc=$(rustup which --toolchain "$version" rustc)
elif command -v micromamba >/dev/null; then
  micromamba create --yes --quiet -p "$toolchain" -c conda-forge "rust=$version"
  old_rustc=$toolchain/bin/rustc
else
  cat "$work/rustup.log" >&2
  echo "error: rustup cannot install Rust $version, and there is no micromamba to try" >&2
  exit 1
fi
"$old_rustc" --version | grep -F "rustc $version."

# That version's cargo cannot read this workspace's manifests, so rustc is called as a judge does.
compile() {
  "$old_rustc" --edition 2021 --out-dir "$work/out" -L "$work/out" "$@"
}
compile_programs() {
  for source in "$@"; do
    echo "  ${source#"$work"/}"
    compile -D warnings --extern common --extern proconio "$source"
  done
}

compile -D warnings --crate-type lib --crate-name common problems/common/src/lib.rs

# AtCoder's own proconio needs Rust 1.70. This is the last release that does not.
cargo new --quiet --vcs none --lib "$work/old-proconio"
echo 'proconio = "=0.4.3"' >>"$work/old-proconio/Cargo.toml"
cargo vendor --quiet --respect-source-config --manifest-path "$work/old-proconio/Cargo.toml" "$work/vendor" >/dev/null
compile --cap-lints allow --crate-type lib --crate-name lazy_static "$work/vendor/lazy_static/src/lib.rs"
compile --cap-lints allow --crate-type lib --crate-name proconio --extern lazy_static "$work/vendor/proconio/src/lib.rs"

compile_programs problems/{poquer,cardgame}/{src/main.rs,examples/*.rs}

runner() { cargo run --quiet --manifest-path "$repository/Cargo.toml" -p runner -- "$@" >/dev/null; }
runner init "$work/common"
runner init "$work/proconio" --site atcoder
mkdir "$work/std"
printf '[workspace]\nmembers = ["problems/*"]\n' >"$work/std/Cargo.toml"
for template in std common proconio; do
  cd "$work/$template"
  runner new plain
  runner new files --files data
  runner new talk --interactive
  compile_programs "$work/$template"/problems/*/src/main.rs
done
echo "All of it compiles with Rust $version."
