//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::house;
use crate::settings::{Scheme, Series};

const EXAMPLES: &str = "\
Examples:
  rps tournament class/ --csv grades.csv --html report.html
  rps check jperez.c
  rps match jperez.c markov --games 100000
  printf '100 1 1\\nana cycle\\nluis markov\\n- rock\\n' | rps

With no command, rps reads a tournament from stdin: a line GAMES SEED SCHEME, then a line
OWNER PLAYER for each entry, with - as the owner of a house player.";

const TOURNAMENT_EXAMPLES: &str = "\
Examples:
  rps tournament class/ --csv grades.csv --html report.html
  rps tournament class/ --scheme 2 --picks picks.txt --seed 90125

Exits with 0 if the tournament was played, even with files rejected, and with 2 if not.";

const CHECK_EXAMPLES: &str = "\
Example:
  rps check jperez.c

Exits with 0 if a tournament would accept the file, and with 1 if not.";

fn match_examples() -> String {
    format!(
        "Built-in players: {}\n\nExamples:\n  rps match jperez.c markov\n  \
         rps match jperez.c:jperez1 jperez.c:jperez2 --games 100000 --seed 7",
        house::names().collect::<Vec<_>>().join(", ")
    )
}

/// A rock-paper-scissors tournament, from a folder of students' C files to their grades
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a class's files against each other and the house, and grade the students
    #[command(after_help = TOURNAMENT_EXAMPLES)]
    Tournament(Tournament),
    /// Give a file the tournament's verdict, list its entries and try them out
    #[command(after_help = CHECK_EXAMPLES)]
    Check {
        /// The student's file, named LOGIN.c
        #[arg(value_name = "FILE.c")]
        file: PathBuf,
    },
    /// Play one match
    #[command(after_help = match_examples())]
    Match {
        /// A built-in name, FILE.c or FILE.c:FUNCTION
        #[arg(value_name = "PLAYER")]
        first: String,
        /// Its rival, given in the same way
        #[arg(value_name = "PLAYER")]
        second: String,
        #[command(flatten)]
        series: Series,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(rps completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Tournament {
    /// A folder with one LOGIN.c for each student
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    #[command(flatten)]
    pub series: Series,
    /// How to grade
    #[arg(long, value_name = "1|2", default_value = "1")]
    pub scheme: Scheme,
    /// Lines of LOGIN FUNCTION, for scheme 2 [default: each student's best function]
    #[arg(long, value_name = "FILE")]
    pub picks: Option<PathBuf>,
    /// Leave the house players out
    #[arg(long)]
    pub no_house: bool,
    /// Jobs to run at once; the result does not depend on it [default: one a core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Write the whole result as JSON (- is stdout)
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Write the grades for a spreadsheet (- is stdout)
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write a page with the standings, the grades and who beat whom (- is stdout)
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}
