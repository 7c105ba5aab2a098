//! `runner submit`

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, bail};
use clap::Args;

use super::bundle::{load, show_doubts, show_result, warn};
use super::flags::SettingFlags;
use super::grading::GradingArgs;
use crate::base::Cancel;
use crate::bundle::{self, BundleOptions};
use crate::contest::submit::Recipient;
use crate::engine::Event;
use crate::load::folder;
use crate::model::{FileError, Problem};
use crate::report::{Console, Status};

#[derive(Args)]
pub struct SubmitArgs {
    /// A problem, or a source file of one [default: the one around the current folder]
    problem: Option<String>,
    /// Submit it even if it does not pass its cases, or has none
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn run(args: &SubmitArgs, cancel: &Cancel) -> Result<Status> {
    let mut case_errors = Vec::new();
    let problem = load(args.problem.as_deref(), &args.settings, &mut case_errors, cancel)?;
    let recipient = Recipient::of(&problem.settings)?;

    let graded = grade(&problem, &case_errors, args, cancel)?;
    if graded != Status::Passed && !args.force {
        return Ok(stop(graded));
    }

    let options = BundleOptions { is_for_site: true, ..BundleOptions::default() };
    let bundle = bundle::make(&problem, options, cancel)?;
    show_doubts(&bundle);
    if let Some(excess) = bundle.excess(&problem.settings) {
        bail!("{excess}\nnothing was submitted");
    }
    let proof = bundle::prove(&bundle, &problem, cancel)?;
    show_result(None, &bundle, &proof, &problem);
    // The source may have been saved again since it was graded.
    if proof.has_failed_case && !args.force {
        return Ok(stop(Status::Failed));
    }

    recipient.hand_over(&bundle, cancel)?;
    Ok(Status::Passed)
}

/// Grades the problem and shows its failures, as `test` does.
fn grade(
    problem: &Problem,
    case_errors: &[FileError],
    args: &SubmitArgs,
    cancel: &Cancel,
) -> Result<Status> {
    // Sites publish no interactor, so its lack must not keep a problem from being submitted.
    if problem.settings.lacks_interactor() {
        return Ok(Status::Passed);
    }
    if problem.cases.is_empty() && case_errors.is_empty() {
        warn(&format!("{} has no cases to check it on", problem.name));
        return Ok(Status::Error);
    }
    let with_cases = |errors: &mut Vec<FileError>| {
        errors.extend_from_slice(case_errors);
        let mut problem = folder::with_cases(problem.clone(), problem.cases.clone(), errors)?;
        problem.validators.clear();
        Ok(vec![problem])
    };
    let mut grading = GradingArgs::default();
    grading.settings = args.settings.clone();
    let mut rerun = grading.rerun("test");
    rerun.place = args.problem.clone();
    // A run that skips the problem passes, but has shown nothing about it.
    let was_skipped = AtomicBool::new(false);
    let observe = |event: &Event| {
        if matches!(event, Event::Skipped(..) | Event::NotStarted(_)) {
            was_skipped.store(true, Relaxed);
        }
    };
    let status = grading.run(&with_cases, rerun, cancel, &observe)?;
    Ok(if was_skipped.into_inner() { Status::Error } else { status })
}

fn stop(status: Status) -> Status {
    Console::error("nothing was submitted; --force submits it all the same");
    status
}
