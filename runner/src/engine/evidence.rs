//! The small pieces of a failed case that reports show. All of their text is safe to show.

use std::io::Read;
use std::path::Path;

use crate::base::text::{clipped, counted, short_path, visible};
use crate::base::units::Bytes;
use crate::check::Diff;
use crate::model::{Side, Tail, Transcript, Turn};

/// A text within both of these is shown whole.
const SMALL_BYTES: usize = 2 << 10;
const SMALL_LINES: usize = 80;
/// So is one of this size, however many lines it has.
const TINY_BYTES: usize = 256;
const WIDTH: usize = 120;
const START_LINES: usize = 8;
const END_LINES: usize = 12;

#[derive(Debug, Default)]
pub struct Evidence {
    pub input: Option<Snippet>,
    pub diff: Option<Diff>,
    /// Stands in for the diff where there is none.
    pub output: Option<Snippet>,
    pub transcript: Option<Snippet>,
    pub stderr: Option<Snippet>,
}

/// A few lines of a text. Where some are left out, a line in their place says so.
#[derive(Debug)]
pub struct Snippet(pub Vec<String>);

impl Snippet {
    /// A small text whole, else its first lines and the `home` that holds the rest.
    pub fn start_of(text: impl Read, home: Option<&Path>) -> Self {
        let mut start = Vec::new();
        let _ = text.take(8 << 10).read_to_end(&mut start);
        let is_small = start.len() <= SMALL_BYTES && whole_lines(&start).count() <= SMALL_LINES;
        if is_small || start.len() <= TINY_BYTES {
            return Self(whole_lines(&start).collect());
        }
        let note = match home {
            Some(path) => format!("… (the rest is in {})", short_path(path)),
            None => "… (the rest is left out)".to_owned(),
        };
        Self(lines(&start).take(START_LINES).chain([note]).collect())
    }

    fn end_of(tail: &Tail) -> Self {
        let mut lines: Vec<_> = lines(&tail.bytes).rev().take(END_LINES + 1).collect();
        if lines.len() > END_LINES || tail.is_cut {
            lines.truncate(END_LINES);
            lines.push("… (the start is left out)".to_owned());
        }
        lines.reverse();
        Self(lines)
    }

    /// Its last lines or, if `whole`, all that was kept of it.
    pub fn of_stderr(tail: &Tail, whole: bool) -> Option<Self> {
        if tail.bytes.is_empty() {
            return None;
        }
        if !whole {
            return Some(Self::end_of(tail));
        }
        let mut lines = Vec::new();
        if tail.is_cut {
            lines.push(format!("… (only the last {} are kept)", Bytes(tail.bytes.len() as u64)));
        }
        lines.extend(whole_lines(&tail.bytes));
        Some(Self(lines))
    }

    pub fn of_transcript(transcript: &Transcript) -> Self {
        let mut lines = Vec::new();
        for (index, Turn { side, said }) in transcript.turns.iter().enumerate() {
            if index == Transcript::OPENING && transcript.omitted > 0 {
                lines.push(format!("… ({} left out)", counted(transcript.omitted, "turn")));
            }
            let speaker = match side {
                Side::Solution => "solution  ",
                Side::Interactor => "interactor",
            };
            lines.extend(Self::end_of(said).0.iter().map(|line| format!("{speaker}  {line}")));
        }
        Self(lines)
    }
}

fn whole_lines(text: &[u8]) -> impl DoubleEndedIterator<Item = String> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| visible(line.strip_suffix(b"\n").unwrap_or(line)))
}

fn lines(text: &[u8]) -> impl DoubleEndedIterator<Item = String> {
    whole_lines(text).map(|line| clipped(&line, WIDTH))
}
