//! The command line. In each command's help the everyday flags come first.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand, value_parser};
use clap_complete::Shell;

use crate::game::ForfeitRule;
use crate::house;
use crate::language::Language;
use crate::settings::{Admission, MAX_GAMES, MAX_SEEDS, Scheme, Series, Terms};

const EXAMPLES: &str = "\
Examples:
  rps tournament class.zip --seed 90125 --csv grades.csv --html report.html
  rps check jperez.c
  rps match jperez.c markov --html match.html
  printf '100 1 1\\nana cycle\\nluis markov\\n- rock\\n' | rps

With no command, rps reads a tournament from stdin: a line GAMES SEED SCHEME, then a line
OWNER PLAYER for each entry, with - as the owner of a house player.";

const TOURNAMENT_EXAMPLES: &str = "\
Examples:
  rps tournament class/ --seed 90125 --csv grades.csv --html report.html
  rps tournament class.zip --seed 90125 --house profe.c --feedback pages --lang es
  rps tournament class/ --seed 90125 --scheme 2 --picks picks.txt

A FILE named - is stdout. Exits with 0 if the tournament was played, even with files rejected,
and with 2 if not.";

const CHECK_EXAMPLES: &str = "\
Examples:
  rps check jperez.c
  rps check jperez.c --lang es

Exits with 0 if a tournament would accept the file, and with 1 if not.";

const MATCH_EXAMPLES: &str = "\
Examples:
  rps match jperez.c markov --html match.html
  rps match jperez.c:jperez1 jperez.c:jperez2 --games 20 --trace -
  rps match jperez aruiz:aruiz2 --class class.zip --seed 90125

A FILE named - is stdout. With a tournament's --games and --seed, it is that tournament's match.";

#[derive(Parser)]
#[command(name = "rps", version, about, after_help = EXAMPLES)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a class's files against each other and the house, and grade the students
    #[command(after_help = TOURNAMENT_EXAMPLES)]
    Tournament(Box<Tournament>),

    /// Give a file the tournament's verdict, list its entries and try them out
    #[command(after_help = CHECK_EXAMPLES)]
    Check(Check),

    /// Play one match
    #[command(after_help = match_help())]
    Match(Box<Match>),

    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(rps completions bash)")]
    Completions { shell: Shell },
}

#[derive(Args)]
pub struct Tournament {
    /// A folder or a zip, with a C file or a folder for each student
    pub class: PathBuf,

    /// What every rand() is derived from; keep it secret
    #[arg(long, value_name = "S", default_value_t = Series::DEFAULT.seed)]
    seed: u64,

    /// The gradebook's CSV, which gives each student's login; --csv then fills in its rows
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,

    /// Write the grades for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,

    /// Write a page with the grades, the standings and who beat whom
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,

    /// Write DIR/LOGIN.html for each student
    #[arg(long, value_name = "DIR")]
    pub feedback: Option<PathBuf>,

    /// Enter your own functions, which get no grade; repeatable
    #[arg(long, value_name = "FILE_OR_DIR")]
    pub house: Vec<PathBuf>,

    #[command(flatten)]
    pub wording: Wording,

    #[command(flatten, next_help_heading = "Rules")]
    rules: MatchRules,

    /// Grade on the sum of N tournaments, and show each grade's range
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_SEEDS)))]
    seeds: Option<u32>,

    /// 1 grades by each student's worst function, 2 by a final of their picks
    #[arg(long, value_name = "1|2", default_value = "1", hide_possible_values = true)]
    #[arg(value_parser = one_of(&[("1", Scheme::Worst), ("2", Scheme::Picked)]))]
    scheme: Scheme,

    /// Lines of LOGIN FUNCTION, for scheme 2 [default: each student's best]
    #[arg(long, value_name = "FILE")]
    pub picks: Option<PathBuf>,

    /// Lines of LOGIN FUNCTION… or LOGIN FILE.c, which settle what plays for a student
    #[arg(long, value_name = "FILE")]
    pub entries: Option<PathBuf>,

    /// Play only the first N entries of each student's file
    #[arg(long, value_name = "N")]
    pub max_entries: Option<NonZeroUsize>,

    #[command(flatten)]
    pub file_rules: FileRules,

    /// Leave the built-in house players out
    #[arg(long)]
    pub no_house: bool,

    /// Write the whole result as JSON
    #[arg(long, value_name = "FILE", help_heading = "Other")]
    pub json: Option<PathBuf>,

    /// Jobs to run at once; the result does not depend on it [default: one a core]
    #[arg(short, long, value_name = "N", help_heading = "Other")]
    pub jobs: Option<NonZeroUsize>,
}

impl Tournament {
    pub fn terms(&self) -> Terms {
        Terms { series: self.rules.series(self.seed), scheme: self.scheme, seeds: self.seeds }
    }
}

#[derive(Args)]
pub struct Check {
    /// The student's file, named LOGIN.c
    #[arg(value_name = "FILE.c")]
    pub file: PathBuf,

    #[command(flatten)]
    pub wording: Wording,

    #[command(flatten)]
    rules: MatchRules,

    #[command(flatten)]
    pub file_rules: FileRules,
}

impl Check {
    pub fn series(&self) -> Series {
        self.rules.series(Series::DEFAULT.seed)
    }
}

#[derive(Args)]
pub struct Match {
    /// A built-in name, FILE.c or FILE.c:FUNCTION
    #[arg(value_name = "PLAYER")]
    pub first: String,

    /// Its rival, given in the same way
    #[arg(value_name = "PLAYER")]
    pub second: String,

    /// Draw the lead over time, and what each side threw after what
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,

    /// Write every throw as CSV
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,

    /// What every rand() is derived from
    #[arg(long, value_name = "S", default_value_t = Series::DEFAULT.seed)]
    seed: u64,

    #[command(flatten)]
    rules: MatchRules,

    #[command(flatten)]
    pub file_rules: FileRules,

    #[command(flatten)]
    pub wording: Wording,

    /// A class's folder or zip, so that a PLAYER can be LOGIN or LOGIN:FUNCTION
    #[arg(long)]
    pub class: Option<PathBuf>,

    /// The tournament's roster, if it had one
    #[arg(long, value_name = "FILE", requires = "class")]
    pub roster: Option<PathBuf>,

    /// The tournament's list of entries, for its lines of LOGIN FILE.c
    #[arg(long, value_name = "FILE", requires = "class")]
    pub entries: Option<PathBuf>,
}

impl Match {
    pub fn series(&self) -> Series {
        self.rules.series(self.seed)
    }
}

#[derive(Args)]
struct MatchRules {
    /// Games in a match
    #[arg(long, value_name = "N", default_value_t = Series::DEFAULT.games)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_GAMES)))]
    games: u32,

    /// What each remaining game is for the rival of a player that has crashed or passed a limit
    #[arg(long, value_name = "draw|win", default_value = "draw", hide_possible_values = true)]
    #[arg(value_parser = one_of(&[("draw", ForfeitRule::Draw), ("win", ForfeitRule::Win)]))]
    forfeits: ForfeitRule,
}

impl MatchRules {
    fn series(&self, seed: u64) -> Series {
        Series { games: self.games, seed, forfeits: self.forfeits }
    }
}

#[derive(Args)]
pub struct FileRules {
    /// Admit global variables that are read-only, such as `const int ROCK = 1`
    #[arg(long)]
    allow_const: bool,

    /// Reject input, output and globals even where no entry reaches them, as in a leftover main
    #[arg(long)]
    strict: bool,
}

impl FileRules {
    pub fn admission(&self) -> Admission {
        Admission { is_strict: self.strict, allows_const: self.allow_const }
    }
}

#[derive(Args)]
pub struct Wording {
    /// The language of reports and reasons
    #[arg(long = "lang", value_name = "en|es", default_value = "en", hide_possible_values = true)]
    #[arg(value_parser = one_of(&[("en", Language::English), ("es", Language::Spanish)]))]
    pub language: Language,
}

/// A parser that takes one of these words, and gives the value beside it.
fn one_of<T>(choices: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync,
{
    PossibleValuesParser::new(choices.iter().map(|(word, _)| *word)).map(|given| {
        let chosen = choices.iter().find(|(word, _)| *word == given);
        chosen.expect("clap admits only the listed words").1
    })
}

fn match_help() -> String {
    let built_in: Vec<_> = house::names().collect();
    format!("Built-in players: {}\n\n{MATCH_EXAMPLES}", built_in.join(", "))
}

pub fn definition() -> clap::Command {
    CommandLine::command()
}

/// The command, if one was given. Exits if the command line is wrong, or only asks for help.
pub fn parse() -> Option<Command> {
    CommandLine::parse().command
}
