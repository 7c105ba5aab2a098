//! Compiles the players' runtime, and the house as one library. `rps` carries both, so that no run
//! has to compile them.
//!
//! Where that cannot be done, as for another system, they are left empty and each run does.

#[allow(dead_code)]
#[path = "src/compile/flags.rs"]
mod flags;
#[allow(dead_code)]
#[path = "src/house.rs"]
mod house;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    if cfg!(unix) && env::var_os("HOST") == env::var_os("TARGET") {
        match compile_house(&folder) {
            Ok(()) => return Ok(()),
            Err(error) => println!("cargo::warning=each run will compile the house: {error}"),
        }
    }
    fs::write(folder.join("runtime.o"), "")?;
    fs::write(folder.join("house.so"), "")
}

fn compile_house(folder: &Path) -> io::Result<()> {
    let sources: String = house::HOUSE.iter().map(|(_, source)| *source).collect();
    let functions: Vec<_> = house::HOUSE.iter().map(|(_, source)| function_in(source)).collect();
    let table = format!("int (*const __rps_functions[])(int) = {{{}}};", functions.join(", "));
    let prelude = include_str!("src/compile/prelude.h");
    fs::write(folder.join("house.c"), format!("{prelude}{sources}{table}\n"))?;
    fs::write(folder.join("runtime.c"), include_str!("src/compile/runtime.c"))?;

    cc(folder, &["-c", "runtime.c"])?;
    cc(folder, &[&["house.c", "runtime.o", "-o", "house.so"], flags::LINK].concat())
}

fn cc(folder: &Path, arguments: &[&str]) -> io::Result<()> {
    let mut compiler = Command::new("cc");
    compiler.current_dir(folder).args(flags::COMMON).args(flags::RUNTIME).args(arguments);
    match compiler.status()? {
        status if status.success() => Ok(()),
        status => Err(io::Error::other(format!("cc failed, with {status}"))),
    }
}

/// The name of a house player's one non-static function.
fn function_in(source: &str) -> &str {
    let name = source.lines().find_map(|line| line.strip_prefix("int ")?.split_once('('));
    name.expect("a line starts with `int NAME(`").0
}
