//! Everything that is printed or written.

mod csv;
mod destinations;
mod grid;
mod html;
mod json;
pub mod terminal;

use std::io::{self, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::grades::Grade;
use crate::referee::Player;
use crate::round::Standing;
use crate::settings::{Scheme, Series};
use crate::submission::{Role, Submission};
pub use destinations::{Destinations, Format};

/// All that a tournament found.
pub struct Outcome {
    pub series: Series,
    pub scheme: Scheme,
    pub standings: Vec<Standing>,
    /// The second round of scheme 2.
    pub final_standings: Vec<Standing>,
    pub grades: Vec<Grade>,
    pub functions: Vec<Taken>,
    pub rejected: Vec<Rejected>,
    /// The names in the class folder that were not read.
    pub ignored: Vec<String>,
}

/// How one function of a student's file was taken.
pub struct Taken {
    pub file: String,
    pub function: String,
    pub role: Role,
}

impl Taken {
    pub fn all(submission: &Submission) -> impl Iterator<Item = Self> {
        let file = &submission.source.file;
        submission.roles().map(|(function, role)| Self {
            file: file.clone(),
            function: function.name.clone(),
            role,
        })
    }
}

#[derive(PartialEq, Serialize)]
pub struct Rejected {
    pub file: String,
    pub reason: String,
}

impl Rejected {
    pub fn of(submission: &Submission) -> Option<Self> {
        Some(Self {
            file: submission.source.file.clone(),
            reason: submission.rejection()?.to_string(),
        })
    }
}

/// Spells out control codes, and marks that reorder text, so that a name can only be read.
fn printable(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.into() })
        .collect()
}

/// A function's name, with its owner's where two functions might be confused.
fn full_name(player: &Player) -> String {
    format!("{} ({})", player.function, player.owner.as_deref().unwrap_or("house"))
}

/// "1 match", "2 matches".
fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// Prints to stdout, in colour if that is a terminal.
pub fn print(text: &str) -> Result<()> {
    finish(anstream::stdout(), text.as_bytes())
}

pub fn print_verbatim(bytes: &[u8]) -> Result<()> {
    finish(io::stdout(), bytes)
}

/// A reader that has left, as `head` does, is no error.
fn finish(mut stdout: impl Write, bytes: &[u8]) -> Result<()> {
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to stdout"),
    }
}

/// Prints to stderr, where a failure has nobody left to be told of it.
pub fn print_aside(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn print_error(error: &anyhow::Error) {
    let (style, text) = (grid::BAD, printable(&format!("{error:#}")));
    print_aside(&format!("{style}error:{style:#} {text}\n"));
}

/// A bar on stderr if that is a terminal. It is wiped when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(label: &'static str, total: u64) -> Self {
        let style = ProgressStyle::with_template(
            "{prefix:>9.bold} [{wide_bar}] {percent:>3}%, {eta:>3} left",
        );
        let style = style.expect("the template is valid").progress_chars("=> ");
        Self(
            ProgressBar::new(total)
                .with_style(style)
                .with_prefix(label)
                .with_finish(ProgressFinish::AndClear),
        )
    }

    pub fn advance(&self, steps: u64) {
        self.0.inc(steps);
    }
}
