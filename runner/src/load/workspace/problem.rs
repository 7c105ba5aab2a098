//! Turns a workspace's members into problems.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::metadata::PackageTarget;
use super::{Member, Workspace};
use crate::base::text::{shell_line, short_path};
use crate::load::settings::Flags;
use crate::load::{cases, folder, solutions};
use crate::model::{CommandLine, Declared, FileError, Problem, Settings, Solution, Source, Target};

impl Workspace {
    /// The members with their cases. One that cannot be loaded is left out, with an error.
    pub fn problems(
        &self,
        members: &[&Member],
        flags: &Flags,
        errors: &mut Vec<FileError>,
    ) -> Result<Vec<Problem>> {
        let (inherited, root) = (self.settings()?, self.cases_folder());
        flags.check()?;
        let names = Vec::from_iter(members.iter().map(|member| member.name.as_str()));
        let cases = cases::in_workspace(&root, &self.names(), &names, errors);

        let mut problems = Vec::new();
        for (member, cases) in members.iter().zip(cases) {
            let problem = self.without_cases(member, inherited.clone(), flags);
            let is_skipped = problem.as_ref().is_ok_and(|p| p.settings.lacks_interactor());
            if cases.is_empty() && !is_skipped {
                let message = format!("{} has no cases; {}", member.name, way_to_cases(member));
                errors.push(FileError::new(&root.join(&member.name), message));
                continue;
            }
            match problem.and_then(|problem| folder::with_cases(problem, cases, errors)) {
                Ok(problem) => problems.push(problem),
                Err(error) => errors.push(FileError::at(Some(member.manifest()), &error)),
            }
        }
        Ok(problems)
    }

    /// A member's settings and solution, for a command that brings its own input.
    pub fn problem(&self, member: &Member, flags: &Flags) -> Result<Problem> {
        self.without_cases(member, self.settings()?, flags)
    }

    fn without_cases(
        &self,
        member: &Member,
        inherited: Settings,
        flags: &Flags,
    ) -> Result<Problem> {
        let mut settings = flags.over(member.settings(inherited)?)?;
        for tool in settings.tools_mut() {
            if let Source::Command(line) = tool
                && let Some(target) = line.words[0].to_str().and_then(|name| member.target(name))
            {
                *tool = Source::Target(self.target(member, target), line.clone());
            }
        }
        let own = &member.solution;
        let line = CommandLine::new([&own.name], member.folder().to_owned());
        let name = own.src_path.strip_prefix(member.folder()).unwrap_or(&own.src_path);
        let source = Source::Target(self.target(member, own), line);
        Ok(Problem {
            name: member.name.clone(),
            manifest: Some(member.manifest().to_owned()),
            settings,
            solutions: vec![Solution::new(solutions::name_of(name), source)],
            ..Problem::default()
        })
    }

    fn target(&self, member: &Member, target: &PackageTarget) -> Target {
        let runnable = member.package.targets.iter().filter(|target| target.is_runnable());
        Target {
            workspace: self.root().to_owned(),
            output_folder: self.metadata.target_directory.clone(),
            manifest: member.manifest().to_owned(),
            package: member.package.id.clone(),
            name: target.name.clone(),
            is_example: target.is("example"),
            siblings: runnable.map(|target| target.name.clone()).collect(),
            folders: self.source_folders(member).into_iter().map(Path::to_owned).collect(),
            main_file: None,
        }
    }
}

fn way_to_cases(member: &Member) -> String {
    let suite = format!("testcases/{}.yml", member.short_name().unwrap_or(&member.name));
    match Some(member.folder().join(suite)).filter(|suite| suite.is_file()) {
        Some(suite) => {
            let import = shell_line(["runner", "import", &member.name, &short_path(&suite)]);
            format!("take cargo-compete's with: {import}")
        }
        None => "add NAME.in and NAME.out here".to_owned(),
    }
}

/// Declares a workspace problem's own solution accepted, and adds those under `solutions/`.
pub fn add_labelled_solutions(problem: &mut Problem, errors: &mut Vec<FileError>) {
    for own in &mut problem.solutions {
        own.declared = Declared::of_label("accepted");
    }
    let Some(manifest) = &problem.manifest else { return };
    let root = manifest.with_file_name("solutions");
    let mut report = |error| errors.push(FileError::at(None, &error));
    for folder in solutions::visible_entries(&root).map_err(&mut report).unwrap_or_default() {
        problem.solutions.extend(labelled(&folder).map_err(&mut report).unwrap_or_default());
    }
}

/// The solutions in a folder that is named by their label.
fn labelled(folder: &Path) -> Result<Vec<Solution>> {
    let label = folder.file_name().unwrap_or_default().to_string_lossy();
    let Some(declared) = Declared::of_label(&label).filter(|_| folder.is_dir()) else {
        let labels = Vec::from_iter(Declared::labels()).join(", ");
        bail!("{}: a solution goes in one of the folders {labels}", short_path(folder));
    };
    let solution = |path: PathBuf| {
        let name = format!("{label}/{}", path.file_name().unwrap_or_default().display());
        Ok(Solution { name, declared: Some(declared.clone()), ..solutions::at(&path)? })
    };
    solutions::visible_entries(folder)?.into_iter().map(solution).collect()
}
