//! Adds case files without ever replacing one.

use std::io::Read;
use std::path::Path;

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
        let path = |extension: &str| folder.join(format!("{name}.{extension}"));
        let existing = LAYOUTS[OWN].words.map(|extensions| {
            let mut spellings = extensions.iter().flat_map(|e| [path(e), path(&e.to_uppercase())]);
            spellings.find(|path| path.symlink_metadata().is_ok())
        });
        let (mut case, mut is_new) = match existing {
            [None, None] => {
                let path = path("in");
                create(&path, FileRole::Input)?;
                (Case::new(name, path, None), true)
            }
            [Some(old), answer]
                if input.are_in(&old)
                    && answer.as_deref().zip(expected).is_none_or(|(old, new)| new.are_in(old)) =>
            {
                (Case::new(name, old, answer), false)
            }
            _ => continue,
        };
        if expected.is_some() && case.expected.is_none() {
            let home = home_of_expected(&case);
            create(&home, FileRole::Expected)?;
            (case.expected, is_new) = (Some(home), true);
        }
        return Ok(Stored { case, is_new });
    }
    unreachable!("the names never run out")
}

/// `name`, `name-2`, `name-3`…
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    [name.to_owned()].into_iter().chain((2_u64..).map(move |number| format!("{name}-{number}")))
}

/// Writes a file that must not exist yet. It appears whole or not at all.
pub fn write_new(path: &Path, mut contents: impl Read) -> Result<()> {
    draft::create(path, &mut contents).with_context(|| format!("cannot write {}", short_path(path)))
}
