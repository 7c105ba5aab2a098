//! Builds a text alone in an empty folder, as a judge does. It serves every language but a crate's.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::file::{Bundle, TrialBuild};
use crate::base::Cancel;
use crate::base::text::short_path;
use crate::compile::{Blame, Failure};
use crate::engine::{Options, build};
use crate::model::{Code, Problem, Settings, Solution, Source};

/// One cause often gives a compiler hundreds of lines to say.
const SHOWN_LINES: usize = 20;

/// A solution that is one source file.
pub struct SourceFile<'a> {
    pub problem: &'a Problem,
    pub path: &'a Path,
    /// The name of its row in the table of languages.
    pub language: String,
}

/// The settings under which a solution and its bundle are built and compared.
pub fn trial_settings(settings: &Settings) -> Settings {
    Settings {
        checked: false,
        lazy: false,
        // The bundle is the user's own code, wherever it lies.
        sandbox: settings.sandbox.or(Some(false)),
        ..settings.clone()
    }
}

impl SourceFile<'_> {
    pub fn read(&self) -> Result<Vec<u8>> {
        fs::read(self.path).with_context(|| format!("cannot read {}", short_path(self.path)))
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The bundle of this solution that has `text`, if that compiles alone. `difference` says what
    /// it then lacks that the solution has.
    pub fn bundle_of(&self, text: Vec<u8>, difference: &str, cancel: &Cancel) -> Result<Bundle> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let copy = folder.path().join(self.name());
        fs::write(&copy, &text).with_context(|| format!("cannot write {}", copy.display()))?;
        let source = Source::Code(Code { stands_alone: true, ..Code::at(copy) });

        if let Some(failure) = self.failure_of(&source, cancel)? {
            // The user can do more with an error at a line of their own files.
            let solution = &self.problem.solutions[0];
            if let Some(own) = self.failure_of(&solution.source, cancel)? {
                bail!("{} does not compile:\n{}", solution.name, first_lines(&own.log));
            }
            let log = failure.log.replace(&*folder.path().to_string_lossy(), "bundle");
            bail!("the bundle does not compile:\n{}\nnote: {difference}", first_lines(&log));
        }
        let differences = vec![difference.to_owned()];
        Ok(Bundle {
            text,
            file_name: self.name(),
            language: self.language.clone(),
            is_minified: false,
            weights: Vec::new(),
            warnings: Vec::new(),
            notes: Vec::new(),
            build: TrialBuild { source, differences, lacks_local_macros: false, _folder: folder },
        })
    }

    /// Builds `source`, and gives what the compiler has against it. A missing compiler is an error.
    fn failure_of(&self, source: &Source, cancel: &Cancel) -> Result<Option<Failure>> {
        let problem = Problem {
            settings: trial_settings(&self.problem.settings),
            solutions: vec![Solution::new(self.name(), source.clone())],
            ..Problem::default()
        };
        let mut programs = build::build(&[problem], &[], &Options::default(), cancel, &mut |_| ())?;
        match programs.remove(0).solutions.remove(0) {
            Ok(_) => Ok(None),
            Err(failure) if failure.blame == Blame::Source => Ok(Some(failure)),
            Err(failure) => bail!("cannot build {}: {}", self.name(), failure.summary),
        }
    }
}

fn first_lines(log: &str) -> String {
    Vec::from_iter(log.lines().take(SHOWN_LINES)).join("\n")
}
