//! Says in one line why a build failed, and whether the source or the machine is at fault.
//!
//! A source can make its compiler print anything, so no words put the blame on the machine. That
//! takes a trial that the source has no part in.

use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path};
use std::{env, fs};

use anyhow::Result;

use super::compiler::{CompilerRun, Places, write_temporary};
use super::outcome::{Blame, Failure, rustc_summary};
use super::request::RunJob;
use super::unit::Unit;
use crate::base::text::{is_number, listed, one_line, visible};
use crate::model::End;

const NO_STDCPP: &str = "only GCC has bits/stdc++.h: include the standard headers instead, \
    or install GCC and name it in languages.cpp.compile";

/// From GNU ld, lld and Apple's linker.
const TWO_MAINS: [&str; 3] =
    ["multiple definition of `main'", "duplicate symbol: main", "duplicate symbol '_main'"];

/// A failure that is the source's own.
pub fn of_source(ran: &CompilerRun, mut log: String) -> Failure {
    let mut summary = summary(ran, &log);
    if lacks_stdcpp(&summary) {
        summary += &format!("; {NO_STDCPP}");
        // Only the start of a long log is shown.
        log.insert_str(0, &format!("note: {NO_STDCPP}\n"));
    }
    let summary = one_line(summary.as_bytes());
    Failure { blame: Blame::Source, summary, log, inputs: Vec::new() }
}

pub fn of_script(ran: &CompilerRun, log: String, folder: &Path) -> Failure {
    let blame = if is_disk_full(&log, folder) { Blame::Machine } else { Blame::Source };
    Failure { blame, ..of_source(ran, log) }
}

pub fn of_unit(unit: &Unit, ran: &CompilerRun, log: String, folder: &Path, run: RunJob) -> Failure {
    let mut failure = of_script(ran, log, folder);
    let names = unit.files.iter().filter_map(|file| file.file_name());
    let names = Vec::from_iter(names.map(|name| visible(name.as_encoded_bytes())));
    if names.len() > 1 && first_with(&TWO_MAINS, &failure.log).is_some() {
        let names = listed(&names);
        failure.summary = format!("several of {names} have a `main`, but a folder is one program");
    }
    let is_plainly_the_sources = ran.run.overrun.is_some()
        || names.iter().any(|name| failure.summary.contains(&format!("{name}:")))
        || symbol_error(&failure.log).is_some();
    if failure.blame == Blame::Machine || is_plainly_the_sources {
        return failure;
    }
    match failure_of_empty_program(unit, ran, folder, run) {
        Ok(Some(other)) if other.summary == failure.summary => {
            const FINDING: &str = "the compiler cannot build even an empty program";
            let summary = format!("{FINDING}: {}", failure.summary);
            let log = format!("{FINDING}:\n{}", failure.log);
            Failure { blame: Blame::Machine, summary, log, ..failure }
        }
        Ok(_) => failure,
        Err(error) => error.into(),
    }
}

/// Shows whether the compiler is only a stub, lacks a part, or is too old for its flags.
fn failure_of_empty_program(
    unit: &Unit,
    ran: &CompilerRun,
    folder: &Path,
    run: RunJob,
) -> Result<Option<Failure>> {
    let text = match (unit.language.empty_program, &ran.run.end) {
        (Some(text), _) => text,
        // An empty file may be wrong in a language that a setting added. These are the codes of a
        // shell that could not start a program, whatever it was to compile.
        (None, End::Exit(126 | 127)) => "",
        (None, _) => return Ok(None),
    };
    let folder = tempfile::TempDir::new_in(folder)?;
    let extension = unit.main.extension().unwrap_or_default();
    let name = Path::new("Main").with_extension(extension);
    let source = write_temporary(folder.path(), name, text)?;
    let job = unit.compiler.job(&Places::of_one(&source, folder.path()), run);
    let ran = CompilerRun::of(&job, folder.path(), run)?;
    Ok((!ran.succeeded()).then(|| of_source(&ran, with_short_paths(&ran.log()))))
}

/// Whether a log says that the disk is full, and the folder's disk really is, or nearly.
pub fn is_disk_full(log: &str, folder: &Path) -> bool {
    /// The compiler has since removed its temporary files, which were hardly larger than this.
    const ROOM_NEEDED: u64 = 64 << 20;
    let says_so = ["No space left on device", "no space left on device", "Disk quota exceeded"];
    let fill = |mut file: fs::File| io::copy(&mut io::repeat(1).take(ROOM_NEEDED), &mut file);
    says_so.iter().any(|words| log.contains(words))
        && tempfile::tempfile_in(folder).and_then(fill).is_err()
}

/// The log with the paths below the current folder as the user would type them.
pub fn with_short_paths(log: &str) -> String {
    match env::current_dir() {
        Ok(here) if here.parent().is_some() => {
            log.replace(&format!("{}{MAIN_SEPARATOR}", here.display()), "")
        }
        _ => log.to_owned(),
    }
}

fn summary(ran: &CompilerRun, log: &str) -> String {
    if let Some(overrun) = ran.run.overrun {
        return format!("the compiler {overrun}");
    }
    let is_rustcs =
        first_with(&["--> "], log).is_some() && log.lines().any(|l| l.starts_with("error"));
    if is_rustcs {
        return rustc_summary(log);
    }
    // The linker's own complaint says more than the line that the compiler adds to it.
    let error = symbol_error(log)
        .or_else(|| first_with(&["ld: cannot find", "ld: library "], log))
        .or_else(|| script_error(log))
        .or_else(|| first_with(&["error: "], log));
    // Go starts with a line such as `# command-line-arguments`.
    let first_line = log.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let said = error.or(first_line.map(str::to_owned));
    said.unwrap_or_else(|| format!("the compiler {}", ran.run.end))
}

fn first_with(phrases: &[&str], log: &str) -> Option<String> {
    let line = log.lines().find(|line| phrases.iter().any(|phrase| line.contains(phrase)))?;
    Some(line.trim().to_owned())
}

fn lacks_stdcpp(error: &str) -> bool {
    error.contains("'bits/stdc++.h' file not found")
        || error.contains("bits/stdc++.h: No such file")
}

/// A linker's complaint of a name that is defined never, or twice.
fn symbol_error(log: &str) -> Option<String> {
    const PHRASES: [&str; 4] =
        ["undefined reference", "multiple definition", "undefined symbol", "duplicate symbol"];
    // Apple's puts each missing name on a line of its own: `  "f()", referenced from:`
    let apples = log.lines().find_map(|line| line.trim().strip_suffix(", referenced from:"));
    apples.map(|name| format!("undefined symbol {name}")).or_else(|| first_with(&PHRASES, log))
}

/// Python and Node give the place of an error on one line, and `SyntaxError: …` on a later one.
fn script_error(log: &str) -> Option<String> {
    let is_error = |name: &str| name.ends_with("Error") && name.chars().all(char::is_alphabetic);
    let error =
        log.lines().rfind(|line| line.split_once(": ").is_some_and(|(n, _)| is_error(n)))?;
    let pythons = log.lines().rev().find_map(|line| {
        line.strip_prefix("  File \"").and_then(|rest| rest.split_once("\", line "))
    });
    let nodes = || log.lines().next()?.rsplit_once(':');
    Some(match pythons.or_else(nodes) {
        Some((file, line)) if is_number(line) => format!("{file}:{line}: {error}"),
        _ => error.to_owned(),
    })
}
