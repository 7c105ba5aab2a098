//! Every throw of a match, as CSV.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use crate::game::{self, Game};

pub const HEADING: &str = "game,throw1,throw2,points1,points2";

/// A trace that is being written to a file of its own.
pub struct Trace {
    /// Or the first error in writing it.
    file: io::Result<BufWriter<File>>,
    games: u32,
}

impl Trace {
    pub fn create(path: &Path) -> io::Result<Self> {
        let mut file = BufWriter::new(File::create_new(path)?);
        writeln!(file, "{HEADING}")?;
        Ok(Self { file: Ok(file), games: 0 })
    }

    /// An illegal value is written as it was returned, and a forfeited throw as nothing.
    pub fn record(&mut self, game: Game) {
        self.games += 1;
        let [a, b] =
            game.values.map(|value| value.map_or_else(String::new, |value| value.to_string()));
        let [first, second] = game::points(game);
        if let Ok(file) = &mut self.file
            && let Err(error) = writeln!(file, "{},{a},{b},{first},{second}", self.games)
        {
            self.file = Err(error);
        }
    }

    /// The file, to be read from its start.
    pub fn finish(self) -> io::Result<File> {
        let mut file = self.file?.into_inner()?;
        file.rewind()?;
        Ok(file)
    }
}
