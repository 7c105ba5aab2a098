#!/usr/bin/env bash
# Compiles common, poquer, cardgame and every built-in template with the oldest Rust that they
# promise, and grades a workspace with the old cargos that judges use. It takes those from rustup,
# or else from conda-forge through micromamba.
# usage: [RUNNER=A_BUILT_RUNNER] check-old-rust.sh [FOLDER_FOR_THE_TOOLCHAINS]
set -euo pipefail
cd "$(dirname "$0")/.."
version=1.63
toolchains=${1:-$PWD/target/old-rust}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Prints the folder of that version's cargo and rustc.
tools_of() {
  local home=$toolchains/$1
  if [ -x "$home/bin/rustc" ]; then
    echo "$home/bin"
  elif rustup toolchain install "$1" --profile minimal --no-self-update >"$work/rustup.log" 2>&1; then
    dirname "$(rustup which --toolchain "$1" rustc)"
  elif command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --no-deps -p "$home" -c conda-forge "rust=$1" \
      "rust-std-$(rustc --print host-tuple)=$1" >&2 && echo "$home/bin"
  else
    cat "$work/rustup.log" >&2
    echo "error: rustup cannot install Rust $1, and there is no micromamba to try" >&2
    return 1
  fi
}

oldest=$(tools_of "$version")
without_keep_going=$(tools_of 1.70)
with_old_ids=$(tools_of 1.75)
OLD_TOOLCHAINS=$oldest:$without_keep_going:$with_old_ids \
  cargo test --workspace --test cli -- --ignored --exact \
  cargo::builds::a_workspace_is_graded_with_a_judges_old_toolchain

old_rustc=$oldest/rustc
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

built_runner() {
  cargo build --quiet -p runner --message-format=json | sed -n 's/.*"executable":"\([^"]*\)".*/\1/p'
}
executable=${RUNNER:-$(built_runner)}
runner() { "$executable" "$@" >/dev/null; }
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
