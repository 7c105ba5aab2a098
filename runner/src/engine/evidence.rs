//! The small pieces of a failed case that reports show. All of their text is safe to show.

use std::io::Read;

use crate::base::text::{clipped, counted, visible};
use crate::check::Diff;
use crate::model::{Side, Tail, Transcript};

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
    pub fn start_of(text: impl Read) -> Self {
        const BYTES: usize = 8 << 10;
        let mut start = Vec::new();
        let _ = text.take(BYTES as u64).read_to_end(&mut start);
        let mut lines: Vec<_> = lines(&start).take(START_LINES + 1).collect();
        if lines.len() > START_LINES || start.len() == BYTES {
            lines.truncate(START_LINES);
            lines.push("… (the rest is left out)".to_owned());
        }
        Self(lines)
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

    pub fn of_stderr(tail: &Tail) -> Option<Self> {
        (!tail.bytes.is_empty()).then(|| Self::end_of(tail))
    }

    pub fn of_transcript(transcript: &Transcript) -> Self {
        let mut lines = Vec::new();
        for (index, (side, said)) in transcript.turns.iter().enumerate() {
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

fn lines(text: &[u8]) -> impl DoubleEndedIterator<Item = String> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| clipped(&visible(line.strip_suffix(b"\n").unwrap_or(line)), WIDTH))
}
