//! What a path means when it is typed as PROBLEM: a problem, a source of one, or several problems.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::Meaning;
use crate::base::text::{shell_line, visible};
use crate::load::solutions::has_extension;
use crate::load::workspace::{Workspace, WorkspaceMember, sources};

impl Workspace {
    /// The problem around a file or folder, or else all those that lie in the folder.
    pub(super) fn meaning_of_path(&self, word: &str) -> Result<Option<Meaning<'_>>> {
        let Some(path) = self.inside(Path::new(word)) else { return Ok(None) };
        let around = self.around(&path);
        let is_source = self.is_source(&path, around.first().copied());
        let meaning = match around[..] {
            [only] if is_source => Meaning::Source(only, word.into()),
            _ if is_source => bail!(
                "`{}` is not in the folder of one problem; say whose solution it is: {}",
                visible(word),
                visible(shell_line(["PROBLEM", "--solution", word]))
            ),
            // In a crate that is the whole workspace, `.` stands for all.
            [only] if path != self.root.folder => Meaning::Problem(only),
            [_, ..] => Meaning::Group(around),
            [] => {
                let within = self.those(|member| {
                    self.places_of(member, &path).iter().any(|place| place.starts_with(&path))
                });
                return Ok((!within.is_empty()).then_some(Meaning::Group(within)));
            }
        };
        Ok(Some(meaning))
    }

    /// An existing path in the workspace, spelt as the members' own paths are. A linked source
    /// belongs to the problem that has the link.
    fn inside(&self, path: &Path) -> Option<PathBuf> {
        let real = match (path.is_file(), std::path::absolute(path)) {
            (true, Ok(file)) => file.parent()?.canonicalize().ok()?.join(file.file_name()?),
            _ => path.canonicalize().ok()?,
        };
        let below = real.strip_prefix(self.root.folder.canonicalize().ok()?).ok()?;
        Some(self.root.folder.join(below))
    }

    /// The problems with the innermost of the places that hold `path`.
    fn around(&self, path: &Path) -> Vec<&WorkspaceMember> {
        let depth_of = |member| {
            let holders = self.places_of(member, path).into_iter();
            holders.filter(|place| path.starts_with(place)).map(|place| place.iter().count()).max()
        };
        let depths = Vec::from_iter(self.members.iter().map(depth_of));
        let Some(deepest) = depths.iter().flatten().max() else { return Vec::new() };
        let members = self.members.iter().zip(&depths);
        members.filter(|(_, depth)| depth.as_ref() == Some(deepest)).map(|pair| pair.0).collect()
    }

    /// The files and folders that are a problem's own, as far as they can matter to `path`.
    fn places_of(&self, member: &WorkspaceMember, path: &Path) -> Vec<PathBuf> {
        let mut places = vec![member.folder.clone()];
        if let Some(binary) = &member.binary {
            places.push(binary.main_file().to_owned());
            // The folder of `src/bin/NAME/main.rs` holds that binary's modules.
            let folder =
                binary.main_file().parent().filter(|_| sources::is_main(binary.main_file()));
            places.extend(folder.filter(|folder| !folder.ends_with("src")).map(Path::to_owned));
        }
        // Reading every problem's settings is too slow to do for the usual `runner .` as well.
        if !path.starts_with(self.root.problems_folder()) {
            places.push(self.cases_folder_or_default(member));
        }
        places
    }

    /// Settings that are wrong are reported when the problem is loaded.
    fn cases_folder_or_default(&self, member: &WorkspaceMember) -> PathBuf {
        self.cases_folder_of(&member.name, &self.settings_of(member).unwrap_or_default())
    }

    /// Whether a path that was typed as PROBLEM is that of a solution.
    fn is_source(&self, path: &Path, member: Option<&WorkspaceMember>) -> bool {
        if !path.is_file() {
            return false;
        }
        let settings = member.and_then(|member| self.settings_of(member).ok()).unwrap_or_default();
        let Some(member) = member else { return sources::is_source(path, &settings) };
        if let Some(binary) = &member.binary
            && has_extension(path, "rs")
        {
            // A module stands for the crate that it is a part of.
            return !binary.has_module(path);
        }
        let is_among_cases = path.starts_with(self.cases_folder_of(&member.name, &settings));
        // One in an unknown language is then refused, and not passed over.
        sources::is_source(path, &settings) || (!is_among_cases && sources::may_be_source(path))
    }
}
