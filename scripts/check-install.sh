#!/usr/bin/env bash
# Installs runner and rps from the last commit, through git and through `cargo package`, deletes
# the checkout that they came from, and puts each pair to work in a workspace that `init` makes. A
# third runner comes from a checkout without symbolic links, as git makes on Windows.
# usage: check-install.sh [FLAGS_FOR_CARGO_INSTALL], such as --debug
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CACHE_HOME=$work/cache

git clone --quiet "$repository" "$work/checkout"
cp -R "$work/checkout/problems/rps/examples/class" "$work/class"
cp -R "$work/checkout/problems/common" "$work/common"
git clone --quiet -c core.symlinks=false "$repository" "$work/no-links"
cd "$work"
build=(--quiet --locked --target-dir "$work/target")
for package in runner rps; do
  cargo install "${build[@]}" "$@" --root from-git --git "file://$work/checkout" "$package"
  cargo package "${build[@]}" --no-verify --manifest-path checkout/Cargo.toml --package "$package"
  mkdir "$package-package"
  tar -xzf target/package/"$package"-*.crate -C "$package-package" --strip-components=1
  cargo install "${build[@]}" "$@" --root from-package --path "$package-package"
done
test ! -L no-links/runner/common/src
cargo install "${build[@]}" "$@" --root from-no-links --path no-links/runner
rm -rf checkout no-links target runner-package rps-package

for way in from-git from-package from-no-links; do
  echo "== $way"
  bin=$work/$way/bin
  "$bin/runner" init "$work/$way/contest"
  cd "$work/$way/contest"
  diff -r "$work/common/src" problems/common/src
  cargo test --quiet -p common
  "$bin/runner" --version
  "$bin/runner" completions bash | bash -n
  "$bin/runner" new sum
  grep -q common::run problems/sum/src/main.rs
  echo '1 2' >cases/sum/sample-1.in
  echo 3 >cases/sum/sample-1.out
  "$bin/runner" --html report.html
  "$bin/runner" bundle sum -o program.rs
  rustc -O --edition 2021 program.rs
  "$bin/runner" judge cases/sum -- ./program

  [ "$way" != from-no-links ] || continue
  "$bin/rps" --version
  "$bin/rps" completions bash | bash -n
  "$bin/rps" match champion rock
  "$bin/rps" tournament "$work/class" --games 100 --csv grades.csv >/dev/null
  grep -q '10.00' grades.csv
done
echo "Every way of installing works."
