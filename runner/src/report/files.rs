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
    /// What every report of ours has near its start, with no spacing.
    mark: &'static str,
    shows_evidence: bool,
    render: fn(&Report) -> String,
}

pub const JSON: Format = Format {
    name: "json",
    mark: r#"{"version":1,"errors":"#,
    shows_evidence: false,
    render: json::render,
};
pub const JUNIT: Format = Format {
    name: "junit",
    mark: r#"<testsuitesname="runner""#,
    shows_evidence: true,
    render: junit::render,
};
pub const HTML: Format = Format {
    name: "html",
    mark: "default-src'none';style-src",
    shows_evidence: true,
    render: html::render,
};
pub const CSV: Format =
    Format { name: "csv", mark: csv::HEADER, shows_evidence: false, render: csv::render };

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
            let is_safe = path == "-" || is_vacant_or(path, |start| start.contains(format.mark));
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
    is_vacant_or(path, |start| start.starts_with(&opening))
}

/// Whether there is no file at `path`, an empty one, or one whose start `is_ours`. That start is
/// given with no spacing or byte order mark.
fn is_vacant_or(path: &Path, is_ours: impl Fn(&str) -> bool) -> bool {
    let mut start = Vec::new();
    if path.is_file()
        && File::open(path).and_then(|f| f.take(1024).read_to_end(&mut start)).is_err()
    {
        return false;
    }
    let text = String::from_utf8_lossy(&start);
    start.is_empty()
        || is_ours(&String::from_iter(text.trim_start_matches('\u{feff}').split_whitespace()))
}
