//! The solutions under a problem's `solutions/LABEL/`, which `verify` holds to their labels.

use std::path::{Path, PathBuf};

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
        let folders = match self.labelled_folders(member, errors) {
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

    /// What lies in the problem's `solutions/`, or in `solutions/NAME/` if it shares its crate.
    fn labelled_folders(
        &self,
        member: &WorkspaceMember,
        errors: &mut Vec<FileError>,
    ) -> Result<Vec<PathBuf>> {
        let top = member.folder.join(LABELLED_SOLUTIONS);
        let entries = solutions::visible_entries(&top)?;
        let of_crate = self.members.iter().filter(|other| other.folder == member.folder);
        let names = Vec::from_iter(of_crate.filter_map(WorkspaceMember::short_name));
        let Some(name) = member.short_name().filter(|_| names.len() > 1) else {
            return Ok(entries);
        };
        for entry in entries {
            let is_reported = errors.iter().any(|error| error.path.as_ref() == Some(&entry));
            if !names.iter().any(|name| entry.ends_with(name)) && !is_reported {
                let message = format!(
                    "belongs to no problem; this crate has several, so a solution goes in a folder \
                     such as {LABELLED_SOLUTIONS}/{name}/accepted"
                );
                errors.push(FileError::new(&entry, message));
            }
        }
        solutions::visible_entries(&top.join(name))
    }
}

/// The solutions in a folder that is named by their label.
fn labelled_in(
    folder: &Path,
    member: &WorkspaceMember,
    settings: &Settings,
) -> Result<Vec<Solution>> {
    let label = solutions::file_name(folder);
    let Some(declared) = Declared::of_label(&label).filter(|_| folder.is_dir()) else {
        let labels = Vec::from_iter(Declared::labels()).join(", ");
        bail!("{}: a solution goes in one of the folders {labels}", short_path(folder));
    };
    let mut found = Vec::new();
    for path in solutions::visible_entries(folder)? {
        found.push(Solution {
            name: format!("{label}/{}", solutions::file_name(&path)),
            source: member.source_in(&path, settings)?,
            declared: Some(declared.clone()),
        });
    }
    Ok(found)
}
