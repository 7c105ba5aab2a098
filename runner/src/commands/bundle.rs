//! `runner bundle`

use std::path::{Path, PathBuf};
use std::slice;

use anyhow::Result;
use clap::Args;

use super::flags::SettingFlags;
use crate::base::Cancel;
use crate::bundle::{self, Bundle, BundleOptions, Proof, clipboard};
use crate::load::workspace::Workspace;
use crate::model::{Edition, FileError, Problem};
use crate::report::{Console, DIM, GOOD, Status, WARNING};

/// Stdout may be taken by the bundle.
const ERR: Console = Console::Stderr;

#[derive(Args)]
pub struct BundleArgs {
    /// A problem, or a source file of one [default: the one around the current folder]
    problem: Option<String>,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put it on the clipboard instead of stdout
    #[arg(long)]
    copy: bool,
    /// Strip the libraries of comments and layout, even if it is small enough with them
    #[arg(long)]
    minify: bool,
    /// Do not run it on the problem's cases
    #[arg(long)]
    no_test: bool,
    /// The Rust edition that the judge compiles in [default: that of --site, else the crate's]
    #[arg(long, value_name = "YEAR")]
    edition: Option<Edition>,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn run(args: &BundleArgs, cancel: &Cancel) -> Result<Status> {
    let mut case_errors = Vec::new();
    let problem = load(args.problem.as_deref(), &args.settings, &mut case_errors, cancel)?;
    problem.warnings.iter().for_each(|warning| warn(warning));

    // A site that comes only from a setting or the problem's address changes no edition, and does
    // not make a big bundle an error.
    let is_for_site = args.settings.0.has("site") && problem.settings.site.is_some();
    let options = BundleOptions { edition: args.edition, is_for_site, minify: args.minify };
    let bundle = bundle::make(&problem, options, cancel)?;
    let file = args.output.as_deref().filter(|&path| path != "-");
    if let Some(path) = file {
        bundle::check_destination(path, &bundle, &problem)?;
    }
    show_doubts(&bundle);
    if let Some(excess) = bundle.excess(&problem.settings) {
        if is_for_site {
            Console::error(format!("{excess}\nnothing was written"));
            return Ok(Status::Failed);
        }
        warn(&excess);
    }

    let proof = if args.no_test {
        Proof::without_cases("was not run")
    } else {
        for error in case_errors {
            warn(&error.to_string());
        }
        bundle::prove(&bundle, &problem, cancel)?
    };

    match file {
        Some(path) => bundle::write(path, &bundle)?,
        None if args.copy && args.output.is_none() => {}
        None => Console::emit(&bundle.text)?,
    }
    show_result(file, &bundle, &proof, &problem);
    if args.copy {
        clipboard::copy(&bundle.text, cancel)?;
    }
    Ok(Status::Passed)
}

/// The problem that `word` means, with whatever cases it has.
pub fn load(
    word: Option<&str>,
    flags: &SettingFlags,
    case_errors: &mut Vec<FileError>,
    cancel: &Cancel,
) -> Result<Problem> {
    let workspace = Workspace::find(cancel)?;
    let mut problem = workspace.one_problem(word, &flags.0)?;
    workspace.add_cases(slice::from_mut(&mut problem), case_errors);
    Ok(problem)
}

pub fn warn(message: &str) {
    ERR.labelled(WARNING, "warning:", message);
}

/// Says how the judge may differ from what the bundle was checked with.
pub fn show_doubts(bundle: &Bundle) {
    for warning in &bundle.warnings {
        warn(warning);
    }
    for note in &bundle.notes {
        ERR.labelled(DIM, "note:", note);
    }
}

/// Says what was made, and what the cases showed of it.
pub fn show_result(file: Option<&Path>, bundle: &Bundle, proof: &Proof, problem: &Problem) {
    for warning in &proof.warnings {
        warn(warning);
    }
    let title = file.unwrap_or(Path::new(&problem.name)).display();
    let size = bundle.size(&problem.settings);
    ERR.labelled(GOOD, "bundled", &format!("{title}: {size}; {}", proof.summary));
}
