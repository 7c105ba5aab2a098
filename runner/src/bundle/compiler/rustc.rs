//! Compiles a bundle as a judge would: alone, and outside cargo.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::base::Cancel;
use crate::base::environment::command;
use crate::base::trusted::run_to_end;
use crate::model::Edition;

#[derive(Deserialize)]
pub struct Diagnostic {
    code: Option<Code>,
    level: String,
    pub spans: Vec<Span>,
    pub children: Vec<Diagnostic>,
    rendered: Option<String>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
pub struct Span {
    file_name: String,
    pub byte_start: usize,
    pub byte_end: usize,
    pub is_primary: bool,
    pub suggested_replacement: Option<String>,
    pub suggestion_applicability: Option<String>,
}

impl Diagnostic {
    /// The name of its lint, or the number of its error.
    pub fn code(&self) -> &str {
        self.code.as_ref().map_or("", |code| &code.code)
    }
}

impl Span {
    pub fn is_in_bundle(&self) -> bool {
        self.file_name == SOURCE
    }
}

const SOURCE: &str = "program.rs";

/// The flags that check a text without building it.
const CHECK: [&str; 4] = ["-O", "--emit=metadata", "--crate-type=lib", "--cap-lints=allow"];

/// What rustc said against a text, or else what it had to say about it.
pub type Outcome<T = Vec<Diagnostic>> = Result<T, Errors>;

/// Each as rustc shows it.
pub type Errors = Vec<String>;

pub struct Rustc<'a> {
    pub program: PathBuf,
    /// The flags that give it the judge's crates.
    pub externs: Vec<OsString>,
    /// Where it runs, as that may pin a toolchain.
    pub workspace: &'a Path,
    /// Where it writes.
    pub folder: &'a Path,
    pub cancel: &'a Cancel,
}

impl Rustc<'_> {
    /// The first two numbers of its version.
    pub fn version(&self) -> Option<(u32, u32)> {
        let output = run_to_end(self.command().arg("--version"), self.cancel, |_| ()).ok()?;
        parse_version(output.stdout.split(' ').nth(1)?)
    }

    /// Builds `text` as a judge does, into [`Self::executable`].
    pub fn build(&self, text: &str, edition: Edition) -> Result<Outcome> {
        self.run(text, edition, &["-O"])
    }

    pub fn executable(&self) -> PathBuf {
        executable(self.folder, "program")
    }

    /// Checks `text` for `lints`, whatever it allows itself. It need not have a `main`.
    pub fn lint(&self, text: &str, edition: Edition, lints: &[&str]) -> Result<Outcome> {
        let mut flags = CHECK.to_vec();
        flags.extend(lints.iter().flat_map(|lint| ["--force-warn", lint]));
        self.run(text, edition, &flags)
    }

    /// Compiles `text` to LLVM's code, with nothing optimised away that it can reach.
    pub fn machine_code(&self, text: &str, edition: Edition) -> Result<Outcome<String>> {
        let flags =
            ["--emit=llvm-ir", "-Copt-level=0", "-Cdebug-assertions=no", "--cap-lints=allow"];
        Ok(match self.run(text, edition, &flags)? {
            Ok(_) => Ok(fs::read_to_string(self.folder.join(SOURCE).with_extension("ll"))?),
            Err(errors) => Err(errors),
        })
    }

    /// All that rustc says of `text`, errors included. It need not have a `main`.
    pub fn diagnose(&self, text: &str, edition: Edition) -> Result<Vec<Diagnostic>> {
        let (_, report) = self.report(text, edition, &CHECK)?;
        Ok(report.lines().filter_map(|line| serde_json::from_str(line).ok()).collect())
    }

    fn run(&self, text: &str, edition: Edition, flags: &[&str]) -> Result<Outcome> {
        let (succeeded, report) = self.report(text, edition, flags)?;
        let (mut diagnostics, mut errors) = (Vec::new(), Vec::new());
        for line in report.lines() {
            match serde_json::from_str::<Diagnostic>(line) {
                Ok(it) if it.level.starts_with("error") => errors.extend(it.rendered),
                Ok(diagnostic) => diagnostics.push(diagnostic),
                Err(_) => errors.push(format!("{line}\n")),
            }
        }
        Ok(if succeeded { Ok(diagnostics) } else { Err(errors) })
    }

    /// Whether `text` compiles, and rustc's lines of JSON.
    fn report(&self, text: &str, edition: Edition, flags: &[&str]) -> Result<(bool, String)> {
        let source = self.folder.join(SOURCE);
        fs::write(&source, text).with_context(|| format!("cannot write {}", source.display()))?;
        let mut rustc = self.command();
        rustc.args(["-Awarnings", "--error-format=json", "--edition", &edition.to_string()]);
        rustc.args(flags).arg(format!("--remap-path-prefix={}=", self.folder.display()));
        rustc.arg("--out-dir").args([self.folder, &source]);
        rustc.args(&self.externs);
        let output = run_to_end(&mut rustc, self.cancel, |_| ())?;
        Ok((output.succeeded, output.stderr))
    }

    fn command(&self) -> Command {
        let mut rustc = command(&self.program);
        rustc.current_dir(self.workspace);
        // `env!` must not find what a judge lacks.
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("CARGO") && name != "CARGO_HOME" {
                rustc.env_remove(name);
            }
        }
        rustc
    }
}

pub fn parse_version(text: &str) -> Option<(u32, u32)> {
    let mut numbers = text.split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

pub fn executable(folder: &Path, name: &str) -> PathBuf {
    folder.join(name).with_extension(env::consts::EXE_EXTENSION)
}
