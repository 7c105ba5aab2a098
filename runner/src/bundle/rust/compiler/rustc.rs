//! Compiles a bundle as a judge would: alone, and outside cargo.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::semver::Version;

use crate::base::Cancel;
use crate::base::environment::command;
use crate::base::trusted::run_to_end;
use crate::model::Edition;

/// The bundle's name in rustc's messages.
pub const SOURCE: &str = "program.rs";

/// The flags that check a text without building it. It then need not have a `main`.
const CHECK: [&str; 4] = ["-O", "--emit=metadata", "--crate-type=lib", "--cap-lints=allow"];

/// Why a text does not compile, each error as rustc shows it.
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

/// What one run of rustc said.
pub struct Compilation {
    pub succeeded: bool,
    pub diagnostics: Vec<Diagnostic>,
    /// The errors among the diagnostics, and any line that is no diagnostic.
    errors: Errors,
}

impl Rustc<'_> {
    pub fn version(&self) -> Option<Version> {
        let output = run_to_end(self.command().arg("--version"), self.cancel, |_| ()).ok()?;
        let version = Version::parse(output.stdout.split_whitespace().nth(1)?).ok()?;
        // A nightly counts as its release.
        Some(Version::new(version.major, version.minor, version.patch))
    }

    /// Builds `text` as a judge does, into [`Self::executable`].
    pub fn build(&self, text: &str, edition: Edition) -> Result<Result<(), Errors>> {
        let compilation = self.run(text, edition, &["-O"])?;
        Ok(if compilation.succeeded { Ok(()) } else { Err(compilation.errors) })
    }

    pub fn executable(&self) -> PathBuf {
        executable(self.folder, "program")
    }

    /// Checks `text` for errors and for `lints`, whatever it allows itself.
    pub fn check(&self, text: &str, edition: Edition, lints: &[&str]) -> Result<Compilation> {
        let mut flags = CHECK.to_vec();
        flags.extend(lints.iter().flat_map(|lint| ["--force-warn", lint]));
        self.run(text, edition, &flags)
    }

    /// Compiles `text` to LLVM's code, with nothing optimised away that it can reach.
    pub fn machine_code(&self, text: &str, edition: Edition) -> Result<Result<String, Errors>> {
        let flags =
            ["--emit=llvm-ir", "-Copt-level=0", "-Cdebug-assertions=no", "--cap-lints=allow"];
        let compilation = self.run(text, edition, &flags)?;
        if !compilation.succeeded {
            return Ok(Err(compilation.errors));
        }
        Ok(Ok(fs::read_to_string(self.folder.join(SOURCE).with_extension("ll"))?))
    }

    fn run(&self, text: &str, edition: Edition, flags: &[&str]) -> Result<Compilation> {
        let source = self.folder.join(SOURCE);
        fs::write(&source, text).with_context(|| format!("cannot write {}", source.display()))?;
        let mut rustc = self.command();
        rustc.args(["-Awarnings", "--error-format=json", "--edition", &edition.to_string()]);
        rustc.args(flags).arg(format!("--remap-path-prefix={}=", self.folder.display()));
        rustc.arg("--out-dir").args([self.folder, &source]);
        rustc.args(&self.externs);
        let output = run_to_end(&mut rustc, self.cancel, |_| ())?;

        let mut diagnostics = Vec::new();
        let mut errors = Vec::new();
        for line in output.stderr.lines() {
            let Ok(diagnostic) = serde_json::from_str::<Diagnostic>(line) else {
                errors.push(format!("{line}\n"));
                continue;
            };
            if matches!(diagnostic.level, DiagnosticLevel::Error | DiagnosticLevel::Ice) {
                errors.extend(diagnostic.rendered.clone());
            }
            diagnostics.push(diagnostic);
        }
        Ok(Compilation { succeeded: output.succeeded, diagnostics, errors })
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

pub fn executable(folder: &Path, name: &str) -> PathBuf {
    folder.join(name).with_extension(env::consts::EXE_EXTENSION)
}
