//! Picks the way to bundle a solution.

use anyhow::{Context, Result, ensure};

use super::alone::SourceFile;
use super::file::{Bundle, BundleOptions};
use super::{c, rust, single};
use crate::base::Cancel;
use crate::compile;
use crate::model::{Problem, Source};
use crate::report::Progress;

/// The problem's solution as one file that compiles.
pub fn make(problem: &Problem, options: BundleOptions, cancel: &Cancel) -> Result<Bundle> {
    let _spinner = Progress::spinning("bundling");
    let (solution, settings) = (&problem.solutions[0], &problem.settings);
    if let Source::Target(binary, _) = &solution.source {
        return rust::bundle(binary, settings, options, cancel);
    }

    let name = &solution.name;
    ensure!(options.edition.is_none(), "--edition is for a crate, and {name} is not part of one");
    let path = solution.source.file().filter(|path| path.is_file());
    let path = path.with_context(|| format!("{name} is not one file: name its main source"))?;
    let language = compile::language_of(path, settings).with_context(|| {
        format!("{name} is in no known language; the `languages` setting adds one")
    })?;
    let file = SourceFile { problem, path, language };
    match file.language.as_str() {
        "c" | "cpp" => c::bundle(&file, options, cancel),
        _ => single::bundle(&file, cancel),
    }
}
