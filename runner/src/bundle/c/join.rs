//! Pastes the user's headers in place of the `#include`s that lead to them.
//!
//! No condition is decided here, so it is not known whether a header under `#ifdef LOCAL` is read.
//! An `#include` is dropped only where its header has surely been read: where it was pasted in the
//! same branch of a condition, or in one around it. Anywhere else it is pasted again with its
//! guard, and the judge's compiler takes the first copy that it reaches.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex_lite::{Captures, Regex};

use super::header::{Directive, Header, HeaderLine, Include};
use crate::base::stamp::hash_of_file;
use crate::base::text::short_path;
use crate::base::units::Bytes;
use crate::bundle::file::Weight;
use crate::compile::{self, HeaderFolder};
use crate::model::Settings;

/// No judge takes nearly as much, and headers with no guard can double the text at each level.
const LARGEST: Bytes = Bytes::mib(8);

/// How the headers are written. The solution's own lines always stay as they are.
#[derive(Clone, Copy, PartialEq)]
pub enum HeaderStyle {
    AsWritten,
    /// With no indentation, blank lines or comments, but for a licence notice.
    Minified,
}

pub struct JoinedSource {
    pub text: Vec<u8>,
    pub weights: Vec<Weight>,
}

pub fn join(solution: &Path, settings: &Settings, style: HeaderStyle) -> Result<JoinedSource> {
    let mut joiner = Joiner {
        folders: compile::header_folders(solution, settings),
        judges_folders: settings.site().map_or(&[], |site| site.header_folders),
        style,
        headers: HashMap::new(),
        open_files: Vec::new(),
        branches: Branches::default(),
        marks: HashMap::new(),
        text: Vec::new(),
        weights: BTreeMap::new(),
    };
    let file = joiner.open(solution.to_owned())?;
    joiner.paste(&file)?;
    let weight = |(part, bytes)| Weight { part, bytes };
    Ok(JoinedSource {
        text: joiner.text,
        weights: joiner.weights.into_iter().map(weight).collect(),
    })
}

/// A file that an `#include` leads to, or the solution.
#[derive(Clone)]
struct IncludedFile {
    /// As it was found. Its own quoted includes start from this folder.
    path: PathBuf,
    /// The macro that keeps it from being read twice, if it has a guard or `#pragma once`.
    mark: Option<String>,
    header: Rc<Header>,
}

/// The branches of the conditions around a line, outermost first. Each branch has its own number.
#[derive(Default)]
struct Branches {
    open: Vec<usize>,
    count: usize,
}

impl Branches {
    fn enter(&mut self) {
        self.count += 1;
        self.open.push(self.count);
    }

    fn leave(&mut self) {
        self.open.pop();
    }
}

struct Joiner {
    folders: Vec<HeaderFolder>,
    /// The libraries that the judge is known to have, such as `atcoder/`.
    judges_folders: &'static [&'static str],
    style: HeaderStyle,
    /// Each file that has been read, by its canonical path.
    headers: HashMap<PathBuf, IncludedFile>,
    /// The solution, and the headers that are being pasted into it.
    open_files: Vec<IncludedFile>,
    branches: Branches,
    /// For each macro, the branches that were open at each place where it has been defined.
    marks: HashMap<String, Vec<Vec<usize>>>,
    text: Vec<u8>,
    /// The bytes that each file has added.
    weights: BTreeMap<String, usize>,
}

impl Joiner {
    fn open(&mut self, path: PathBuf) -> Result<IncludedFile> {
        let identity =
            path.canonicalize().with_context(|| format!("cannot read {}", short_path(&path)))?;
        if let Some(known) = self.headers.get(&identity) {
            return Ok(IncludedFile { path, ..known.clone() });
        }
        let header = Header::read(&path)?;
        // `#pragma once` means nothing once its file is part of another, so it becomes a guard.
        // The solution may have begun as a bundle, whose guards a mere number would clash with.
        let contents = hash_of_file(&path)?;
        let new_guard = format!("RUNNER_ONCE_{}_{}", self.headers.len(), &contents[..6]);
        let mark = header.guard.clone().or(header.has_pragma_once.then_some(new_guard));
        let found = IncludedFile { path, mark, header: Rc::new(header) };
        self.headers.insert(identity, found.clone());
        Ok(found)
    }

    /// The user's file that `include` means in the file `from`. Any other is the judge's to find.
    fn search(&self, include: &Include, from: &Path) -> Option<PathBuf> {
        let beside = HeaderFolder { path: from.with_file_name(""), is_for_quotes_only: true };
        ([&beside].into_iter().chain(&self.folders))
            .filter(|folder| include.is_quoted || !folder.is_for_quotes_only)
            .map(|folder| folder.path.join(&include.name))
            .find(|path| path.is_file())
    }

    fn paste(&mut self, file: &IncludedFile) -> Result<()> {
        let shown = short_path(&file.path);
        let is_open = self.open_files.iter().any(|open| Rc::ptr_eq(&open.header, &file.header));
        ensure!(!is_open, "{shown} includes itself; give it `#pragma once` or an include guard");
        ensure!(
            self.text.len() as u64 <= LARGEST.0,
            "the bundle grows past {LARGEST} at {shown}; do its headers lack `#pragma once`?"
        );
        self.open_files.push(file.clone());

        let new_guard = file.mark.as_ref().filter(|_| file.header.guard.is_none());
        if let Some(mark) = new_guard {
            self.write(format!("#ifndef {mark}\n#define {mark}").as_bytes(), &shown);
            self.define(mark);
        }
        // A guard is no condition: if the compiler skips this copy, it has read an earlier one.
        let mut awaits_guard = file.header.guard.is_some();
        let mut depth = 0_usize;
        for line in &file.header.lines {
            match &line.directive {
                Some(Directive::PragmaOnce) => continue,
                Some(Directive::Include(include)) => {
                    if let Some(path) = self.search(include, &file.path) {
                        self.include(path, &include.name, &shown)?;
                        continue;
                    }
                }
                Some(Directive::If { .. }) if awaits_guard => awaits_guard = false,
                Some(Directive::If { .. }) => {
                    depth += 1;
                    self.branches.enter();
                }
                Some(Directive::Else) if depth > 0 => {
                    self.branches.leave();
                    self.branches.enter();
                }
                Some(Directive::EndIf) if depth > 0 => {
                    depth -= 1;
                    self.branches.leave();
                }
                Some(Directive::Define(name)) => self.define(name),
                Some(Directive::Undefine(name)) => {
                    self.marks.remove(name);
                }
                _ => {}
            }
            self.write_line(line, &file.path, &shown);
        }
        if new_guard.is_some() {
            self.write(b"#endif", &shown);
        }
        self.open_files.pop();
        Ok(())
    }

    /// Replaces an `#include` of `name` in the file `from`.
    fn include(&mut self, path: PathBuf, name: &str, from: &str) -> Result<()> {
        let file = self.open(path)?;
        if file.mark.as_ref().is_some_and(|mark| self.is_surely_defined(mark)) {
            return Ok(());
        }
        if self.style == HeaderStyle::Minified {
            if let Some(notice) = file.header.licence_notice() {
                self.write(&notice, &short_path(&file.path));
            }
            return self.paste(&file);
        }
        self.write(format!("// Start of \"{name}\"").as_bytes(), from);
        self.paste(&file)?;
        self.write(format!("// End of \"{name}\"").as_bytes(), from);
        Ok(())
    }

    fn define(&mut self, name: &str) {
        self.marks.entry(name.to_owned()).or_default().push(self.branches.open.clone());
    }

    fn is_surely_defined(&self, name: &str) -> bool {
        let mut places = self.marks.get(name).into_iter().flatten();
        places.any(|branches| self.branches.open.starts_with(branches))
    }

    fn write_line(&mut self, HeaderLine { line, directive }: &HeaderLine, path: &Path, file: &str) {
        let is_solution = self.open_files.len() == 1;
        let is_condition = matches!(directive, Some(Directive::If { .. } | Directive::Else));
        if is_condition && let Some(code) = self.with_answers_of_judge(&line.code, path) {
            self.write(code.as_bytes(), file);
        } else if is_solution || self.style == HeaderStyle::AsWritten {
            self.write(&line.text, file);
        } else if !line.code.is_empty() {
            self.write(&line.code, file);
        }
    }

    /// A `condition` in the file `from`, with 1 for each `__has_include` of a header that both the
    /// judge and the user have. It is true at the judge, and would be false where the bundle is
    /// proven. There is none if nothing changes.
    fn with_answers_of_judge(&self, condition: &[u8], from: &Path) -> Option<String> {
        static QUESTION: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"\b__has_include ?\( ?([<"])([^>"]*)[>"] ?\)"#)
                .expect("the pattern is valid")
        });
        let condition = str::from_utf8(condition).ok()?;
        let answered = QUESTION.replace_all(condition, |found: &Captures| {
            let include = Include { name: found[2].to_owned(), is_quoted: &found[1] == "\"" };
            let is_at_judge = self.judges_folders.iter().any(|it| include.name.starts_with(it));
            let is_known = is_at_judge && self.search(&include, from).is_some();
            if is_known { "1".to_owned() } else { found[0].to_owned() }
        });
        (answered != condition).then(|| answered.into_owned())
    }

    fn write(&mut self, line: &[u8], file: &str) {
        self.text.extend(line);
        self.text.push(b'\n');
        *self.weights.entry(file.to_owned()).or_default() += line.len() + 1;
    }
}
