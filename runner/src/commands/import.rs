//! `runner import`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::base::Cancel;
use crate::base::text::{counted, listed, short_path, visible};
use crate::load::settings::Flags;
use crate::load::workspace::Workspace;
use crate::model::Settings;
use crate::report::{Console, GOOD, WARNING};
use crate::tools::import::suite::{self, Suite};
use crate::tools::import::{Imported, Source, import};

#[derive(Args)]
pub struct ImportArgs {
    problem: String,
    /// A zip, a folder, or a cargo-compete suite such as testcases/a.yml
    #[arg(value_name = "ZIP_OR_FOLDER")]
    source: PathBuf,
}

pub fn run(args: &ImportArgs, cancel: &Cancel) -> Result<()> {
    let workspace = Workspace::find(cancel)?;
    let problem = workspace.member(&args.problem)?;
    let settings = problem.settings(workspace.settings()?)?;
    let folder = workspace.cases_folder().join(&problem.name);

    let bring = |source| {
        let imported = import(source, &folder, settings.needs_answers(), cancel)?;
        show(&imported, &folder);
        Ok(imported)
    };
    let imported = match suite::find(&args.source, &problem.name) {
        None => Source::open(&args.source).and_then(bring),
        Some(path) => suite::read(&path).and_then(|Suite { source, settings: own, left_out }| {
            let imported = bring(source)?;
            left_out.iter().for_each(|what| Console::Stdout.labelled(WARNING, "skipped", what));
            show_differing(&own, &settings);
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
fn show_differing(wanted: &[(&str, String)], current: &Settings) {
    let differs = |(name, value): &&(&str, String)| {
        let flag = Flags::new(|key| (key.name == *name).then(|| value.clone()));
        !flag.over(current.clone()).is_ok_and(|new| {
            (new.time_limit, &new.comparison) == (current.time_limit, &current.comparison)
        })
    };
    for (index, (key, value)) in wanted.iter().filter(differs).enumerate() {
        if index == 0 {
            let advice = "to judge as the suite does, add to [package.metadata.judge]:";
            Console::Stdout.labelled(WARNING, "note:", advice);
        }
        Console::Stdout.detail(&format!("{key} = {value:?}"));
    }
}
