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
        let compare = || {
            let (length, mut ours): (_, Box<dyn BufRead>) = match self {
                Self::Bytes(bytes) => (bytes.len() as u64, Box::new(bytes)),
                Self::File(own) => {
                    (own.metadata()?.len(), Box::new(BufReader::new(File::open(own)?)))
                }
            };
            let file = path.metadata()?;
            if !file.is_file() || file.len() != length {
                return Ok(false);
            }
            let mut theirs = BufReader::new(File::open(path)?);
            loop {
                let (a, b) = (ours.fill_buf()?, theirs.fill_buf()?);
                let both = a.len().min(b.len());
                if both == 0 || a[..both] != b[..both] {
                    return io::Result::Ok(a.is_empty() && b.is_empty());
                }
                ours.consume(both);
                theirs.consume(both);
            }
        };
        compare().unwrap_or(false)
    }
}
