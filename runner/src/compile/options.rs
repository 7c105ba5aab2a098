//! What the runner adds to the command of a compiler that it knows.

use std::ffi::OsString;
use std::path::PathBuf;

use super::headers;
use super::toolchain::Family;
use crate::model::{Profile, Program};

/// These come last, so that they override the language's own.
pub fn for_compiler(
    family: Option<Family>,
    profile: Profile,
    include: &[PathBuf],
) -> Vec<OsString> {
    let for_profile = match (family, profile) {
        (Some(Family::Gcc), Profile::Checked) => {
            "-g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
        }
        (Some(Family::Gcc), Profile::Debug) => "-g -O0",
        (Some(Family::Rustc), Profile::Checked) => "-g -Cdebug-assertions -Coverflow-checks",
        (Some(Family::Rustc), Profile::Debug) => "-g -Copt-level=0",
        _ => "",
    };
    let for_inputs = match family {
        Some(Family::Gcc) => "-MD -MF -",
        Some(Family::Rustc) => &format!("--emit=link,dep-info={}", headers::FILE),
        _ => "",
    };
    // The JVM ignores TMPDIR, and the sandbox has no /tmp.
    let needs_folder = family == Some(Family::Kotlinc) && std::env::consts::OS == "linux";
    let for_files = if needs_folder { "-J-Djava.io.tmpdir=." } else { "" };
    let words = [for_profile, for_inputs, for_files].into_iter().flat_map(str::split_whitespace);
    let mut options = Vec::from_iter(words.map(OsString::from));
    for folder in include.iter().filter(|_| family == Some(Family::Gcc)) {
        options.extend(["-I".into(), folder.into()]);
    }
    options
}

/// Turns on the checks that are chosen when a program starts.
pub fn with_checks(mut program: Program, compiler: Option<Family>) -> Program {
    match compiler {
        // No judge minds a leak.
        Some(Family::Gcc) => program.with_env("ASAN_OPTIONS", "detect_leaks=0"),
        Some(Family::Rustc) => program.with_env("RUST_BACKTRACE", "1"),
        _ if Family::of(&program.path) == Some(Family::Java) => {
            program.args.insert(0, "-enableassertions".into());
            program
        }
        _ => program,
    }
}
