//! Reports that go to a file, or to stdout in its place.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, absolute};

use anyhow::{Context, Result, ensure};

use super::{Console, Report, html, json, junit};

pub struct Format {
    flag: &'static str,
    extension: &'static str,
    /// How every report in this format begins.
    opening: &'static str,
    render: fn(&Report) -> String,
}

pub const JSON: Format =
    Format { flag: "--json", extension: "json", opening: "{\"version\"", render: json::render };
pub const JUNIT: Format =
    Format { flag: "--junit", extension: "xml", opening: "<?xml", render: junit::render };
pub const HTML: Format =
    Format { flag: "--html", extension: "html", opening: "<!DOCTYPE", render: html::render };

pub struct Destinations<'a>(Vec<(Format, &'a Path)>);

impl<'a> Destinations<'a> {
    /// Refuses, before any case is run, a path whose contents a report would destroy.
    pub fn new(wanted: impl IntoIterator<Item = (Format, Option<&'a Path>)>) -> Result<Self> {
        let mut destinations: Vec<(Format, &Path)> = Vec::new();
        for (format, path) in wanted {
            let Some(path) = path else { continue };
            let (flag, shown) = (format.flag, path.display());
            let is_taken =
                destinations.iter().any(|&(_, other)| absolute(other).ok() == absolute(path).ok());
            ensure!(!is_taken, "{flag}: another report already goes to {shown}");
            ensure!(!path.is_dir(), "{flag}: {shown} is a folder");
            let is_meant = path == "-" || path.extension().is_some_and(|e| e == format.extension);
            let is_safe = is_meant || may_replace(path, format.opening);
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
                .with_context(|| format!("{}: cannot write {}", format.flag, path.display()))
        };
        self.0.iter().map(write).collect::<Vec<_>>().into_iter().collect()
    }
}

/// Whether writing to `path` loses nothing but an earlier document that began with `opening`.
pub fn may_replace(path: &Path, opening: &str) -> bool {
    let mut start = Vec::new();
    let mut read = || File::open(path)?.take(opening.len() as u64).read_to_end(&mut start);
    !path.is_file() || (read().is_ok() && (start.is_empty() || start == opening.as_bytes()))
}
