//! The command line. In each command's help the everyday flags come first.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use clap_complete::Shell;

use crate::house;
use crate::language::Language;
use crate::settings::{MAX_GAMES, MAX_SEEDS, Scheme, Series, Terms};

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

pub enum Command {
    /// No command was given.
    Judge,
    Tournament(Box<Tournament>),
    Check(Check),
    Match(Match),
    Completions(Shell),
}

pub struct Tournament {
    pub class: PathBuf,
    pub terms: Terms,
    pub house: Vec<PathBuf>,
    pub no_house: bool,
    pub roster: Option<PathBuf>,
    pub picks: Option<PathBuf>,
    pub entries: Option<PathBuf>,
    pub max_entries: Option<usize>,
    pub strict: bool,
    pub jobs: Option<usize>,
    pub language: Language,
    pub json: Option<PathBuf>,
    pub csv: Option<PathBuf>,
    pub html: Option<PathBuf>,
    pub feedback: Option<PathBuf>,
}

pub struct Check {
    pub file: PathBuf,
    pub games: u32,
    pub strict: bool,
    pub language: Language,
}

pub struct Match {
    pub players: [String; 2],
    pub series: Series,
    pub class: Option<PathBuf>,
    pub language: Language,
    pub trace: Option<PathBuf>,
    pub html: Option<PathBuf>,
}

pub fn definition() -> clap::Command {
    let shell =
        Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(Shell));
    let completions = clap::Command::new("completions")
        .about("Print a completion script for a shell")
        .after_help("Example:\n  source <(rps completions bash)")
        .arg(shell);
    clap::Command::new("rps")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help(EXAMPLES)
        .subcommands([tournament(), check(), single_match(), completions])
}

fn tournament() -> clap::Command {
    let scheme =
        PossibleValuesParser::new(["1", "2"]).map(|n| Scheme::from_number(&n).expect("1 or 2"));
    let count = |name, help| option(name, "N", help).value_parser(value_parser!(NonZeroUsize));
    clap::Command::new("tournament")
        .about("Play a class's files against each other and the house, and grade the students")
        .after_help(TOURNAMENT_EXAMPLES)
        .args([
            path_operand("CLASS", "A folder or a zip, with a LOGIN.c or a folder for each student"),
            seed().help("What every rand() is derived from; keep it secret [default: 1]"),
            path("csv", "FILE", "Write the grades for a spreadsheet"),
            path("html", "FILE", "Write a page with the grades, the standings and who beat whom"),
            path("feedback", "DIR", "Write DIR/LOGIN.html for each student"),
            path("roster", "FILE", "The gradebook's CSV; --csv then fills in its rows"),
            path(
                "house",
                "FILE_OR_DIR",
                "Enter your own functions, which get no grade; repeatable",
            )
            .action(ArgAction::Append),
            language(),
        ])
        .next_help_heading("Rules")
        .args([
            games(),
            option("seeds", "N", "Grade on the sum of N tournaments, and show each grade's range")
                .value_parser(value_parser!(u32).range(1..=i64::from(MAX_SEEDS))),
            option(
                "scheme",
                "1|2",
                "1 grades by each student's worst function, 2 by a final of their picks",
            )
            .value_parser(scheme)
            .hide_possible_values(true)
            .default_value("1"),
            path(
                "picks",
                "FILE",
                "Lines of LOGIN FUNCTION, for scheme 2 [default: each student's best]",
            ),
            path(
                "entries",
                "FILE",
                "Lines of LOGIN FUNCTION…, in place of the guess of what is an entry",
            ),
            count("max-entries", "Play only the first N entries of each student's file"),
            strict(),
            switch("no-house", "Leave the built-in house players out"),
        ])
        .next_help_heading("Other")
        .args([
            path("json", "FILE", "Write the whole result as JSON"),
            count(
                "jobs",
                "Jobs to run at once; the result does not depend on it [default: one a core]",
            )
            .short('j'),
        ])
}

fn check() -> clap::Command {
    clap::Command::new("check")
        .about("Give a file the tournament's verdict, list its entries and try them out")
        .after_help(CHECK_EXAMPLES)
        .args([
            path_operand("FILE.c", "The student's file, named LOGIN.c"),
            language(),
            games(),
            strict(),
        ])
}

fn single_match() -> clap::Command {
    let player = |name, help| Arg::new(name).value_name("PLAYER").required(true).help(help);
    let built_in = house::names().collect::<Vec<_>>().join(", ");
    clap::Command::new("match")
        .about("Play one match")
        .after_help(format!("Built-in players: {built_in}\n\n{MATCH_EXAMPLES}"))
        .args([
            player("first", "A built-in name, FILE.c or FILE.c:FUNCTION"),
            player("second", "Its rival, given in the same way"),
            path("html", "FILE", "Draw the lead over time, and what each side threw after what"),
            path("trace", "FILE", "Write every throw as CSV"),
            games(),
            seed(),
            language(),
            path(
                "class",
                "CLASS",
                "A class's folder or zip, so that a PLAYER can be LOGIN or LOGIN:FUNCTION",
            ),
        ])
}

fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

fn path(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    option(name, value, help).value_parser(value_parser!(PathBuf))
}

fn path_operand(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).required(true).help(help).value_parser(value_parser!(PathBuf))
}

fn games() -> Arg {
    let count = value_parser!(u32).range(1..=i64::from(MAX_GAMES));
    option("games", "N", "Games in a match [default: 1000]").value_parser(count)
}

fn seed() -> Arg {
    option("seed", "S", "What every rand() is derived from [default: 1]")
        .value_parser(value_parser!(u64))
}

fn strict() -> Arg {
    switch(
        "strict",
        "Reject input, output and globals even where no entry reaches them, as in a leftover main",
    )
}

fn language() -> Arg {
    let by_code = |code: String| if code == "es" { Language::Spanish } else { Language::English };
    let parser = PossibleValuesParser::new(["en", "es"]).map(by_code);
    option("lang", "en|es", "The language of reports and reasons [default: en]")
        .value_parser(parser)
        .hide_possible_values(true)
}

/// Exits if the command line is wrong, or only asks for help.
pub fn parse() -> Command {
    let matches = definition().get_matches();
    let Some((name, given)) = matches.subcommand() else {
        return Command::Judge;
    };
    let path = |name| get::<PathBuf>(given, name);
    let count = |name| get::<NonZeroUsize>(given, name).map(usize::from);
    let games = || get(given, "games").unwrap_or(Series::DEFAULT.games);
    let series =
        || Series { games: games(), seed: get(given, "seed").unwrap_or(Series::DEFAULT.seed) };
    let language = || get(given, "lang").unwrap_or_default();
    match name {
        "tournament" => Command::Tournament(Box::new(Tournament {
            class: required(given, "CLASS"),
            terms: Terms {
                series: series(),
                scheme: required(given, "scheme"),
                seeds: get(given, "seeds"),
            },
            house: given.get_many("house").unwrap_or_default().cloned().collect(),
            no_house: given.get_flag("no-house"),
            roster: path("roster"),
            picks: path("picks"),
            entries: path("entries"),
            max_entries: count("max-entries"),
            strict: given.get_flag("strict"),
            jobs: count("jobs"),
            language: language(),
            json: path("json"),
            csv: path("csv"),
            html: path("html"),
            feedback: path("feedback"),
        })),
        "check" => Command::Check(Check {
            file: required(given, "FILE.c"),
            games: games(),
            strict: given.get_flag("strict"),
            language: language(),
        }),
        "match" => Command::Match(Match {
            players: [required(given, "first"), required(given, "second")],
            series: series(),
            class: path("class"),
            language: language(),
            trace: path("trace"),
            html: path("html"),
        }),
        _ => Command::Completions(required(given, "shell")),
    }
}

fn get<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Option<T> {
    matches.get_one(name).cloned()
}

fn required<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> T {
    get(matches, name).expect("it is required or has a default")
}
