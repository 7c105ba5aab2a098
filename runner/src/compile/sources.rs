//! Works out which files make up a program, and in which language.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{error, fmt};

use anyhow::{Context, Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use super::languages::{Language, Languages};
use crate::base::text::{short_path, visible};
use crate::base::units::Bytes;
use crate::model::Code;

const MOST_FILES: usize = 2000;
const LARGEST: Bytes = Bytes::mib(64);

pub struct Sources<'a> {
    /// The file, or every file below the folder.
    pub files: Vec<PathBuf>,
    /// `None` for a folder with a `build` or a `run` script.
    pub language: Option<&'a Language>,
    /// The files that are in the language.
    pub in_language: Vec<PathBuf>,
    /// The files in other languages.
    pub left_out: Vec<PathBuf>,
}

impl<'a> Sources<'a> {
    /// An error is the fault of whoever wrote the program.
    pub fn of(code: &Code, languages: &'a Languages) -> Result<Self> {
        let files = files_of(&code.path)?;
        let shown = short_path(&code.path);
        if ["build", "run"].iter().any(|script| code.path.join(script).is_file()) {
            return Ok(Self {
                files,
                language: None,
                in_language: Vec::new(),
                left_out: Vec::new(),
            });
        }
        let found = Vec::from_iter(files.iter().filter_map(|file| languages.of_file(file)));
        // As on Kattis: the language with the most files, and of those the first in the table.
        let count = |language: &Language| found.iter().filter(|&&own| own == language).count();
        let mut ranked = Vec::from_iter(languages.iter().filter(|language| count(language) > 0));
        ranked.sort_by_key(|language| Reverse(count(language)));
        let hinted = code.language.as_deref().and_then(|hint| languages.named(hint));
        let language = match (hinted, ranked.first()) {
            (Some(language), _) => language,
            (None, Some(language)) => interpreter_named_in(&files, language, languages),
            (None, None) => bail!(NoLanguage(shown)),
        };

        // PyPy's files are Python's, and a package may call a `.c` file C++.
        let wanted = if count(language) > 0 { Some(&language) } else { ranked.first() };
        let is_wanted = |file: &&PathBuf| match languages.of_file(file) {
            Some(own) => Some(&own) == wanted,
            None => **file == code.path,
        };
        let in_language = Vec::from_iter(files.iter().filter(is_wanted).cloned());
        ensure!(!in_language.is_empty(), "{shown} holds no {} file", language.name);
        for file in &in_language {
            let is_utf16 = matches!(start_of(file)[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
            ensure!(!is_utf16, "{} is saved as UTF-16; save it as UTF-8", short_path(file));
        }
        let others =
            files.iter().filter(|file| !is_wanted(file) && languages.of_file(file).is_some());
        let left_out = others.cloned().collect();
        Ok(Self { files, language: Some(language), in_language, left_out })
    }

    /// The one that the package names, `main`, the one named after the folder, or the only one
    /// that no other mentions.
    pub fn main_file(&self, code: &Code) -> Option<&PathBuf> {
        let named = |name: &OsStr| {
            let has_name =
                |file: &&PathBuf| file.file_stem().is_some_and(|s| s.eq_ignore_ascii_case(name));
            self.in_language.iter().filter(has_name).min_by_key(|file| file.components().count())
        };
        let main = || named("__main__".as_ref()).or_else(|| named("main".as_ref()));
        let given = self.in_language.iter().find(|&file| Some(file) == code.main.as_ref());
        given.or_else(main).or_else(|| named(code.path.file_name()?)).or_else(|| self.unmentioned())
    }

    fn unmentioned(&self) -> Option<&PathBuf> {
        let mut candidates = Vec::from_iter(&self.in_language);
        for file in &self.in_language {
            let bytes = fs::read(file).ok()?;
            let words = bytes.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_');
            let words = HashSet::<&[u8]>::from_iter(words);
            let stem = |path: &'_ PathBuf| path.file_stem().unwrap_or_default().to_owned();
            candidates
                .retain(|&other| other == file || !words.contains(stem(other).as_encoded_bytes()));
        }
        candidates.pop().filter(|_| candidates.is_empty())
    }
}

/// The runner lacks the language, which is not the program's fault.
#[derive(Debug)]
pub struct NoLanguage(String);

impl fmt::Display for NoLanguage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} is in no known language; a workspace's `languages` setting adds one", self.0)
    }
}

impl error::Error for NoLanguage {}

/// A `#!` line tells apart the interpreters that share Python's extension.
fn interpreter_named_in<'a>(
    files: &[PathBuf],
    language: &'a Language,
    languages: &'a Languages,
) -> &'a Language {
    let named = |file: &PathBuf| {
        let start = String::from_utf8_lossy(&start_of(file)).into_owned();
        let line = start.strip_prefix("#!")?.lines().next()?;
        line.split_whitespace().find_map(|word| languages.named(word.rsplit('/').next()?))
    };
    let pythons = files.iter().filter(|file| languages.of_file(file) == Some(language));
    let other = pythons.take_while(|_| language.name == "python").find_map(named);
    other.unwrap_or(language)
}

pub fn is_script(path: &Path) -> bool {
    start_of(path).starts_with(b"#!")
}

pub fn is_header(path: &Path) -> bool {
    let is = |wanted| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted));
    ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "tcc"].into_iter().any(is)
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(128).read_to_end(&mut start));
    start
}

/// Leaves out what editors, archivers and interpreters leave behind.
pub fn files_of(path: &Path) -> Result<Vec<PathBuf>> {
    let is_litter = |entry: &DirEntry| {
        let name = visible(entry.file_name().as_encoded_bytes());
        entry.depth() > 0
            && (name.starts_with('.') || ["__pycache__", "__MACOSX"].contains(&&*name))
    };
    let shown = short_path(path);
    let (mut files, mut size) = (Vec::new(), 0);
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !is_litter(entry)) {
        let path = entry.with_context(|| format!("cannot read {shown}"))?.into_path();
        let file =
            fs::metadata(&path).with_context(|| format!("cannot read {}", short_path(&path)))?;
        if file.is_file() {
            size += file.len();
            files.push(path);
        }
        ensure!(files.len() <= MOST_FILES, "{shown} has more than {MOST_FILES} files");
        ensure!(size <= LARGEST.0, "{shown} is larger than {LARGEST}");
    }
    Ok(files)
}
