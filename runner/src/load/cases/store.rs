//! Adds case files without ever replacing one.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Case, EXTENSIONS};
use crate::base::text::short_path;

pub struct Stored {
    pub case: Case,
    /// False if the same case was there already.
    pub is_new: bool,
}

/// Stores a case as `name`, or as `name-2` and so on if a different case has that name.
pub fn add(folder: &Path, name: &str, input: &[u8], expected: Option<&[u8]>) -> Result<Stored> {
    let holds = |path: &Path, bytes: &[u8]| {
        fs::metadata(path).is_ok_and(|file| file.len() == bytes.len() as u64)
            && fs::read(path).is_ok_and(|held| held == bytes)
    };
    for name in numbered(name) {
        let path = |extension: &str| folder.join(format!("{name}.{extension}"));
        let spellings = EXTENSIONS.iter().flat_map(|&(extension, role)| {
            [path(extension), path(&extension.to_uppercase())].map(|path| (path, role))
        });
        let (inputs, answers): (Vec<_>, Vec<_>) = spellings
            .filter(|(path, _)| path.symlink_metadata().is_ok())
            .partition(|&(_, role)| role == super::FileRole::Input);
        let first = |files: Vec<(PathBuf, _)>| files.into_iter().next().map(|(path, _)| path);

        let (case, is_new) = match (first(inputs), first(answers)) {
            (None, None) => {
                write_new(&path("in"), input)?;
                (Case::new(name.clone(), path("in"), None), true)
            }
            (Some(old), answer)
                if holds(&old, input)
                    && answer.as_deref().zip(expected).is_none_or(|(old, new)| holds(old, new)) =>
            {
                (Case::new(name, old, answer), false)
            }
            _ => continue,
        };
        let Some(expected) = expected.filter(|_| case.expected.is_none()) else {
            return Ok(Stored { case, is_new });
        };
        let home = case.home_of_expected();
        write_new(&home, expected)?;
        return Ok(Stored { case: Case { expected: Some(home), ..case }, is_new: true });
    }
    unreachable!("the names never run out")
}

/// `name`, `name-2`, `name-3`…
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    [name.to_owned()].into_iter().chain((2_u64..).map(move |number| format!("{name}-{number}")))
}

/// Writes a file that must not exist yet. It appears whole or not at all.
pub fn write_new(path: &Path, mut contents: impl Read) -> Result<()> {
    let mut write = || {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        io::copy(&mut contents, &mut draft)?;
        draft.persist_noclobber(path).map(drop).map_err(io::Error::from)
    };
    write().with_context(|| format!("cannot write {}", short_path(path)))
}
