//! The commands: short drivers over the same stages.

mod check;
mod duel;
mod judge;
mod tournament;

use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result, bail};
use clap::CommandFactory;

use crate::cli::{Cli, Command};
use crate::compile::Toolchain;
use crate::grades;
use crate::input::picks::Picks;
use crate::input::source::Source;
use crate::os::Janitor;
use crate::referee::{Player, Referee};
use crate::report::{self, Outcome, Progress, Rejected};
use crate::round::{self, Standing};
use crate::settings::{Scheme, Series};
use crate::submission::{self, Submission};

/// The exit status of a command that could not do its work.
const TROUBLE: u8 = 2;

pub fn run(cli: Cli) -> ExitCode {
    let result = match cli.command {
        None => judge::run(),
        Some(Command::Tournament(options)) => tournament::run(&options),
        Some(Command::Check { file }) => check::run(&file),
        Some(Command::Match { first, second, series }) => duel::run([&first, &second], series),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "rps", &mut script);
            report::print_verbatim(&script).map(|()| ExitCode::SUCCESS)
        }
    };
    result.unwrap_or_else(|error| {
        report::print_error(&error);
        ExitCode::from(TROUBLE)
    })
}

fn bad_scratch() -> String {
    format!("cannot work in {}; set TMPDIR to another folder", std::env::temp_dir().display())
}

/// A scratch folder and some cores, to compile and play in.
struct Arena {
    janitor: Janitor,
    series: Series,
    jobs: usize,
}

impl Arena {
    fn open(series: Series, jobs: Option<usize>) -> Result<Self> {
        let janitor = Janitor::start().with_context(bad_scratch)?;
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Ok(Self { janitor, series, jobs: jobs.unwrap_or(cores).min(4 * cores) })
    }

    fn compile(&self, sources: &[Source]) -> Result<Vec<Submission>> {
        let bar = Progress::new("Compiling", sources.len() as u64);
        let toolchain = Toolchain::new(&self.janitor)?;
        let submissions =
            submission::compile_all(&toolchain, sources, self.jobs, &|files| bar.advance(files))
                .with_context(bad_scratch)?;
        let built_in = submissions.iter().filter(|file| file.source.is_built_in());
        if let Some(Rejected { file, reason }) = built_in.filter_map(Rejected::of).next() {
            bail!("the C compiler fails on the built-in {file}; check CC: {reason}");
        }
        Ok(submissions)
    }

    /// A referee, and a progress bar for that many matches.
    fn referee(&self, matches: usize) -> (Referee<'_>, Progress) {
        let Series { games, seed } = self.series;
        let bar = Progress::new("Playing", matches as u64 * u64::from(games));
        (Referee { janitor: &self.janitor, games, seed, jobs: self.jobs }, bar)
    }

    fn round(&self, players: &[Player]) -> Result<Vec<Standing>> {
        let (referee, bar) = self.referee(round::match_count(players.len()));
        round::play(&referee, players, &|games| bar.advance(games))
    }

    /// Plays the one or two rounds of `scheme`, and grades the students.
    fn tournament(
        &self,
        players: &[Player],
        students: &[String],
        scheme: Scheme,
        picks: &Picks,
    ) -> Result<Outcome> {
        let standings = self.round(players)?;
        let final_standings = match scheme {
            Scheme::Worst => None,
            Scheme::Picked => Some(self.round(&grades::finalists(students, &standings, picks))?),
        };
        Ok(Outcome {
            series: self.series,
            scheme,
            grades: grades::grade(students, final_standings.as_ref().unwrap_or(&standings)),
            standings,
            final_standings: final_standings.unwrap_or_default(),
            functions: Vec::new(),
            rejected: Vec::new(),
            ignored: Vec::new(),
        })
    }
}
