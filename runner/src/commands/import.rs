//! `runner import`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::base::Cancel;
use crate::base::text::{counted, listed, short_path, visible};
use crate::contest::import::suite::{self, Suite};
use crate::contest::import::{Imported, Listing, import, package};
use crate::engine::Event;
use crate::load::settings::Flags;
use crate::load::workspace::{Workspace, WorkspaceMember};
use crate::model::{Problem, Settings};
use crate::report::{Console, GOOD, WARNING};

const OUT: Console = Console::Stdout;

#[derive(Args)]
pub struct ImportArgs {
    /// The problem that gets the cases
    problem: String,
    /// A zip or a folder, which may be a judge's package; a cargo-compete suite such as testcases/a.yml; or a .prob file of cph
    #[arg(value_name = "ZIP_OR_FOLDER")]
    source: PathBuf,
}

pub fn run(args: &ImportArgs, cancel: &Cancel) -> Result<()> {
    let workspace = Workspace::find(cancel)?;
    let member = workspace.member(&args.problem)?;
    let settings = workspace.settings_of(member)?;
    let folder = workspace.cases_folder_of(&member.name, &settings);
    let destination = Destination { workspace: &workspace, member, settings, folder, cancel };

    let source = short_path(&args.source);
    let imported =
        destination.take(&args.source).with_context(|| format!("cannot import {source}"))?;
    ensure!(
        !imported.added.is_empty() || !imported.already_there.is_empty(),
        "no cases in {source}; looked for 1.in and 1.out or .ans, 1.inp and 1.cor, tests/01 and \
         01.a, in/1.txt and out/1.txt, in1.txt and ans1.txt, and the like. For cph, name one .prob \
         file",
    );
    Ok(())
}

/// The problem that gets the cases.
struct Destination<'a> {
    workspace: &'a Workspace,
    member: &'a WorkspaceMember,
    /// As they were before the import.
    settings: Settings,
    folder: PathBuf,
    cancel: &'a Cancel,
}

impl Destination<'_> {
    fn take(&self, source: &Path) -> Result<Imported> {
        if let Some(suite) = suite::read(source, &self.member.name)? {
            return self.take_suite(&suite);
        }
        let listing = Listing::open(source)?;
        match package::read(source, &listing, self.cancel, &mut show_event) {
            Ok(Some(package)) => self.take_package(&package),
            Ok(None) => self.take_cases(&listing, &self.settings),
            // A package that cannot be judged still has cases.
            Err(cause) => {
                self.take_cases(&listing, &self.settings)?;
                Err(cause.context("its settings are not taken"))
            }
        }
    }

    fn take_cases(&self, listing: &Listing, settings: &Settings) -> Result<Imported> {
        let imported = import(listing, &self.folder, settings.needs_answers(), self.cancel)?;
        show(&imported, &self.folder);
        Ok(imported)
    }

    fn take_suite(&self, suite: &Suite) -> Result<Imported> {
        let imported = self.take_cases(&suite.cases, &self.settings)?;
        show_left_out(&suite.left_out);
        let missing = suite.settings_missing_from(&self.settings);
        if !missing.is_empty() {
            let table = self.member.settings_table();
            OUT.labelled(WARNING, "note:", &format!("to judge as the suite does, add to {table}:"));
        }
        for setting in missing {
            OUT.detail(&format!("{} = {:?}", setting.key, setting.value));
        }
        Ok(imported)
    }

    fn take_package(&self, package: &Problem) -> Result<Imported> {
        let wanted = package::usual_settings(package);
        let imported = self.take_cases(&package::cases(package)?, wanted)?;

        let adopted = package::adopt(package, self.member, &self.settings)?;
        let mut place = short_path(&self.member.settings_file());
        if self.member.short_name().is_some() {
            place += &format!(", under {}", self.member.settings_table());
        }
        OUT.labelled(GOOD, "set", &format!("in {place}"));
        for line in &adopted.settings {
            OUT.detail(line);
        }
        show_left_out(&adopted.left_out);

        // A workspace reads each manifest once, so only a new one sees the edit.
        let edited = Workspace::load(&self.workspace.root, self.cancel)?;
        let now = Flags::default().over(edited.settings_of(edited.member(&self.member.name)?)?)?;
        // A tolerance cannot be unset, since it may be the workspace's.
        let has_other_tolerance = now.comparison.absolute != wanted.comparison.absolute
            || now.comparison.relative != wanted.comparison.relative;
        if now.checker.is_none() && has_other_tolerance {
            warn("the problem still has a tolerance that the package has not");
        }
        Ok(imported)
    }
}

fn show(imported: &Imported, folder: &Path) {
    let count = counted(imported.added.len(), "case");
    OUT.labelled(GOOD, "imported", &format!("{count} into {}", short_path(folder)));
    show_list("added", &imported.added);
    show_list("already there", &imported.already_there);
    for case in &imported.renamed {
        let (wanted, given) = (&case.wanted, &case.given);
        OUT.detail(&format!("{wanted} was taken by a different case, so this one is {given}"));
    }
    show_list("not case files", &imported.unrelated);
    for file in &imported.skipped {
        OUT.labelled(WARNING, "skipped", &format!("{}: {}", visible(&file.name), file.reason));
    }
}

fn show_list(label: &str, names: &[String]) {
    if !names.is_empty() {
        OUT.detail(&format!("{label}: {}", listed(names)));
    }
}

fn show_left_out(parts: &[String]) {
    for part in parts {
        OUT.labelled(WARNING, "skipped", part);
    }
}

fn show_event(event: Event) {
    match event {
        Event::Note(text) => OUT.print(&visible(text)),
        Event::Warning(text) => warn(&text),
        _ => {}
    }
}

fn warn(text: &str) {
    OUT.labelled(WARNING, "warning:", text);
}
