//! Works out which files make up a program, and in which language.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use memchr::memmem;
use walkdir::{DirEntry, WalkDir};

use super::languages::{Language, Languages};
use crate::base::litter::is_litter;
use crate::base::stamp::hash_of_file;
use crate::base::text::short_path;
use crate::base::units::Bytes;
use crate::load::solutions::has_scripts;
use crate::model::Code;

const MOST_FILES: usize = 2000;
pub const LARGEST: Bytes = Bytes::mib(64);

pub struct Sources {
    /// The file, or every file below the folder.
    pub files: Vec<PathBuf>,
    /// The files that are in the language. Never empty.
    pub in_language: Vec<PathBuf>,
    /// The files in other languages.
    pub left_out: Vec<PathBuf>,
}

impl Sources {
    /// An error is the fault of whoever wrote the program.
    pub fn of(
        code: &Code,
        files: Vec<PathBuf>,
        language: &Language,
        languages: &Languages,
    ) -> Result<Self> {
        // PyPy's files are Python's, and a package may call a `.c` file C++.
        let has_own_files = files.iter().any(|file| languages.of_file(file) == Some(language));
        let wanted =
            if has_own_files { Some(language) } else { by_extension(code, &files, languages) };
        let (mut in_language, mut left_out) = (Vec::new(), Vec::new());
        for file in &files {
            match languages.of_file(file) {
                Some(own) if Some(own) == wanted => in_language.push(file.clone()),
                Some(_) => left_out.push(file.clone()),
                None if *file == code.path => in_language.push(file.clone()),
                None => {}
            }
        }
        let shown = short_path(&code.path);
        ensure!(!in_language.is_empty(), "{shown} holds no {} file", language.name);
        for file in &in_language {
            let is_utf16 = matches!(start_of(file)[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
            ensure!(!is_utf16, "{} is saved as UTF-16; save it as UTF-8", short_path(file));
        }
        let mut sources = Self { files, in_language, left_out };
        sources.drop_copies(code);
        Ok(sources)
    }

    /// Of files in one folder with the same bytes, such as `a.c` and `a - Copy.c`, one is enough.
    fn drop_copies(&mut self, code: &Code) {
        if self.in_language.len() == 1 {
            return;
        }
        let main = self.main_file(code).cloned();
        let mut by_preference = self.in_language.clone();
        by_preference.sort_by_key(|file| (Some(file) != main.as_ref(), file.as_os_str().len()));
        let mut seen = HashSet::new();
        for file in &by_preference {
            if let Ok(hash) = hash_of_file(file)
                && !seen.insert((file.parent(), hash))
            {
                self.in_language.retain(|other| other != file);
            }
        }
    }

    /// The one that the package names, `main`, the one named after the folder, or the only one
    /// that no other mentions.
    pub fn main_file(&self, code: &Code) -> Option<&PathBuf> {
        let given = self.in_language.iter().find(|&file| Some(file) == code.main.as_ref());
        given
            .or_else(|| self.with_stem("__main__".as_ref()))
            .or_else(|| self.with_stem("main".as_ref()))
            .or_else(|| self.with_stem(code.path.file_name()?))
            .or_else(|| self.unmentioned())
    }

    /// Of several, the one in the outermost folder.
    fn with_stem(&self, wanted: &OsStr) -> Option<&PathBuf> {
        let has_it = |file: &&PathBuf| stem(file).eq_ignore_ascii_case(wanted);
        self.in_language.iter().filter(has_it).min_by_key(|file| file.components().count())
    }

    fn unmentioned(&self) -> Option<&PathBuf> {
        let mut candidates = Vec::from_iter(&self.in_language);
        for file in &self.in_language {
            let text = fs::read(file).ok()?;
            candidates
                .retain(|&other| other == file || !mentions(&text, stem(other).as_encoded_bytes()));
        }
        match candidates[..] {
            [only] => Some(only),
            _ => None,
        }
    }
}

/// Whether the name stands in the text, and not just as a part of a longer word.
pub fn mentions(text: &[u8], name: &[u8]) -> bool {
    let is_in_word =
        |byte: Option<&u8>| byte.is_some_and(|&b| b.is_ascii_alphanumeric() || b == b'_');
    memmem::find_iter(text, name)
        .any(|at| !is_in_word(text[..at].last()) && !is_in_word(text.get(at + name.len())))
}

fn stem(file: &Path) -> &OsStr {
    file.file_stem().unwrap_or_default()
}

/// The language that the package names, else the one that the files' names and `#!` lines give.
pub fn language_of<'a>(
    code: &Code,
    files: &[PathBuf],
    languages: &'a Languages,
) -> Option<&'a Language> {
    if let Some(named) = code.language.as_deref().and_then(|name| languages.named(name)) {
        return Some(named);
    }
    let language = by_extension(code, files, languages)?;
    // Several interpreters share Python's extension.
    if language.name == "python" {
        let main_first = code.main.iter().chain(files);
        let mut pythons = main_first.filter(|file| languages.of_file(file) == Some(language));
        return pythons.find_map(|file| named_in_first_line(file, languages)).or(Some(language));
    }
    Some(language)
}

/// That of the main file. Else, as on Kattis, that of most files, and of those the first in the table.
fn by_extension<'a>(
    code: &Code,
    files: &[PathBuf],
    languages: &'a Languages,
) -> Option<&'a Language> {
    if let Some(language) = code.main.as_ref().and_then(|main| languages.of_file(main)) {
        return Some(language);
    }
    let found = Vec::from_iter(files.iter().filter_map(|file| languages.of_file(file)));
    let count = |language: &Language| found.iter().filter(|own| own.name == language.name).count();
    let most = languages.iter().map(count).max().filter(|&most| most > 0)?;
    languages.iter().find(|language| count(language) == most)
}

fn named_in_first_line<'a>(file: &Path, languages: &'a Languages) -> Option<&'a Language> {
    let start = String::from_utf8_lossy(&start_of(file)).into_owned();
    let line = start.strip_prefix("#!")?.lines().next()?;
    line.split_whitespace().find_map(|word| languages.named(word.rsplit('/').next()?))
}

pub fn is_script(path: &Path) -> bool {
    start_of(path).starts_with(b"#!")
}

/// Whether it starts as a script does, or an executable of Linux, Windows or macOS.
pub fn is_program(path: &Path) -> bool {
    const STARTS: [&[u8]; 5] = [b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    let start = start_of(path);
    STARTS.iter().any(|known| start.starts_with(known))
}

/// Whether it is a static library.
pub fn is_archive(path: &Path) -> bool {
    start_of(path).starts_with(b"!<arch>\n")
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

/// A file, or a folder and all below it, less what editors and build tools leave.
pub fn walk(path: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    // A script may start what another tool made.
    let keeps_libraries = has_scripts(path);
    let is_kept = move |entry: &DirEntry| {
        let is_library = entry.file_name() == "node_modules"
            || entry.path().extension().is_some_and(|extension| extension == "class");
        entry.depth() == 0 || !is_litter(entry.path()) || (keeps_libraries && is_library)
    };
    WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_kept)
}

/// The files of one program.
pub fn files_of(path: &Path) -> Result<Vec<PathBuf>> {
    let shown = short_path(path);
    let (mut files, mut size) = (Vec::new(), 0);
    for entry in walk(path) {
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

/// The files of a library that have one of these extensions. A folder may turn out to be no library
/// but a large tree, so the search ends after ten times as many entries as a program may have.
pub fn with_extensions(library: &Path, extensions: &[String]) -> Vec<PathBuf> {
    let has_one =
        |file: &PathBuf| extensions.iter().any(|it| file.extension() == Some(it.as_ref()));
    let entries = walk(library).take(10 * MOST_FILES).flatten().map(DirEntry::into_path);
    entries.filter(|path| has_one(path) && path.is_file()).collect()
}
