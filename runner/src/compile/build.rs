//! Runs a compiler under limits, unless the cache holds what it would make.

use std::fs;
use std::io::Read;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use walkdir::WalkDir;

use super::cache::{Cache, Record, Stamp};
use super::crash_report::Cause;
use super::headers;
use super::outcome::{Blame, Failure};
use super::request::RunJob;
use super::toolchain::Toolchain;
use crate::base::system::make_executable;
use crate::base::text::{is_number, one_line};
use crate::base::units::Bytes;
use crate::model::{Job, Limits, Program, Run, Settings};

/// The first error matters most, and a job keeps the end of stderr.
const LOG_KEPT: Bytes = Bytes(256 << 10);
/// Inside the build folder, and not kept.
pub const TEMPORARY: &str = ".tmp";

/// One way to fill a build folder.
pub trait Recipe {
    /// Everything but files that decides the result.
    fn key(&self) -> String;
    /// Puts in the folder what must be there first, and gives the command to run there, if any.
    fn prepare(&self, folder: &Path, run: RunJob) -> Result<Option<Program>>;
    /// The compiler's words, with the paths that the user knows.
    fn reword(&self, log: String, folder: &Path) -> String;
}

/// The files that a build depends on, as far as they are known before it runs.
pub struct Inputs<'a> {
    pub files: &'a [PathBuf],
    /// Where a header would be found before one of the same name elsewhere.
    pub searched: &'a [PathBuf],
    pub compiler: Option<&'a Toolchain>,
}

pub struct Build {
    pub folder: PathBuf,
    pub warnings: String,
    /// The user's files that went into it.
    pub inputs: Vec<PathBuf>,
}

pub fn cached(
    recipe: &dyn Recipe,
    inputs: &Inputs,
    settings: &Settings,
    run: RunJob,
) -> Result<Build, Failure> {
    let started = SystemTime::now();
    let stamps = Vec::from_iter(inputs.files.iter().map(|file| (file, Stamp::of_content(file))));
    let compiler = inputs.compiler.map(|tool| (&tool.program, Stamp::of_installed(&tool.program)));
    let version = env!("CARGO_PKG_VERSION");
    let key = format!("{version} {} {compiler:?} {stamps:?}", recipe.key());

    let cache = Cache::shared()?;
    let (entry, record) = match cache.find(&key)? {
        Some(found) => found,
        None => {
            let entry = cache.start(&key)?;
            let (warnings, read) = match compile(recipe, &entry.folder(), inputs, settings, run) {
                Ok(made) => made,
                Err(failure) => {
                    entry.discard();
                    return Err(failure);
                }
            };
            let record = Record { key, inputs: inputs.stamps(&read), warnings };
            // Nothing says whether the compiler saw a file before or after such a save.
            let was_saved = |file: &PathBuf| {
                let time = fs::metadata(file).and_then(|file| file.modified());
                time.is_ok_and(|time| (started..=SystemTime::now()).contains(&time))
            };
            let is_reusable = !inputs.files.iter().chain(&read).any(was_saved);
            cache.finish(&entry, is_reusable.then_some(&record))?;
            (entry, record)
        }
    };
    let own = record.inputs.into_iter().filter(|input| matches!(input.1, Stamp::Content(_)));
    let inputs = own.map(|input| input.0).chain(inputs.files.iter().cloned()).collect();
    Ok(Build { folder: entry.folder(), warnings: record.warnings, inputs })
}

impl Inputs<'_> {
    fn is_installed(&self, file: &Path) -> bool {
        self.compiler.is_some_and(|compiler| compiler.holds(file))
    }

    fn stamps(&self, read: &[PathBuf]) -> Vec<(PathBuf, Stamp)> {
        let mut stamps = Vec::from_iter(read.iter().map(|file| match self.is_installed(file) {
            true => (file.clone(), Stamp::of_installed(file)),
            false => (file.clone(), Stamp::of_content(file)),
        }));
        let names = read.iter().filter_map(|file| file.file_name());
        let rivals = names.flat_map(|name| self.searched.iter().map(move |place| place.join(name)));
        stamps.extend(rivals.filter(|path| !path.is_file()).map(|path| (path, Stamp::Absent)));
        stamps
    }
}

/// Gives the compiler's warnings, and the files that it says it read.
fn compile(
    recipe: &dyn Recipe,
    folder: &Path,
    inputs: &Inputs,
    settings: &Settings,
    run: RunJob,
) -> Result<(String, Vec<PathBuf>), Failure> {
    let Some(program) = recipe.prepare(folder, run)? else { return Ok(Default::default()) };
    // A compiler that is killed leaves its temporary files behind.
    let temporary = folder.join(TEMPORARY);
    fs::create_dir_all(&temporary).map_err(anyhow::Error::from)?;
    let program = program.with_env("TMPDIR", &temporary);
    let is_sandboxed = program.sandbox.is_some();
    let job = Job::new(program, Limits::of_compiler(settings));
    let ran = run(&Job { folder: Some(folder.to_owned()), stderr_limit: LOG_KEPT, ..job })?;
    let _ = fs::remove_dir_all(temporary);
    if is_sandboxed {
        // In there, `chmod` does nothing.
        let files = WalkDir::new(folder).into_iter().flatten().filter(|f| f.file_type().is_file());
        files.for_each(|file| drop(make_executable(file.path())));
    }

    let mut stdout = Vec::new();
    let _ = ran.output.open().and_then(|mut output| output.read_to_end(&mut stdout));
    let stdout = String::from_utf8_lossy(&stdout);
    let has_rules = inputs.compiler.is_some_and(|compiler| compiler.lists_its_inputs());
    let mut read = Vec::new();
    let mut log = String::from_utf8_lossy(&ran.stderr.bytes).into_owned();
    if has_rules {
        let files = [headers::FILE, headers::OLD_GCC_FILE].map(|name| folder.join(name));
        let in_file = String::from_iter(files.iter().flat_map(fs::read_to_string));
        read = headers::in_rules(&format!("{stdout}\n{in_file}"));
        read.retain(|file| file.is_absolute() && !file.starts_with(folder));
    } else {
        log.insert_str(0, &stdout);
    }
    let mut log = recipe.reword(log, folder);
    if let Some(here) = std::env::current_dir().ok().filter(|here| here.parent().is_some()) {
        log = log.replace(&format!("{}{MAIN_SEPARATOR}", here.display()), "");
    }
    if ran.ended_cleanly() {
        return Ok((log, read));
    }
    read.retain(|file| !inputs.is_installed(file));
    Err(Failure { inputs: read, ..failure(&ran, log) })
}

fn failure(ran: &Run, log: String) -> Failure {
    /// What GCC says if a part of it is not installed, or if it is too old for the flags.
    const INCOMPLETE: [&str; 4] = [
        ": cannot find -l",
        ": cannot find lib",
        ": fatal error: cannot execute ",
        ": error: unrecognized command",
    ];
    let failure = Failure::of_rustc(log);
    let lines = || failure.log.lines().map(str::trim).filter(|line| !line.is_empty());
    let first = |words: &[&str]| lines().find(|line| words.iter().any(|word| line.contains(word)));
    let summary = if let Some(overrun) = ran.overrun {
        format!("the compiler {overrun}")
    } else if lines().any(|line| line.starts_with("error")) && first(&["--> "]).is_some() {
        return failure;
    } else if let Some(report) = ran.crash_report() {
        place_in_script(&failure.log)
            .map_or(report.gist.clone(), |at| format!("{at}: {}", report.gist))
    } else {
        // The linker's own complaint says more than the line that the compiler adds to it.
        let error = first(&["undefined reference", "multiple definition", "ld: cannot find"])
            .or(first(&["error: "]));
        let error = error.or(lines().find(|line| !line.starts_with('#')));
        error.map_or(format!("the compiler {}", ran.end), str::to_owned)
    };
    let lacks_a_tool = ran.crash_report().is_some_and(|report| report.cause == Cause::NotFound)
        || INCOMPLETE.iter().any(|words| summary.contains(words));
    let blame = if lacks_a_tool { Blame::Machine } else { failure.blame };
    Failure { blame, summary: one_line(summary.as_bytes()), ..failure }
}

/// Python and Node give the place of a syntax error on a line of its own, the first.
fn place_in_script(log: &str) -> Option<String> {
    let first = log.lines().next()?;
    let python = first.strip_prefix("  File \"").and_then(|rest| rest.split_once("\", line "));
    let (file, line) = python.or(first.rsplit_once(':'))?;
    is_number(line).then(|| format!("{file}:{line}"))
}
