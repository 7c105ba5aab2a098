#!/usr/bin/env bash
# Builds runner.exe on Linux and runs its tests under Wine: every verdict through `judge`,
# interactors, and what outlives a case. Wine is not Windows, and has no cargo to test with.
# It installs what it lacks, from Debian and from rustup or conda-forge.
# usage: test-wine.sh [TEST_FILTER...]
set -euo pipefail
cd "$(dirname "$0")/.."
target=x86_64-pc-windows-gnu
work=$PWD/target/wine
[ $# -gt 0 ] || set -- faults:: interaction:: cleanup:: windows:: base:: stack::
mkdir -p "$work"

has() { command -v "$1" >/dev/null; }

install_packages() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --no-install-recommends \
    gcc-mingw-w64-x86-64-win32 wine wine64
}

# For where rustup cannot add the target: compiles the standard library from its source.
build_sysroot() (
  version=$(rustc --version | cut -d' ' -f2)
  micromamba create --yes --quiet --no-deps -p "$work/source" -c conda-forge "rust-src=$version"
  source=$work/source/lib/rustlib/src/rust/library
  libraries=$work/draft/lib/rustlib/$target/lib
  export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source
  mkdir -p "$libraries" "$work/empty/src"
  cd "$work/empty"
  printf '[package]\nname = "empty"\nedition = "2021"\n[workspace]\n' >Cargo.toml
  echo >src/lib.rs
  for part in rsbegin rsend; do
    rustc --target $target --emit=obj -o "$libraries/$part.o" "$source/rtstartup/$part.rs"
  done
  RUSTFLAGS=-Zforce-unstable-if-unmarked CARGO_PROFILE_RELEASE_OPT_LEVEL=1 \
    cargo build --release -Zbuild-std=std,test --target $target --target-dir target
  cp target/$target/release/deps/*.{rlib,rmeta} "$libraries"
  mv "$work/draft" "$1"
)

# Rust's standard library takes its random numbers from a DLL that Wine 8 lacks.
add_random_numbers() {
  x86_64-w64-mingw32-gcc -shared -o "$1" -x c - -ladvapi32 <<'C'
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *data, unsigned long long size) {
    return SystemFunction036(data, size);
}
C
}

has wine && has x86_64-w64-mingw32-gcc || install_packages

flags=()
sysroot=$work/sysroot-$(rustc --version | cut -d' ' -f2)
if [ -d "$sysroot" ] || ! rustup target add $target 2>/dev/null; then
  [ -d "$sysroot" ] || build_sysroot "$sysroot"
  flags=(--sysroot "$sysroot")
fi

export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES=winedbg.exe=d
[ -d "$WINEPREFIX" ] || wineboot --init
random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -e "$random" ] || add_random_numbers "$random"

export RUNNER_TEST_SUBJECT=Z:$work/subject.exe
rustc "${flags[@]}" --target $target --edition=2024 -Copt-level=1 -o "$work/subject.exe" \
  runner/tests/fixtures/subject.rs
# At random addresses, about one process in 150 fails to start under Debian's Wine.
# One test is left out, because Wine gives a program whose stack overflows the exit code 0.
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
  CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER="setarch -R wine" \
  cargo test -p runner --lib --test cli --no-fail-fast --target $target --target-dir "$work" \
  -- "$@" --skip a_stack_overflow_is_re
