//! Adds case files without ever replacing one.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::contents::Contents;
use super::layout::{FileRole, LAYOUTS, OWN, home_of_expected};
use crate::base::draft;
use crate::base::text::short_path;
use crate::model::Case;

pub struct Stored {
    pub case: Case,
    /// False if the same case was there already.
    pub is_new: bool,
}

/// Stores a case as `name`, or as `name-2` and so on if a different case has that name.
pub fn add(folder: &Path, name: &str, input: &[u8], expected: Option<&[u8]>) -> Result<Stored> {
    let mut create = |path: &Path, role| match role {
        FileRole::Input => write_new(path, input),
        FileRole::Expected => write_new(path, expected.unwrap_or_default()),
    };
    add_with(folder, name, Contents::Bytes(input), expected.map(Contents::Bytes), &mut create)
}

/// Like [`add`], but each new file is made by `create`, which must not replace one.
pub fn add_with(
    folder: &Path,
    name: &str,
    input: Contents,
    expected: Option<Contents>,
    create: &mut dyn FnMut(&Path, FileRole) -> Result<()>,
) -> Result<Stored> {
    for name in numbered(name) {
        let old_input = existing(folder, &name, FileRole::Input);
        let old_answer = existing(folder, &name, FileRole::Expected);
        let answers_agree = match (&old_answer, expected) {
            (Some(old), Some(new)) => new.are_in(old),
            _ => true,
        };
        let mut is_new = old_input.is_none();
        let mut case = match old_input {
            None if old_answer.is_none() => {
                let path = folder.join(format!("{name}.in"));
                create(&path, FileRole::Input)?;
                Case::new(name, path, None)
            }
            Some(old) if answers_agree && input.are_in(&old) => Case::new(name, old, old_answer),
            _ => continue,
        };
        if expected.is_some() && case.expected.is_none() {
            let home = home_of_expected(&case);
            create(&home, FileRole::Expected)?;
            case.expected = Some(home);
            is_new = true;
        }
        return Ok(Stored { case, is_new });
    }
    unreachable!("the names never run out")
}

/// The file that the case `name` has in a role, such as `NAME.out` or `NAME.ANS`.
fn existing(folder: &Path, name: &str, role: FileRole) -> Option<PathBuf> {
    let extensions = LAYOUTS[OWN].words_for(role).iter();
    let spellings = extensions.flat_map(|lower| [lower.to_string(), lower.to_uppercase()]);
    let mut paths = spellings.map(|extension| folder.join(format!("{name}.{extension}")));
    paths.find(|path| path.symlink_metadata().is_ok())
}

/// The first of `name`, `name-2`, `name-3`… that `is_free`.
pub fn first_free(name: &str, is_free: impl Fn(&str) -> bool) -> String {
    numbered(name).find(|name| is_free(name)).expect("the numbers never run out")
}

/// `name`, `name-2`, `name-3`…
fn numbered(name: &str) -> impl Iterator<Item = String> {
    [name.to_owned()].into_iter().chain((2_u64..).map(move |number| format!("{name}-{number}")))
}

/// Writes a file that must not exist yet. It appears whole or not at all.
pub fn write_new(path: &Path, mut contents: impl Read) -> Result<()> {
    draft::create(path, &mut contents).with_context(|| format!("cannot write {}", short_path(path)))
}
