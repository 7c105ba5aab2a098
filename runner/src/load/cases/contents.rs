//! What a case file holds, in memory or on disk.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

#[derive(Clone, Copy)]
pub enum Contents<'a> {
    Bytes(&'a [u8]),
    File(&'a Path),
}

impl Contents<'_> {
    /// Whether the file at `path` can be read and holds the same bytes.
    pub fn are_in(self, path: &Path) -> bool {
        self.compare_with(path).unwrap_or(false)
    }

    fn compare_with(self, path: &Path) -> io::Result<bool> {
        let length = match self {
            Self::Bytes(bytes) => bytes.len() as u64,
            Self::File(own) => own.metadata()?.len(),
        };
        let other = path.metadata()?;
        if !other.is_file() || other.len() != length {
            return Ok(false);
        }
        let other = BufReader::new(File::open(path)?);
        match self {
            Self::Bytes(bytes) => are_equal(bytes, other),
            Self::File(own) => are_equal(BufReader::new(File::open(own)?), other),
        }
    }
}

fn are_equal(mut first: impl BufRead, mut second: impl BufRead) -> io::Result<bool> {
    loop {
        let (a, b) = (first.fill_buf()?, second.fill_buf()?);
        let length = a.len().min(b.len());
        if length == 0 {
            return Ok(a.is_empty() && b.is_empty());
        }
        if a[..length] != b[..length] {
            return Ok(false);
        }
        first.consume(length);
        second.consume(length);
    }
}
