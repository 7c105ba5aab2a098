#!/usr/bin/env bash
# Installs runner and rps from the last commit, through git and through `cargo package`, deletes
# the checkout that they came from, and puts each pair to work in a new workspace.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git clone --quiet "$repository" "$work/checkout"
cp -R "$work/checkout/problems/rps/examples/class" "$work/class"
cd "$work"
for package in runner rps; do
  build=(--quiet --locked --target-dir "$work/target")
  cargo install "${build[@]}" --root from-git --git "file://$work/checkout" "$package"
  cargo package "${build[@]}" --no-verify --manifest-path checkout/Cargo.toml --package "$package"
  mkdir "$package-package"
  tar -xzf target/package/"$package"-*.crate -C "$package-package" --strip-components=1
  cargo install "${build[@]}" --root from-package --path "$package-package"
done
rm -rf checkout target ./*-package/src

for way in from-git from-package; do
  echo "== $way"
  bin=$work/$way/bin
  mkdir "$work/$way/contest" && cd "$work/$way/contest"
  printf '[workspace]\nresolver = "2"\nmembers = ["problems/*"]\n' >Cargo.toml
  "$bin/runner" --version
  "$bin/runner" completions bash | bash -n
  "$bin/runner" new sum
  echo '1 2' >cases/sum/sample-1.in
  echo 3 >cases/sum/sample-1.out
  "$bin/runner" --html report.html
  "$bin/runner" bundle sum -o program.rs
  rustc -O program.rs
  "$bin/runner" judge cases/sum -- ./program

  "$bin/rps" --version
  "$bin/rps" completions bash | bash -n
  "$bin/rps" match champion rock
  "$bin/rps" tournament "$work/class" --games 100 --csv grades.csv >/dev/null
  grep -q '10.00' grades.csv
done
echo "Both ways of installing work."
