//! Writing to stdout and stderr.

use std::io::{self, Read, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};

use super::text::visible;

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Prints to stdout, in colour if that is a terminal.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout();
    finish(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

pub fn print_verbatim(content: &mut dyn Read) -> Result<()> {
    finish(io::copy(content, &mut io::stdout()).and_then(|_| io::stdout().flush()))
}

/// A reader that has left, as `head` does, is no error.
fn finish(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to stdout"),
    }
}

/// Prints to stderr, where a failure has nobody left to be told of it.
pub fn print_aside(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn print_error(error: &anyhow::Error) {
    print_aside(&format!("{BAD}error:{BAD:#} {}\n", visible(&format!("{error:#}"))));
}
