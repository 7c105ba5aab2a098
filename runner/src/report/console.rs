//! The way out to the user's terminal.

use std::env;
use std::io::{self, ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};

use crate::base::text::visible;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const DIM: Style = Style::new().dimmed();

/// Where text for people goes. A reader that has gone away is no error: the exit status stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Console {
    Stdout,
    Stderr,
}

impl Console {
    /// Prints styled lines, in which other people's text has been made [`visible`].
    pub fn print(self, lines: &str) {
        let text = defuse(lines) + "\n";
        let _ = match self {
            Self::Stdout => anstream::stdout().write_all(text.as_bytes()),
            Self::Stderr => anstream::stderr().write_all(text.as_bytes()),
        };
    }

    /// Prints a message of one or more lines, whatever it holds, after a label.
    pub fn labelled(self, style: Style, label: &str, message: &str) {
        let lines: Vec<_> = message.lines().map(visible).collect();
        self.print(&format!("{style}{label}{style:#} {}", lines.join("\n  | ")));
    }

    /// Prints a line that belongs to the message before it, whatever it holds.
    pub fn detail(self, line: &str) {
        self.print(&format!("  {}", visible(line)));
    }

    pub fn error(message: impl std::fmt::Display) {
        Self::Stderr.labelled(BAD, "error:", &format!("{message:#}"));
    }

    /// Writes a document for another program to stdout, byte for byte.
    pub fn emit(document: &[u8]) -> Result<()> {
        let mut stdout = io::stdout();
        match stdout.write_all(document).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => written.context("cannot write to stdout"),
        }
    }
}

pub fn is_github_actions() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// Actions obeys `##[command]` anywhere in a line of the log. It obeys `::command` only at the
/// start of one, where reports never put other people's text.
fn defuse(text: &str) -> String {
    if is_github_actions() { text.replace("##[", r"##\[") } else { text.to_owned() }
}
