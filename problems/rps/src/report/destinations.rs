//! Where reports may go, and how they get there. All is checked before the first game is played.
//!
//! A report replaces a file only if that is empty or is an earlier report of the same kind, and
//! never if the run reads it. A file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{console, gradebook, trace};
use crate::input::files::identity;
use crate::input::names::FileKind;

const STDOUT: &str = "-";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Grades,
    Trace,
    ResultsPage,
    FeedbackPage,
    MatchPage,
}

impl Format {
    /// What a page calls itself, in its `generator`.
    pub fn generator(self) -> &'static str {
        match self {
            Self::FeedbackPage => "rps feedback",
            Self::MatchPage => "rps match",
            _ => "rps tournament",
        }
    }

    /// Whether a file that starts so is such a report.
    fn recognises(self, start: &str) -> bool {
        let start = start.trim_start_matches('\u{FEFF}');
        let is_page = |mark: &str| start.starts_with("<!DOCTYPE html>") && start.contains(mark);
        match self {
            Self::Json => start.starts_with("{\n  \"version\": 1,\n  \"games\": "),
            Self::Grades => start.starts_with("owner,grade\r\n") || gradebook::is_filled(start),
            Self::Trace => start.starts_with(trace::HEADING),
            // Version 0.1.0 wrote no generator.
            Self::ResultsPage if is_page("<title>Rock, paper, scissors: results</title>") => true,
            _ => is_page(&format!("content=\"{}\"", self.generator())),
        }
    }
}

/// The places that one run's reports have taken.
pub struct Destinations {
    inputs: Vec<(u64, u64)>,
    taken: Vec<PathBuf>,
}

pub struct Destination {
    /// As the user gave it.
    path: PathBuf,
    /// With its links resolved. `None` for stdout, a pipe or a device, which are written in place.
    file: Option<PathBuf>,
}

impl Destinations {
    pub fn new<'a>(inputs: impl Iterator<Item = &'a Path>) -> Self {
        Self { inputs: inputs.filter_map(identity).collect(), taken: Vec::new() }
    }

    /// Refuses a path that cannot be written, or whose writing would destroy somebody's work.
    pub fn add(&mut self, format: Format, path: Option<&Path>) -> Result<Option<Destination>> {
        let Some(path) = path else { return Ok(None) };
        let context = || format!("cannot write a report to {}", path.display());
        let file =
            if path == STDOUT { None } else { self.vet(format, path).with_context(context)? };
        let place = file.clone().unwrap_or_else(|| path.into());
        ensure!(!self.taken.contains(&place), "{}: another report goes there", context());
        self.taken.push(place);
        Ok(Some(Destination { path: path.into(), file }))
    }

    pub fn takes_stdout(&self) -> bool {
        self.taken.iter().any(|path| path == STDOUT)
    }

    fn vet(&self, format: Format, path: &Path) -> Result<Option<PathBuf>> {
        ensure!(!path.is_dir() && !path.to_string_lossy().ends_with('/'), "it is a folder");
        let is_input = identity(path).is_some_and(|file| self.inputs.contains(&file));
        ensure!(!is_input, "this run reads that file");
        // The shell may have opened a file as one of these, and would go on writing to the old one.
        let is_descriptor =
            ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|p| path.starts_with(p));
        if is_descriptor || path.exists() && !path.is_file() {
            return Ok(None);
        }

        let absolute = std::path::absolute(path)?;
        let folder = absolute.with_file_name("").canonicalize().context("its folder is missing")?;
        let file = path
            .canonicalize()
            .unwrap_or_else(|_| folder.join(path.file_name().unwrap_or_default()));
        let kind = FileKind::of(&file.to_string_lossy());
        ensure!(!kind.is_source() && kind != FileKind::Header, "that is the name of a source file");
        if file.try_exists()? {
            let mut start = Vec::new();
            File::options()
                .read(true)
                .append(true)
                .open(&file)?
                .take(4096)
                .read_to_end(&mut start)?;
            ensure!(
                start.is_empty() || format.recognises(&String::from_utf8_lossy(&start)),
                "it exists and is not such a report; remove it, or give another name"
            );
        }
        let draft = draft_of(&file);
        File::create_new(&draft).and_then(|_| fs::remove_file(&draft))?;
        Ok(Some(file))
    }
}

impl Destination {
    pub fn write(&self, content: &mut dyn Read) -> Result<()> {
        let written = match &self.file {
            None if self.path == Path::new(STDOUT) => return console::print_verbatim(content),
            None => File::options()
                .append(true)
                .open(&self.path)
                .and_then(|mut stream| io::copy(content, &mut stream).map(drop)),
            Some(file) => replace(file, content),
        };
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn draft_of(file: &Path) -> PathBuf {
    file.with_file_name(format!(".rps-{}.tmp", std::process::id()))
}

fn replace(file: &Path, content: &mut dyn Read) -> io::Result<()> {
    let draft = draft_of(file);
    let mut output = File::create_new(&draft)?;
    let mut finish = || {
        if let Ok(old) = file.metadata() {
            output.set_permissions(old.permissions())?;
        }
        io::copy(content, &mut output)?;
        fs::rename(&draft, file)
    };
    finish().inspect_err(|_| drop(fs::remove_file(&draft)))
}
