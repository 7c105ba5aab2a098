//! Tells the runtime of a program that the runner did not compile.

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::compile::toolchain::Family;
use crate::model::Runtime;

/// Goes by the name of an interpreter, or by the one that a script's `#!` line names.
pub fn runtime_of(program: &Path) -> Runtime {
    if let Some(runtime) = runtime_named(program) {
        return runtime;
    }
    match interpreter_of(program) {
        Some(interpreter) => runtime_named(interpreter.as_ref()).unwrap_or(Runtime::Unknown),
        // It may be there to start another, as `env`, `uv` and `cargo` are.
        None if is_installed(program) => Runtime::Unknown,
        None => Runtime::Native,
    }
}

/// The runtime of an interpreter, whatever version its name ends in.
pub fn runtime_named(interpreter: &Path) -> Option<Runtime> {
    match Family::of(interpreter) {
        Some(Family::Python | Family::PyPy) => return Some(Runtime::Python),
        Some(Family::Java) => return Some(Runtime::Java),
        Some(Family::Node) => return Some(Runtime::Node),
        Some(Family::Go) => return Some(Runtime::Go),
        _ => {}
    }
    let name = interpreter.file_name()?.to_str()?;
    let name = name.strip_suffix(".exe").unwrap_or(name);
    match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
        "sh" | "bash" | "dash" | "ash" | "ksh" | "zsh" => Some(Runtime::Shell),
        "perl" => Some(Runtime::Perl),
        "ruby" => Some(Runtime::Ruby),
        "tclsh" => Some(Runtime::Tcl),
        _ => None,
    }
}

/// `python3` of `#!/usr/bin/env -S python3 -u`.
fn interpreter_of(script: &Path) -> Option<String> {
    let mut start = Vec::new();
    File::open(script).ok()?.take(256).read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start);
    let first_line = start.strip_prefix("#!")?.lines().next()?;
    let is_for_env = |word: &str| word.ends_with("/env") || word.starts_with('-');
    first_line.split_whitespace().find(|word| !is_for_env(word)).map(str::to_owned)
}

fn is_installed(program: &Path) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).any(|folder| program.parent() == Some(&folder))
}
