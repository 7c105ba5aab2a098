//! Finds the cases of a workspace's problems, wherever `cases-dir` puts them.

use std::path::PathBuf;

use super::{Workspace, WorkspaceMember, receipt};
use crate::base::text::{listed, shell_line, short_path};
use crate::load::cases::{self, CasesDir};
use crate::model::{Case, FileError, Problem, Settings};

impl Workspace {
    /// Where the cases are of the problem that has this name and these settings.
    pub fn cases_folder_of(&self, name: &str, settings: &Settings) -> PathBuf {
        self.root.cases_folder_of(name, settings)
    }

    /// Gives each of these problems the cases that it is graded on.
    pub fn add_cases(&self, problems: &mut [Problem], errors: &mut Vec<FileError>) {
        let dirs = Vec::from_iter(problems.iter().map(cases_dir));
        let found = cases::of_problems(&self.root.folder, &dirs, &self.names(), errors);
        for (problem, cases) in problems.iter_mut().zip(found) {
            problem.cases = cases;
            if problem.settings.interactive {
                receipt::leave_out_samples(self.member_of(problem), &mut problem.cases);
            }
        }
    }

    /// A problem's cases, and its sample dialogues too if it is interactive.
    pub fn inputs_of(&self, problem: &Problem, errors: &mut Vec<FileError>) -> Vec<Case> {
        cases::of_problems(&self.root.folder, &[cases_dir(problem)], &self.names(), errors).concat()
    }

    /// The errors for these problems, which have no cases.
    pub(super) fn lack_of_cases(&self, problems: &[Problem]) -> Vec<FileError> {
        let folder_of = |problem| cases_dir(problem).folder(&self.root.folder);
        // A repository that was not made for the runner may have hundreds of them.
        if let [first, _, ..] = problems
            && self.takes_every_binary()
        {
            let names = Vec::from_iter(problems.iter().map(|problem| problem.name.clone()));
            let message = format!(
                "{} problems have no cases: {}; add NAME.in and NAME.out to folders such as this \
                 one, or set `cases-dir` to where they are, such as \"tests/{{name}}\"",
                names.len(),
                listed(&names)
            );
            return vec![FileError::new(&folder_of(first), message)];
        }
        let mut errors = Vec::new();
        for problem in problems {
            let advice = how_to_get_cases(self.member_of(problem), &problem.settings);
            let message = format!("{} has no cases; {advice}", problem.name);
            errors.push(FileError::new(&folder_of(problem), message));
        }
        errors
    }
}

fn cases_dir(problem: &Problem) -> CasesDir<'_> {
    CasesDir { problem: &problem.name, pattern: &problem.settings.cases_dir }
}

fn how_to_get_cases(member: &WorkspaceMember, settings: &Settings) -> String {
    let name = member.short_name().unwrap_or(&member.name);
    let suite = member.folder.join(format!("testcases/{name}.yml"));
    if suite.is_file() {
        let import = shell_line(["runner", "import", &member.name, &short_path(&suite)]);
        format!("take cargo-compete's with: {import}")
    } else if settings.interactive {
        "add NAME.in here, with what the interactor reads. A sample dialogue is not a case".into()
    } else {
        "add NAME.in and NAME.out here, or set `cases-dir` to where they are".into()
    }
}
