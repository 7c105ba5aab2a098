//! The command line.

use std::env;
use std::ffi::OsString;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use cargo_metadata::Edition;
use clap::{Args, ColorChoice, CommandFactory, Parser, Subcommand};

use crate::commands::flags::SettingFlags;
use crate::compile::Profile;
use crate::load::cases::{Filter, Shard};

const EXAMPLES: &str = "\
Examples:
  runner                                    grade every problem in this workspace
  runner poquer --case 'sample*' --watch    regrade one problem's samples on each save
  runner judge tests -- python3 sol.py      grade any program, with no workspace
  runner new two-sum                        start a problem
  runner stress poquer                      look for a failing input, and shrink it
  runner bundle poquer -o program.rs        make one file to submit

Exit status: 0 all accepted, 1 some case is not, 2 the judging itself failed, 130 interrupted.";

const JUDGE_EXAMPLES: &str = "\
Examples:
  runner judge tests -- ./a.out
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
    /// Start a problem: a crate that builds, and its cases folder
    #[command(after_help = "Example:\n  runner new milk --files milk")]
    New {
        name: String,
        /// Read STEM.in and write STEM.out, as older USACO problems do
        #[arg(long, value_name = "STEM")]
        files: Option<String>,
    },
    /// Add cases from USACO, Jutge, Kattis, Polygon, AtCoder or oj
    #[command(after_help = "Example:\n  runner import cardgame ~/Downloads/cardgame_gold.zip")]
    Import {
        problem: String,
        #[arg(value_name = "ZIP_OR_FOLDER")]
        source: PathBuf,
    },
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

#[derive(Args, Clone)]
pub struct TestArgs {
    /// The problems to grade [default: all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Use stdin and stdout even where the settings name files
    #[arg(long)]
    pub stdio: bool,
    #[command(flatten)]
    pub build: BuildArgs,
    /// Keep running, and regrade what each saved change affects
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub grading: GradingArgs,
}

#[derive(Args)]
pub struct JudgeArgs {
    /// A folder of NAME.in and NAME.out files
    #[arg(value_name = "CASES_DIR")]
    pub cases: PathBuf,
    /// The program and its arguments
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
    #[command(flatten)]
    pub grading: GradingArgs,
}

#[derive(Args)]
pub struct StressArgs {
    pub problem: String,
    /// The first run's seed; each later run takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "1000")]
    pub runs: NonZeroUsize,
    /// The largest SIZE to give the generator
    #[arg(long, value_name = "N", default_value = "100")]
    pub max_size: NonZeroU64,
    #[command(flatten)]
    pub build: BuildArgs,
    #[command(flatten)]
    pub jobs: Jobs,
    #[command(flatten)]
    pub settings: SettingFlags,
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
    let found = editions.into_iter().find(|edition| edition.as_str() == year);
    found.ok_or("expected 2015, 2018, 2021 or 2024")
}

/// What `test` and `judge` share.
#[derive(Args, Clone)]
pub struct GradingArgs {
    /// Grade only the cases whose name matches; may be repeated
    #[arg(long = "case", value_name = "GLOB")]
    pub filters: Vec<Filter>,
    /// Write missing expected files from runs that end cleanly; never overwrites one
    #[arg(long)]
    pub bless: bool,
    #[command(flatten)]
    pub jobs: Jobs,
    /// Stop at the first case that fails
    #[arg(long)]
    pub fail_fast: bool,
    /// Grade only the Kth of N equal shares of the cases
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    /// Show every case, and every failure in full
    #[arg(short, long)]
    pub verbose: bool,
    /// Write a JSON report; `-` is stdout, which then carries nothing else
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    pub json: Option<PathBuf>,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    pub junit: Option<PathBuf>,
    /// Write a self-contained HTML report
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    pub html: Option<PathBuf>,
    /// Keep each case's whole output as DIR/PROBLEM/CASE.actual
    #[arg(long, value_name = "DIR", help_heading = "Reports")]
    pub save_output: Option<PathBuf>,
    #[command(flatten)]
    pub settings: SettingFlags,
}

#[derive(Args, Clone, Copy)]
pub struct BuildArgs {
    /// Build with overflow checks, debug assertions and backtraces
    #[arg(long)]
    checked: bool,
}

impl BuildArgs {
    pub fn profile(self) -> Profile {
        if self.checked { Profile::Checked } else { Profile::Release }
    }

    /// The words that give these flags again.
    pub fn words(self) -> Option<String> {
        self.checked.then(|| "--checked".to_owned())
    }
}

#[derive(Args, Clone, Copy)]
pub struct Jobs {
    /// How many cases to run at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub fn count(self) -> NonZeroUsize {
        self.jobs.or(std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}
