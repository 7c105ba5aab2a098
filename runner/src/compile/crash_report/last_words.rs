//! What a reader is given: how a program ended, and what it wrote.

use crate::model::End;

pub struct LastWords<'a> {
    pub exit: Exit,
    /// The lines of stderr, less any blank ones at the end.
    pub lines: Vec<&'a str>,
    /// Empty unless it was short.
    pub stdout: &'a [u8],
}

/// The ways in which a runtime ends a program after its report.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Code(i32),
    Abort,
}

impl<'a> LastWords<'a> {
    /// `None` if the program ended in a way that no runtime chooses, such as SIGSEGV.
    pub fn new(end: &End, stderr: &'a str, stdout: &'a [u8]) -> Option<Self> {
        let exit = match end {
            // 134 is how a shell passes on its child's abort, and how Node aborts on Windows.
            End::Exit(134) | End::Aborted => Exit::Abort,
            // V8 aborts by an instruction of its own.
            End::Killed(signal) if signal == "SIGTRAP" || signal == "SIGILL" => Exit::Abort,
            End::Killed(_) => return None,
            End::Exit(code) => Exit::Code(*code),
        };
        Some(Self { exit, lines: stderr.lines().collect(), stdout })
    }

    pub fn last_line(&self) -> Option<&'a str> {
        self.lines.last().copied()
    }

    /// The first line that passes the test.
    pub fn line_where(&self, test: impl Fn(&str) -> bool) -> Option<&'a str> {
        self.lines.iter().copied().find(|line| test(line))
    }

    /// The first line that passes the test, and all the lines after it.
    pub fn lines_from(&self, test: impl Fn(&str) -> bool) -> Option<&[&'a str]> {
        let start = self.lines.iter().position(|line| test(line))?;
        Some(&self.lines[start..])
    }
}

/// A gist for a report whose first line needs the second.
pub fn first_two(lines: &[&str]) -> String {
    lines[..lines.len().min(2)].join("\n")
}

/// `java.lang.Error` of `java.lang.Error: message`, if the line has that form.
pub fn exception_name(line: &str) -> Option<&str> {
    let name = line.split(':').next()?;
    let is_name = name.chars().all(|c| c.is_alphanumeric() || "._$<>".contains(c));
    (is_name && !name.is_empty()).then_some(name)
}
