//! `runner test`

use std::path::{self, Path};

use anyhow::{Result, ensure};
use clap::Args;

use super::grading::GradingArgs;
use crate::base::Cancel;
use crate::base::text::short_path;
use crate::contest::watch::{self, Grader};
use crate::engine::Event;
use crate::load::solutions;
use crate::load::workspace::{Member, Workspace};
use crate::model::{FileError, Problem};
use crate::report::{Console, DIM, Rerun, Status};

#[derive(Args, Clone)]
pub struct TestArgs {
    /// The problems to grade: names, globs such as 'abc900-*', or `.` [default: all]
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
        let watcher = Watcher { args, console: args.grading.destinations()?.console() };
        let own_files = args.grading.outputs().flat_map(path::absolute).collect();
        return watch::run(&args.problems, own_files, &watcher, cancel).map(|()| Status::Passed);
    }
    let load = |errors: &mut _| {
        let workspace = Workspace::find(cancel)?;
        args.load(&workspace, &workspace.select(&args.problems)?, errors)
    };
    args.grading.run(&load, args.rerun(), cancel, &|_| ())
}

impl TestArgs {
    fn load(
        &self,
        workspace: &Workspace,
        members: &[&Member],
        errors: &mut Vec<FileError>,
    ) -> Result<Vec<Problem>> {
        let flags = &self.grading.settings.0;
        let flags = if self.stdio { flags.with_stdio() } else { flags.clone() };
        let mut problems = workspace.problems(members, &flags, errors)?;
        if flags.has("solution") {
            let is_one = workspace.select(&self.problems)?.len() == 1;
            ensure!(is_one, "--solution is for one problem: name it, or give `.` in its folder");
        }
        for problem in &mut problems {
            if let Some(path) = &problem.settings.solution {
                problem.solutions = vec![solutions::at(short_path(path).as_ref())?];
            }
            problem.validators.clear();
        }
        Ok(problems)
    }

    fn rerun(&self) -> Rerun {
        let mut rerun = self.grading.rerun("test");
        if self.stdio {
            rerun.flags.insert(0, "--stdio".into());
        }
        rerun
    }
}

struct Watcher<'a> {
    args: &'a TestArgs,
    console: Console,
}

impl Grader for Watcher<'_> {
    fn grade(
        &self,
        workspace: &Workspace,
        members: &[&Member],
        cancel: &Cancel,
        observe: &(dyn Fn(&Event) + Sync),
    ) {
        let load = |errors: &mut _| self.args.load(workspace, members, errors);
        let graded = self.args.grading.run(&load, self.args.rerun(), cancel, observe);
        if let (Err(error), Ok(())) = (graded, cancel.check()) {
            self.failed(&error);
        }
    }

    fn waiting(&self) {
        self.console.print(&format!("{DIM}watching for changes; Ctrl-C stops{DIM:#}"));
    }

    fn changed(&self, path: &Path) {
        self.console.print(&format!("\n{DIM}changed: {}{DIM:#}", short_path(path)));
    }

    fn failed(&self, error: &anyhow::Error) {
        Console::error(error);
    }
}
