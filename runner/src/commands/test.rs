//! `runner test`

use std::path::{self, Path};

use anyhow::Result;
use clap::Args;

use super::grading::GradingArgs;
use crate::base::Cancel;
use crate::base::text::short_path;
use crate::contest::scaffold::recall_written_files;
use crate::contest::watch::{self, Grader, Notice, Scope};
use crate::engine::Event;
use crate::load::settings::Flags;
use crate::load::workspace::{Selected, Workspace};
use crate::model::{FileError, Problem};
use crate::report::{Console, DIM, Rerun, Status};

#[derive(Args, Clone)]
pub struct TestArgs {
    /// The problems to grade: names, globs such as 'abc900-*', `.`, or a source in a problem's
    /// folder [default: all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Keep running, and regrade what each saved change affects
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    grading: GradingArgs,
    /// Use stdin and stdout even where the settings name files
    #[arg(long, help_heading = super::flags::HEADING)]
    stdio: bool,
}

pub fn run(args: &TestArgs, cancel: &Cancel) -> Result<Status> {
    if args.watch {
        return keep_grading(args, &args.grading, cancel);
    }
    let load = |errors: &mut _| {
        let workspace = Workspace::find(cancel)?;
        args.load(&workspace, workspace.select(&args.problems)?, errors)
    };
    args.grading.run(&load, args.rerun(), cancel, &|_| ())
}

/// `--watch`, of this command and of `judge`.
pub(super) fn keep_grading(
    grader: &impl Grader,
    grading: &GradingArgs,
    cancel: &Cancel,
) -> Result<Status> {
    let console = grading.destinations()?.console();
    let tell = |notice: Notice| match notice {
        Notice::Waiting => {
            console.print(&format!("{DIM}watching for changes; Ctrl-C stops{DIM:#}"))
        }
        Notice::Changed(path) => {
            console.print(&format!("\n{DIM}changed: {}{DIM:#}", short_path(path)))
        }
        Notice::Failed(error) => Console::error(error),
    };
    let own_files = grading.outputs().flat_map(path::absolute).collect();
    watch::run(grader, own_files, &tell, cancel)?;
    Ok(Status::Passed)
}

impl TestArgs {
    fn load(
        &self,
        workspace: &Workspace,
        mut selected: Vec<Selected>,
        errors: &mut Vec<FileError>,
    ) -> Result<Vec<Problem>> {
        recall_written_files(workspace, &mut selected);
        let mut problems = workspace.problems(&selected, &self.flags(), errors)?;
        // Inputs are validated by `verify` alone.
        for problem in &mut problems {
            problem.validators.clear();
        }
        Ok(problems)
    }

    fn flags(&self) -> Flags {
        let flags = &self.grading.settings.0;
        if self.stdio { flags.with_stdio() } else { flags.clone() }
    }

    fn rerun(&self) -> Rerun {
        let mut rerun = self.grading.rerun("test");
        if self.stdio {
            rerun.flags.insert(0, "--stdio".into());
        }
        let files = self.problems.iter().map(Path::new).filter(|path| path.is_file());
        rerun.typed_sources =
            files.flat_map(path::absolute).map(|file| short_path(&file)).collect();
        rerun
    }
}

impl Grader for TestArgs {
    type Surveyed = Workspace;

    fn survey(&self, cancel: &Cancel) -> Result<(Workspace, Scope)> {
        let workspace = Workspace::find(cancel)?;
        let selected = workspace.select(&self.problems)?;
        Workspace::check_flags(&selected, &self.flags())?;
        let scope = Scope::of_workspace(&workspace, &selected, &self.flags());
        Ok((workspace, scope))
    }

    fn grade(
        &self,
        workspace: &Workspace,
        due: &[String],
        cancel: &Cancel,
        observe: &(dyn Fn(&Event) + Sync),
    ) -> Result<()> {
        let mut selected = workspace.select(&self.problems)?;
        selected.retain(|one| due.contains(&one.member.name));
        let load = |errors: &mut _| self.load(workspace, selected.clone(), errors);
        self.grading.run(&load, self.rerun(), cancel, observe)?;
        Ok(())
    }
}
