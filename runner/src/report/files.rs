//! Reports that go to a file, or to stdout in its place.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, absolute};

use anyhow::{Context, Result, ensure};

use super::console::Console;
use super::record::Report;
use super::{csv, html, json, junit};

pub struct Format {
    /// Its flag, less the dashes.
    name: &'static str,
    extension: &'static str,
    /// The first character of anyone's document in this syntax.
    openers: &'static str,
    /// What every report of ours has near its start, with no spacing.
    mark: &'static str,
    shows_evidence: bool,
    render: fn(&Report) -> String,
}

pub const JSON: Format = Format {
    name: "json",
    extension: "json",
    openers: "{[",
    mark: r#"{"version":1,"errors":"#,
    shows_evidence: false,
    render: json::render,
};
pub const JUNIT: Format = Format {
    name: "junit",
    extension: "xml",
    openers: "<",
    mark: r#"<testsuitesname="runner""#,
    shows_evidence: true,
    render: junit::render,
};
pub const HTML: Format = Format {
    name: "html",
    extension: "html",
    openers: "<",
    mark: "default-src'none';style-src",
    shows_evidence: true,
    render: html::render,
};
pub const CSV: Format = Format {
    name: "csv",
    extension: "csv",
    openers: "",
    mark: csv::HEADER,
    shows_evidence: false,
    render: csv::render,
};

impl Format {
    /// An earlier report may be replaced, and so may a file that was plainly named for one,
    /// unless it holds some other document: a Polygon `problem.xml`, or a teacher's gradebook.
    fn may_replace(&self, path: &Path) -> bool {
        let Some(start) = start_of(path) else { return false };
        let is_document =
            self.openers.is_empty() || start.starts_with(|c| self.openers.contains(c));
        let is_named = path.extension().is_some_and(|extension| extension == self.extension);
        start.is_empty() || start.contains(self.mark) || (is_named && !is_document)
    }
}

pub struct Destinations<'a>(Vec<(Format, &'a Path)>);

impl<'a> Destinations<'a> {
    /// Refuses, before any case is run, a path whose contents a report would destroy.
    pub fn new(wanted: impl IntoIterator<Item = (Format, Option<&'a Path>)>) -> Result<Self> {
        let mut destinations: Vec<(Format, &Path)> = Vec::new();
        for (format, path) in wanted {
            let Some(path) = path else { continue };
            let (flag, shown) = (format!("--{}", format.name), path.display());
            let is_taken =
                destinations.iter().any(|&(_, other)| absolute(other).ok() == absolute(path).ok());
            ensure!(!is_taken, "{flag}: another report already goes to {shown}");
            ensure!(!path.is_dir(), "{flag}: {shown} is a folder");
            let is_safe = path == "-" || format.may_replace(path);
            ensure!(is_safe, "{flag}: {shown} exists and is not such a report");
            destinations.push((format, path));
        }
        Ok(Self(destinations))
    }

    /// Where the report for people goes.
    pub fn console(&self) -> Console {
        let stdout_is_taken = self.0.iter().any(|(_, path)| *path == "-");
        if stdout_is_taken { Console::Stderr } else { Console::Stdout }
    }

    pub fn show_evidence(&self) -> bool {
        self.0.iter().any(|(format, _)| format.shows_evidence)
    }

    /// Writes every report that can be written, and returns the first error.
    pub fn write(&self, report: &Report) -> Result<()> {
        let write = |(format, path): &(Format, &Path)| {
            let document = (format.render)(report);
            if *path == "-" {
                return Console::emit(document.as_bytes());
            }
            let folder = path.parent().unwrap_or(path);
            fs::create_dir_all(folder)
                .and_then(|()| fs::write(path, document))
                .with_context(|| format!("--{}: cannot write {}", format.name, path.display()))
        };
        self.0.iter().map(write).collect::<Vec<_>>().into_iter().collect()
    }
}

/// Whether writing to `path` loses nothing but an earlier document that began with `opening`.
pub fn may_replace(path: &Path, opening: &str) -> bool {
    let opening = String::from_iter(opening.split_whitespace());
    start_of(path).is_some_and(|start| start.is_empty() || start.starts_with(&opening))
}

/// The start of a file, with no spacing or byte order mark. What is no file has an empty one.
fn start_of(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path).ok()?.take(1024).read_to_end(&mut start).ok()?;
    }
    Some(
        String::from_utf8_lossy(&start).trim_start_matches('\u{feff}').split_whitespace().collect(),
    )
}
