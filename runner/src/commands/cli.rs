//! The command line.

use std::env;
use std::path::PathBuf;

use clap::{Args, ColorChoice, CommandFactory, Parser, Subcommand};

use super::judge::JudgeArgs;
use super::stress::StressArgs;
use super::test::TestArgs;
use super::verify::VerifyArgs;
use crate::load::workspace::metadata::Edition;

const EXAMPLES: &str = "\
Examples:
  runner                                    grade every problem in this workspace
  runner poquer --case 'sample*' --watch    regrade one problem's samples on each save
  runner judge tests sol.cpp                grade any program, with no workspace
  runner new two-sum                        start a problem
  runner stress poquer                      look for a failing input, and shrink it
  runner bundle poquer -o program.rs        make one file to submit

Exit status: 0 all accepted, 1 some case is not, 2 the judging itself failed, 130 interrupted.";

const JUDGE_EXAMPLES: &str = "\
Examples:
  runner judge tests sol.cpp
  runner judge package.zip class/* --csv grades.csv
  runner judge tests --float-tolerance 1e-6 -- python3 sol.py
  runner judge data --protocol kattis --interactor ./validator -- java Main";

/// A local judge for competitive programming. With no command, it runs `test`.
#[derive(Parser)]
#[command(name = "runner", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    test: TestArgs,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value_t)]
    color: ColorChoice,
}

pub fn parse() -> (Command, ColorChoice) {
    let mut cli = Cli::parse();
    // After an option, as in `runner -v test`, clap takes a command for the name of a problem.
    if let Some(word) = cli.test.problems.first()
        && Cli::command().find_subcommand(word).is_some()
    {
        let mut words = Vec::from_iter(env::args_os());
        let at = words.iter().skip(1).position(|typed| typed == word.as_str()).unwrap_or(0);
        words[1..=at + 1].rotate_right(1);
        cli = Cli::parse_from(words);
    }
    let Cli { command, test, color } = cli;
    (command.unwrap_or(Command::Test(test)), color)
}

#[derive(Subcommand)]
pub enum Command {
    /// Build the workspace's problems and grade their cases
    #[command(after_help = EXAMPLES)]
    Test(TestArgs),
    /// Grade any program on a folder of cases; needs no workspace
    #[command(after_help = JUDGE_EXAMPLES)]
    Judge(JudgeArgs),
    /// Test the tests: run every labelled solution on every case, and validate every input
    #[command(after_help = "Examples:\n  runner verify poquer\n  runner verify package.zip")]
    Verify(VerifyArgs),
    /// Start a problem: a crate that builds, and its cases folder
    #[command(after_help = "Example:\n  runner new milk --files milk")]
    New {
        name: String,
        /// Read STEM.in and write STEM.out, as older USACO problems do
        #[arg(long, value_name = "STEM")]
        files: Option<String>,
    },
    /// Add cases from USACO, Jutge, Kattis, Polygon, AtCoder, oj or cargo-compete
    #[command(after_help = "Example:\n  runner import cardgame ~/Downloads/cardgame_gold.zip")]
    Import(super::import::ImportArgs),
    /// Receive problems from the Competitive Companion browser extension
    #[command(after_help = "Example:\n  runner listen --port 10043")]
    Listen {
        /// [default: the first free port that the extension posts to]
        #[arg(long, value_name = "N")]
        port: Option<u16>,
    },
    /// Look for an input on which the solution fails, shrink it, and save it as a case
    #[command(after_help = "Example:\n  runner stress two-sum --generator 'python3 gen.py' \
                            --reference 'python3 brute.py'")]
    Stress(StressArgs),
    /// Join a solution and the library code that it uses into one file to submit
    #[command(after_help = "Example:\n  runner bundle poquer --edition 2015 -o program.rs")]
    Bundle(BundleArgs),
    /// Print a script of completions for a shell
    #[command(after_help = "Example:\n  source <(runner completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct BundleArgs {
    /// The problem whose solution to bundle
    pub problem: String,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The Rust edition that the judge compiles in [default: the crate's]
    #[arg(long, value_name = "YEAR", value_parser = edition)]
    pub edition: Option<Edition>,
}

fn edition(year: &str) -> Result<Edition, &'static str> {
    let editions = [Edition::E2015, Edition::E2018, Edition::E2021, Edition::E2024];
    let found = editions.into_iter().find(|edition| edition.to_string() == year);
    found.ok_or("expected 2015, 2018, 2021 or 2024")
}
