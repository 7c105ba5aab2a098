//! Compiles the house into one library, which `rps` carries so that no run has to compile it.
//!
//! Where that cannot be done, as for another system, the library is left empty and `rps` compiles
//! the house like any student's file.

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
    fs::write(folder.join("house.so"), "")
}

fn compile_house(folder: &Path) -> io::Result<()> {
    let sources: String = house::HOUSE.iter().map(|(_, source)| *source).collect();
    let functions: Vec<_> = house::HOUSE.iter().map(|(_, source)| function_in(source)).collect();
    let table = format!("int (*const __rps_functions[])(int) = {{{}}};", functions.join(", "));
    let prelude = include_str!("src/compile/prelude.h");
    fs::write(folder.join("house.c"), format!("{prelude}{sources}{table}\n"))?;
    fs::write(folder.join("runtime.c"), include_str!("src/compile/runtime.c"))?;

    let mut compiler = Command::new("cc");
    compiler.current_dir(folder).args(flags::COMMON).args(flags::RUNTIME);
    compiler.args(["house.c", "runtime.c", "-o", "house.so"]).args(flags::LINK);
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
