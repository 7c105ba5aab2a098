//! Finds the cases of a workspace's problems, wherever `cases-dir` puts them.

use std::path::PathBuf;

use super::{Workspace, WorkspaceMember, receipt};
use crate::base::text::{listed, shell_line, short_path};
use crate::load::cases::{self, CasesDir};
use crate::model::{Case, FileError, Problem, Settings};

/// Where one problem's cases are.
pub(super) struct CasesPlace<'a> {
    pub member: &'a WorkspaceMember,
    /// Its `cases-dir`.
    pattern: String,
    is_interactive: bool,
}

impl Workspace {
    /// Where the cases are of the problem that has this name and these settings.
    pub fn cases_folder_of(&self, name: &str, settings: &Settings) -> PathBuf {
        self.root.cases_folder_of(name, settings)
    }

    /// The cases on which one of this workspace's problems is graded.
    pub fn cases_of(&self, problem: &Problem, errors: &mut Vec<FileError>) -> Vec<Case> {
        let place = CasesPlace::new(self.member_of(problem), &problem.settings);
        self.cases_in(&[place], errors).concat()
    }

    /// Those, and an interactive problem's sample dialogues too.
    pub fn inputs_of(&self, problem: &Problem, errors: &mut Vec<FileError>) -> Vec<Case> {
        let place = CasesPlace::new(self.member_of(problem), &problem.settings);
        self.cases_in(&[CasesPlace { is_interactive: false, ..place }], errors).concat()
    }

    /// The cases in each place.
    pub(super) fn cases_in(
        &self,
        places: &[CasesPlace],
        errors: &mut Vec<FileError>,
    ) -> Vec<Vec<Case>> {
        let dirs = Vec::from_iter(places.iter().map(CasesPlace::dir));
        let mut found = cases::of_problems(&self.root.folder, &dirs, &self.names(), errors);
        for (place, cases) in places.iter().zip(&mut found) {
            if place.is_interactive {
                receipt::leave_out_samples(place.member, cases);
            }
        }
        found
    }

    /// The errors for the problems that have no cases in their places.
    pub(super) fn lack_of_cases(&self, places: &[&CasesPlace]) -> Vec<FileError> {
        // A repository that was not made for the runner may have hundreds of them.
        if let [first, _, ..] = places
            && self.takes_every_binary()
        {
            let names = Vec::from_iter(places.iter().map(|place| place.member.name.clone()));
            let message = format!(
                "{} problems have no cases: {}; add NAME.in and NAME.out to folders such as this \
                 one, or set `cases-dir` to where they are, such as \"tests/{{name}}\"",
                names.len(),
                listed(&names)
            );
            return vec![FileError::new(&first.dir().folder(&self.root.folder), message)];
        }
        let error = |place: &&CasesPlace| {
            let message = format!("{} has no cases; {}", place.member.name, place.advice());
            FileError::new(&place.dir().folder(&self.root.folder), message)
        };
        places.iter().map(error).collect()
    }
}

impl<'a> CasesPlace<'a> {
    pub fn new(member: &'a WorkspaceMember, settings: &Settings) -> Self {
        Self { member, pattern: settings.cases_dir.clone(), is_interactive: settings.interactive }
    }

    fn dir(&self) -> CasesDir<'_> {
        CasesDir { problem: &self.member.name, pattern: &self.pattern }
    }

    /// How to get cases.
    fn advice(&self) -> String {
        let member = self.member;
        let name = member.short_name().unwrap_or(&member.name);
        let suite = member.folder.join(format!("testcases/{name}.yml"));
        if suite.is_file() {
            let import = shell_line(["runner", "import", &member.name, &short_path(&suite)]);
            format!("take cargo-compete's with: {import}")
        } else if self.is_interactive {
            "add NAME.in here, with what the interactor reads. A sample dialogue is not a case"
                .into()
        } else {
            "add NAME.in and NAME.out here, or set `cases-dir` to where they are".into()
        }
    }
}
