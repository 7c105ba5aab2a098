//! The solutions under a problem's `solutions/LABEL/`, which `verify` holds to their labels.

use std::path::Path;

use anyhow::{Result, bail};

use super::sources::LABELLED_SOLUTIONS;
use super::{Workspace, WorkspaceMember};
use crate::base::text::short_path;
use crate::load::solutions;
use crate::model::{Declared, FileError, Problem, Settings, Solution};

impl Workspace {
    /// Declares a problem's own solution accepted, and adds those under its `solutions/`.
    pub fn add_labelled_solutions(&self, problem: &mut Problem, errors: &mut Vec<FileError>) {
        for own in &mut problem.solutions {
            own.declared = Declared::of_label("accepted");
        }
        let member = self.member_of(problem);
        let folders = match solutions::visible_entries(&member.folder.join(LABELLED_SOLUTIONS)) {
            Ok(folders) => folders,
            Err(error) => return errors.push(FileError::at(None, &error)),
        };
        for folder in folders {
            match labelled_in(&folder, member, &problem.settings) {
                Ok(solutions) => problem.solutions.extend(solutions),
                Err(error) => errors.push(FileError::at(None, &error)),
            }
        }
    }
}

/// The solutions in a folder that is named by their label.
fn labelled_in(
    folder: &Path,
    member: &WorkspaceMember,
    settings: &Settings,
) -> Result<Vec<Solution>> {
    let label = folder.file_name().unwrap_or_default().to_string_lossy();
    let Some(declared) = Declared::of_label(&label).filter(|_| folder.is_dir()) else {
        let labels = Vec::from_iter(Declared::labels()).join(", ");
        bail!("{}: a solution goes in one of the folders {labels}", short_path(folder));
    };
    let mut found = Vec::new();
    for path in solutions::visible_entries(folder)? {
        found.push(Solution {
            name: format!("{label}/{}", path.file_name().unwrap_or_default().display()),
            source: member.source_in(&path, settings)?,
            declared: Some(declared.clone()),
        });
    }
    Ok(found)
}
