//! The command line.

use std::env;
use std::ffi::{OsStr, OsString};

use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

use super::bundle::BundleArgs;
use super::import::ImportArgs;
use super::init::InitArgs;
use super::judge::JudgeArgs;
use super::listen::ListenArgs;
use super::new::NewArgs;
use super::run::RunArgs;
use super::stress::StressArgs;
use super::submit::SubmitArgs;
use super::test::TestArgs;
use super::verify::VerifyArgs;
use crate::base::Cancel;
use crate::contest::scaffold::name::YIELDING_COMMANDS;
use crate::load::workspace::Workspace;

const EXAMPLES: &str = "\
Examples:
  runner                                    grade every problem in this workspace
  runner poquer --case 'sample*' --watch    regrade one problem's samples on each save
  runner judge tests sol.cpp                grade any program, with no workspace
  runner init season                        make a workspace of your own
  runner new two-sum                        start a problem
  runner stress poquer                      look for a failing input, and shrink it
  runner bundle poquer -o program.rs        make one file to submit
  runner submit two-sum                     grade it, bundle it, and hand it over

Exit status: 0 all accepted, 1 some case is not, 2 the judging itself failed, 130 interrupted.";

const RUN_EXAMPLES: &str = "\
Examples:
  runner run two-sum --save edge                 type an input, and keep it as a case
  runner run two-sum --case sample-1 --debug     step through a case

Exit status: 0 the program exited with 0, 1 it did not or did not compile, 2 it could not be run.";

const JUDGE_EXAMPLES: &str = "\
Examples:
  runner judge tests sol.cpp
  runner judge package.zip class/* --csv grades.csv
  runner judge tests --float-tolerance 1e-6 -- python3 sol.py
  runner judge data --protocol kattis --interactor ./validator -- java Main";

const SUBMIT_EXAMPLES: &str = "\
Examples:
  runner submit two-sum      copy it, and open the site's page for submitting it
  runner submit main.cpp --submit-command 'oj submit {url} {file}'

Exit status: 0 it was handed over, 1 a case fails and there is no --force, 2 any other failure.";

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

pub fn parse(cancel: &Cancel) -> (Command, ColorChoice) {
    let mut cli = as_problem(cancel).unwrap_or_else(Cli::parse);
    // After an option, as in `runner -v test`, clap takes a command for the name of a problem.
    if let Some(word) = cli.test.problems.first()
        && Cli::command().find_subcommand(word).is_some()
    {
        cli = Cli::parse_from(with_command_first(word));
    }
    let Cli { command, test, color } = cli;
    (command.unwrap_or(Command::Test(test)), color)
}

/// The command line, with `command` moved in front of the options.
fn with_command_first(command: &str) -> Vec<OsString> {
    let mut words = Vec::from_iter(env::args_os());
    if let Some(at) = (1..words.len()).find(|&at| words[at] == command) {
        let command = words.remove(at);
        words.insert(1, command);
    }
    words
}

/// Reads `runner run` as `runner test run` in a workspace that has a problem named `run`. A command
/// that is newer than someone's problem must not take its name away.
fn as_problem(cancel: &Cancel) -> Option<Cli> {
    let mut words = Vec::from_iter(env::args_os());
    let is_yielding = |word: &OsStr| YIELDING_COMMANDS.iter().any(|command| word == *command);
    if !words.iter().any(|word| is_yielding(word)) {
        return None;
    }
    words.insert(1, "test".into());
    let cli = Cli::try_parse_from(words).ok()?;
    let Some(Command::Test(test)) = &cli.command else { return None };
    let first = test.problems.first()?;
    (is_yielding(first.as_ref()) && Workspace::has_problem(first, cancel)).then_some(cli)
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
    /// Run a solution on what you type, or on a case, or in a debugger
    #[command(after_help = RUN_EXAMPLES)]
    Run(RunArgs),
    /// Make a workspace of your own, or add to one what it lacks; overwrites nothing
    #[command(after_help = "Examples:\n  runner init season --language cpp\n  \
                            runner init season --site atcoder")]
    Init(InitArgs),
    /// Start a problem: a folder from your template, and its cases folder
    #[command(after_help = "Examples:\n  runner new two-sum\n  runner new milk --files milk")]
    New(NewArgs),
    /// Add cases from USACO, Jutge, Kattis, Polygon, AtCoder, oj, cph or cargo-compete
    #[command(after_help = "Example:\n  runner import cardgame ~/Downloads/cardgame_gold.zip")]
    Import(ImportArgs),
    /// Receive problems from the Competitive Companion browser extension
    #[command(after_help = "Example:\n  runner listen --port 10043")]
    Listen(ListenArgs),
    /// Look for an input on which the solution fails, shrink it, and save it as a case
    #[command(after_help = "Example:\n  runner stress two-sum --generator 'python3 gen.py' \
                            --reference 'python3 brute.py'")]
    Stress(StressArgs),
    /// Join a solution and the library code that it uses into one file to submit
    #[command(after_help = "Examples:\n  runner bundle poquer --site jutge -o program.rs\n  \
                            runner bundle main.cpp --site codeforces --copy")]
    Bundle(BundleArgs),
    /// Grade and bundle a solution, then run your submit-command, or copy it and open the site
    #[command(after_help = SUBMIT_EXAMPLES)]
    Submit(SubmitArgs),
    /// Print a script of completions for a shell
    #[command(after_help = "Example:\n  source <(runner completions bash)")]
    Completions { shell: clap_complete::Shell },
}
