//! What every command needs: a scratch folder and some cores, to compile and play in.

use std::thread;

use anyhow::{Context, Result, bail};

use crate::budget::Fault;
use crate::compile::{self, Prebuilt, Toolchain};
use crate::grades::{Grade, Results};
use crate::house::HOUSE;
use crate::input::lists::Picks;
use crate::input::source::Source;
use crate::language::Language;
use crate::os::{Cleanup, Clock};
use crate::parallel;
use crate::player::Player;
use crate::referee::{Pairing, Referee, Score};
use crate::report::Progress;
use crate::round::{self, Round};
use crate::settings::{Admission, Series, Terms};
use crate::submission::Submission;
use crate::warnings::{Warning, luck, play};

pub struct Engine {
    pub cleanup: Cleanup,
    prebuilt: Prebuilt,
    jobs: usize,
    pub language: Language,
}

/// A player in a tournament, with the file that it comes from.
pub struct Entrant<'a> {
    pub player: Player,
    pub file: &'a Submission,
}

/// What playing a tournament gives.
pub struct Played {
    pub results: Results,
    /// The grades had `--forfeits` been otherwise.
    pub under_other_rule: Vec<Grade>,
    /// About how each function played.
    pub warnings: Vec<Warning>,
}

fn bad_scratch() -> String {
    format!("cannot work in {}; set TMPDIR to another folder", std::env::temp_dir().display())
}

impl Engine {
    pub fn start(jobs: Option<usize>, language: Language) -> Result<Self> {
        let cleanup = Cleanup::start().with_context(bad_scratch)?;
        let prebuilt = Prebuilt::unpack(cleanup.scratch()).with_context(bad_scratch)?;
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Ok(Self { cleanup, prebuilt, jobs: jobs.unwrap_or(cores).min(4 * cores), language })
    }

    /// Compiles what is not prebuilt. A built-in player goes the same way first, so that a broken
    /// compiler or loader stops the run and costs no student a grade.
    pub fn compile(&self, sources: &[Source], admission: Admission) -> Result<Vec<Submission>> {
        let rock = Source::built_in(HOUSE[0]);
        if let Some(compiled) = self.prebuilt.get(&rock) {
            self.require_playable(&Submission::new(rock.clone(), Ok(compiled)))?;
        }
        let is_prebuilt = sources.iter().all(|source| self.prebuilt.get(source).is_some());
        let toolchain =
            (!is_prebuilt).then(|| Toolchain::new(&self.cleanup, self.language)).transpose()?;
        let build = |source: &Source| {
            let toolchain = toolchain.as_ref().expect("there is one unless all is prebuilt");
            let build = compile::compile(toolchain, source, admission).with_context(bad_scratch)?;
            anyhow::Ok(Submission::new(source.clone(), build))
        };
        if !is_prebuilt {
            self.require_playable(&build(&rock)?)?;
        }

        let bar =
            Progress::new(self.language.pick("Compiling", "Compilando"), sources.len() as u64);
        let get = |source: &Source| match self.prebuilt.get(source) {
            Some(compiled) => Ok(Submission::new(source.clone(), Ok(compiled))),
            None => build(source),
        };
        let get_and_count = |source: &Source| get(source).inspect(|_| bar.advance(1));
        parallel::map(sources, self.jobs, get_and_count).into_iter().collect()
    }

    fn require_playable(&self, built_in: &Submission) -> Result<()> {
        let file = &built_in.source.file;
        if let Some(rejection) = built_in.rejection() {
            bail!(
                "the C compiler fails on the built-in {file}; check CC: {}",
                rejection.summary().en
            );
        }
        let player = &built_in.players()[0];
        let referee = self.referee(Series { games: 1, ..Series::DEFAULT });
        if let Some(forfeit) = referee.play(&[[player, player]], &|_| {})?[0][0].forfeit {
            bail!(
                "cannot load players: the built-in {file} {}. Check that CC builds for this \
                 machine, and that rps is not linked statically",
                forfeit.fault.describe().en
            );
        }
        Ok(())
    }

    pub fn house(&self) -> Result<Vec<Player>> {
        let sources: Vec<_> = HOUSE.iter().copied().map(Source::built_in).collect();
        Ok(self
            .compile(&sources, Admission::default())?
            .iter()
            .flat_map(Submission::players)
            .collect())
    }

    pub fn referee(&self, series: Series) -> Referee<'_> {
        Referee { cleanup: &self.cleanup, series, clock: Clock::Still, jobs: self.jobs }
    }

    pub fn progress(&self, games: u64) -> Progress {
        Progress::new(self.language.pick("Playing", "Jugando"), games)
    }

    pub fn play(&self, referee: Referee, pairings: &[Pairing]) -> Result<Vec<[Score; 2]>> {
        let bar = self.progress(pairings.len() as u64 * u64::from(referee.series.games));
        referee.play(pairings, &|games| bar.advance(games))
    }

    /// Plays a round for each seed and grades their sum.
    pub fn tournament(
        &self,
        field: &[Entrant],
        students: &[String],
        terms: Terms,
        picks: &Picks,
    ) -> Result<Played> {
        let players: Vec<_> = field.iter().map(|entrant| entrant.player.clone()).collect();
        let grade = |round: &Round| Results::of(round, students, terms.scheme, picks);

        let matches = round::match_count(players.len()) as u64;
        let bar = self.progress(matches.saturating_mul(terms.games_in_all()));
        let mut sum = Round::empty(&players);
        let mut grades_by_seed = Vec::new();
        for series in terms.each_series() {
            let round = Round::play(&self.referee(series), &players, &|games| bar.advance(games))?;
            if terms.seeds.is_some() {
                grades_by_seed.push(grade(&round).grades);
            }
            sum.add(&round);
        }
        drop(bar);
        let mut results = grade(&sum);
        results.set_ranges(&grades_by_seed);
        let under_other_rule = grade(&sum.recount(terms.series.forfeits.other())).grades;

        let mut warnings = Vec::new();
        for (entrant, &illegal) in field.iter().zip(&sum.illegal) {
            warnings.extend(play::illegal(&entrant.player, illegal, entrant.file));
        }
        warnings.extend(self.clock_warnings(&players, terms.series)?);
        Ok(Played { results, under_other_rule, warnings })
    }

    /// Says so if the lead that decides the 10 is within chance.
    pub fn luck_warning(&self, results: &Results, terms: Terms) -> Result<Option<Warning>> {
        let unused = terms.series.seed.wrapping_add(terms.each_series().len() as u64);
        let referee = self.referee(Series { seed: unused, ..terms.series });
        luck::close_lead(results.deciding(), terms, |pairs| self.play(referee, pairs))
    }

    /// Nearly everyone calls `srand(time(NULL))`, to no effect. A player depends on the clock only
    /// if its matches go otherwise when the clock runs.
    pub fn clock_warnings(&self, players: &[Player], series: Series) -> Result<Vec<Warning>> {
        let readers: Vec<_> = players.iter().filter(|player| player.reads_clock).collect();
        if readers.is_empty() {
            return Ok(Vec::new());
        }
        let mut rivals = self.house()?;
        rivals.retain(|rival| ["random", "markov"].contains(&rival.function.as_str()));
        let pairings =
            readers.iter().flat_map(|&reader| rivals.iter().map(move |rival| [reader, rival]));
        let pairings: Vec<_> = pairings.collect();
        let referee =
            self.referee(Series { games: series.games.min(Series::DEFAULT.games), ..series });
        let still = self.play(referee, &pairings)?;
        let running = self.play(Referee { clock: Clock::Running, ..referee }, &pairings)?;

        // The game at which a slow player runs out of time varies anyway.
        let is_slow = |score: Score| {
            score
                .forfeit
                .is_some_and(|forfeit| matches!(forfeit.fault, Fault::OutOfTime | Fault::SlowThrow))
        };
        let differs =
            |(a, b): (&[Score; 2], &[Score; 2])| a[0].tally != b[0].tally && !is_slow(b[0]);
        let differences: Vec<_> = still.iter().zip(&running).map(differs).collect();
        let dependent = readers
            .iter()
            .zip(differences.chunks(rivals.len()))
            .filter(|(_, all)| all.contains(&true));
        Ok(dependent.map(|(player, _)| play::clock(player)).collect())
    }
}
