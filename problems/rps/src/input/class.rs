//! A folder with one `LOGIN.c` for each student.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use super::source::{Source, is_c_file, readable};
use crate::rejection::Rejection;

pub struct Class {
    pub sources: Vec<Source>,
    /// What else is in the folder and may be somebody's work under the wrong name.
    pub ignored: Vec<String>,
}

pub fn read(folder: &Path) -> Result<Class> {
    let list =
        || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
    let mut paths =
        list().with_context(|| format!("cannot read the folder {}", folder.display()))?;
    paths.sort();
    let (mut sources, mut ignored) = (Vec::new(), Vec::new());
    for path in paths {
        let name = readable(path.file_name());
        let extension = readable(path.extension()).to_lowercase();
        let is_teachers = ["h", "csv", "json", "html", "md"].contains(&extension.as_str());
        if name.starts_with('.') || is_teachers {
            continue;
        } else if is_c_file(&path) && !path.is_dir() {
            sources.push(Source::read(&path));
        } else {
            ignored.push(name);
        }
    }
    ensure!(
        !sources.is_empty(),
        "{} has no .c files; expected one LOGIN.c for each student",
        folder.display()
    );
    reject_twins(&mut sources);
    Ok(Class { sources, ignored })
}

/// Only the teacher can tell which of `ana.c` and `Ana.C` is meant, so neither plays.
fn reject_twins(sources: &mut [Source]) {
    sources.sort_by_cached_key(|source| source.login.to_lowercase());
    for twins in sources.chunk_by_mut(|a, b| a.login.to_lowercase() == b.login.to_lowercase()) {
        let [first, _, ..] = twins else { continue };
        let login = first.login.clone();
        let files: Vec<_> = twins.iter().map(|twin| twin.file.as_str()).collect();
        let rejection =
            Rejection::because(format!("{} have the same login; keep one", files.join(" and ")));
        for twin in twins {
            (twin.login, twin.text) = (login.clone(), Err(rejection.clone()));
        }
    }
}
