//! `runner import`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::base::Cancel;
use crate::base::text::{counted, listed, short_path, visible};
use crate::contest::import::suite::{self, Suite};
use crate::contest::import::{Imported, Listing, import, package};
use crate::engine::{Event, Options, prepare};
use crate::load::settings::Flags;
use crate::load::workspace::{Member, Workspace};
use crate::model::{Comparison, Problem, Settings};
use crate::packages;
use crate::report::{Console, GOOD, WARNING};

#[derive(Args)]
pub struct ImportArgs {
    problem: String,
    /// A zip or a folder, which may be a judge's package, or a cargo-compete suite such as testcases/a.yml
    #[arg(value_name = "ZIP_OR_FOLDER")]
    source: PathBuf,
}

pub fn run(args: &ImportArgs, cancel: &Cancel) -> Result<()> {
    let workspace = Workspace::find(cancel)?;
    let problem = workspace.member(&args.problem)?;
    let settings = problem.settings(workspace.settings()?)?;
    let folder = workspace.cases_folder().join(&problem.name);

    let bring = |source, settings: &Settings| {
        let imported = import(source, &folder, settings.needs_answers(), cancel)?;
        show(&imported, &folder);
        Ok(imported)
    };
    let imported = match suite::find(&args.source, &problem.name) {
        None => Listing::open(&args.source).and_then(|source| {
            match read_package(&args.source, &source, cancel) {
                Ok(Some(read)) => {
                    let imported = bring(package::cases(&read)?, package::usual_settings(&read))?;
                    adopt(&read, problem, &workspace).map(|()| imported)
                }
                Ok(None) => bring(source, &settings),
                Err(cause) => {
                    bring(source, &settings).and(Err(cause.context("its settings are not taken")))
                }
            }
        }),
        Some(path) => suite::read(&path).and_then(|Suite { source, settings: own, left_out }| {
            let imported = bring(source, &settings)?;
            left_out.iter().for_each(|what| Console::Stdout.labelled(WARNING, "skipped", what));
            show_differing(&own, &settings, &problem.settings_table());
            Ok(imported)
        }),
    };
    let imported = imported.with_context(|| format!("cannot import {}", args.source.display()))?;
    ensure!(
        !imported.added.is_empty() || !imported.already_there.is_empty(),
        "no cases in {}; looked for 1.in and 1.out or .ans, 1.inp and 1.cor, tests/01 and 01.a, \
         in/1.txt and out/1.txt, in1.txt and ans1.txt, and the like",
        args.source.display()
    );
    Ok(())
}

/// The problem that `path` is the package of, if it is one, with all that it lacked worked out.
fn read_package(path: &Path, source: &Listing, cancel: &Cancel) -> Result<Option<Problem>> {
    let mut file_names = source.entries.iter().filter_map(|e| e.name.rsplit(['/', '\\']).next());
    if !file_names.any(packages::is_manifest) || !packages::is_one(path) {
        return Ok(None);
    }
    let warn = |text: &str| Console::Stdout.labelled(WARNING, "warning:", text);
    let mut errors = Vec::new();
    let problem = packages::for_verifying(path, &Flags::default(), cancel, &mut errors)?;
    if problem.package.as_ref().is_none_or(|package| package.summary.is_none()) {
        return Ok(None);
    }
    errors.iter().for_each(|error| warn(&error.to_string()));
    let prepared =
        prepare::problem(problem, &Options::default(), cancel, &mut |event| match event {
            Event::Note(text) => Console::Stdout.print(&visible(text)),
            Event::Warning(text) => warn(&text),
            _ => {}
        });
    prepared.map(Some)
}

fn adopt(read: &Problem, problem: &Member, workspace: &Workspace) -> Result<()> {
    let settings = || problem.settings(workspace.settings()?);
    let adopted = package::adopt(read, problem.manifest(), &settings()?)?;
    let out = Console::Stdout;
    out.labelled(GOOD, "set", &format!("in {}", short_path(problem.manifest())));
    adopted.settings.iter().for_each(|line| out.detail(line));
    adopted.left_out.iter().for_each(|what| out.labelled(WARNING, "skipped", what));
    let now = Flags::default().over(settings()?)?;
    let wanted = &package::usual_settings(read).comparison;
    let tolerances = |rules: &Comparison| (rules.absolute, rules.relative);
    if now.checker.is_none() && tolerances(&now.comparison) != tolerances(wanted) {
        out.labelled(
            WARNING,
            "warning:",
            "the problem still has a tolerance that the package has not",
        );
    }
    Ok(())
}

fn show(imported: &Imported, folder: &Path) {
    let Imported { added, renamed, already_there, skipped, unrelated } = imported;
    let (out, count) = (Console::Stdout, counted(added.len(), "case"));
    out.labelled(GOOD, "imported", &format!("{count} into {}", short_path(folder)));
    for (label, names) in [("added", added), ("already there", already_there)] {
        if !names.is_empty() {
            out.detail(&format!("{label}: {}", listed(names)));
        }
    }
    for (wanted, given) in renamed {
        out.detail(&format!("{wanted} was taken by a different case, so this one is {given}"));
    }
    if !unrelated.is_empty() {
        out.detail(&format!("not case files: {}", listed(unrelated)));
    }
    for (name, reason) in skipped {
        out.labelled(WARNING, "skipped", &format!("{}: {reason}", visible(name)));
    }
}

/// Names those of a suite's settings that the problem does not have yet.
fn show_differing(wanted: &[(&str, String)], current: &Settings, table: &str) {
    let differs = |(name, value): &&(&str, String)| {
        let flag = Flags::new(|key| (key.name == *name).then(|| value.clone()));
        !flag.over(current.clone()).is_ok_and(|new| {
            (new.time_limit, &new.comparison) == (current.time_limit, &current.comparison)
        })
    };
    for (index, (key, value)) in wanted.iter().filter(differs).enumerate() {
        if index == 0 {
            let advice = &format!("to judge as the suite does, add to {table}:");
            Console::Stdout.labelled(WARNING, "note:", advice);
        }
        Console::Stdout.detail(&format!("{key} = {value:?}"));
    }
}
