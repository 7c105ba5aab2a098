//! Decides whether a launcher really failed to start a program.
//!
//! Such a report makes a solution's verdict JE or CE in place of RE, and any program can print the
//! same words. So the words alone never count.

use std::path::Path;

use anyhow::Result;

use super::identify::runtime_named;
use super::report::{Cause, CrashReport};
use crate::model::{Program, Run, Runtime};

/// Whether `report` is a launcher's complaint about `program`, and the facts bear it out.
/// `run` runs another program in the first one's place.
pub fn is_borne_out(
    report: &CrashReport,
    program: &Program,
    run: impl FnOnce(Program) -> Result<Run>,
) -> Result<bool> {
    if program.is_hand_in || !matches!(report.cause, Cause::NotFound | Cause::CompileError) {
        return Ok(false);
    }
    Ok(match runtime_named(program.path.as_ref()) {
        Some(Runtime::Java) => java_fails_again(report.cause, program, run)?,
        Some(Runtime::Python) if program.is_command => {
            !names_a_file(program) && !python_finds_module(program, run)?
        }
        Some(Runtime::Shell) if program.is_command => {
            let runs_a_script = names_a_file(program) && !has_command_string(program);
            !runs_a_script && is_signed_by(program, &report.gist)
        }
        _ => false,
    })
}

/// Has Java repeat the step that it complained of, but run none of the program's code.
fn java_fails_again(
    cause: Cause,
    java: &Program,
    run: impl FnOnce(Program) -> Result<Run>,
) -> Result<bool> {
    /// It names each error by a key, and goes on after the first.
    const COMPILER: [&str; 7] = [
        "--module",
        "jdk.compiler/com.sun.tools.javac.Main",
        "-proc:none",
        "-XDrawDiagnostics",
        "-XDshould-stop.ifError=FLOW",
        "-d",
        ".",
    ];
    /// An error for `javac`, but not for `java Main.java`.
    const MISNAMED_CLASS: &str = "compiler.err.class.public.should.be.in.file";

    let source = java.args.iter().find(|arg| arg.as_encoded_bytes().ends_with(b".java"));
    let without_args = Program { args: Vec::new(), ..java.clone() };
    match source {
        // A dry run of `java Main.java` would stop before it compiles.
        Some(source) if cause == Cause::CompileError => {
            let compiled = run(without_args.with_args(COMPILER).with_args([source]))?;
            let log = String::from_utf8_lossy(&compiled.stderr.bytes);
            let mut errors = log.lines().filter(|line| line.contains("compiler.err."));
            Ok(errors.any(|error| !error.contains(MISNAMED_CLASS)))
        }
        _ => {
            let dry_run = run(without_args.with_args(["--dry-run"]).with_args(&java.args))?;
            Ok(CrashReport::of(&dry_run).is_some_and(|again| again.cause == cause))
        }
    }
}

/// Whether an argument is a file that exists. A launcher that was handed such a script has started
/// it, so any later complaint is the script's own.
fn names_a_file(launcher: &Program) -> bool {
    launcher.args.iter().map(Path::new).any(|path| path.is_absolute() && path.exists())
}

/// Whether the shell has the option `-c`, alone or as in `-ec`. It then runs a string, and a file
/// among its arguments is only an argument of that string.
fn has_command_string(shell: &Program) -> bool {
    let words = shell.args.iter().filter_map(|arg| arg.to_str());
    let mut options = words.map_while(|word| word.strip_prefix('-'));
    options.any(|letters| !letters.starts_with('-') && letters.contains('c'))
}

/// Whether the command is `python3 -m sol`, and there is such a module. It is not run.
fn python_finds_module(python: &Program, run: impl FnOnce(Program) -> Result<Run>) -> Result<bool> {
    const FIND: &str = "import importlib.util, sys; \
        sys.exit(importlib.util.find_spec(sys.argv[1]) is None)";
    let mut words = python.args.iter().filter_map(|arg| arg.to_str());
    let module = match words.find_map(|word| word.strip_prefix("-m")) {
        Some("") => words.next(),
        joined => joined,
    };
    let Some(module) = module else { return Ok(false) };
    let search = Program { args: Vec::new(), ..python.clone() }.with_args(["-c", FIND, module]);
    Ok(run(search)?.ended_cleanly())
}

/// A shell starts its complaints with its own path, or with the `$0` that it was given.
fn is_signed_by(shell: &Program, complaint: &str) -> bool {
    let Some((signature, _)) = complaint.split_once(": ") else { return false };
    let is_own = runtime_named(signature.as_ref()) == Some(Runtime::Shell);
    is_own || shell.args.iter().any(|arg| arg == signature)
}
