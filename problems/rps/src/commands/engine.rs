//! What every command needs: a scratch folder and some cores, to compile and play in.

use std::sync::{Arc, OnceLock};
use std::thread;

use anyhow::{Context, Result, bail};

use crate::budget::Fault;
use crate::compile::{self, Prebuilt, Toolchain};
use crate::grades::{Grade, Results};
use crate::house::HOUSE;
use crate::input::lists::Picks;
use crate::input::source::Source;
use crate::language::{Language, message};
use crate::os::{Cleanup, Clock};
use crate::parallel;
use crate::player::Player;
use crate::referee::{Pairing, Referee, Score};
use crate::report::{Progress, console, terminal};
use crate::round::{self, Round};
use crate::settings::{Admission, Series, Terms};
use crate::submission::Submission;
use crate::warnings::{Warning, luck, play};

pub struct Engine {
    pub cleanup: Arc<Cleanup>,
    prebuilt: Prebuilt,
    /// Set up when a file first needs it.
    toolchain: OnceLock<Toolchain>,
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

fn build(toolchain: &Toolchain, source: &Source, admission: Admission) -> Result<Submission> {
    let build = compile::compile(toolchain, source, admission).with_context(bad_scratch)?;
    Ok(Submission::new(source.clone(), build))
}

impl Engine {
    pub fn start(jobs: Option<usize>, language: Language) -> Result<Self> {
        let cleanup = Arc::new(Cleanup::start().with_context(bad_scratch)?);
        let prebuilt = Prebuilt::unpack(cleanup.scratch()).with_context(bad_scratch)?;
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let jobs = jobs.unwrap_or(cores).min(4 * cores);
        let engine = Self { cleanup, prebuilt, toolchain: OnceLock::new(), jobs, language };

        let rock = Source::built_in(HOUSE[0]);
        if let Some(compiled) = engine.prebuilt.get(&rock) {
            engine.require_playable(&Submission::new(rock, Ok(compiled)))?;
        }
        Ok(engine)
    }

    /// Compiles what is not prebuilt. A broken compiler or loader stops the run, so that it costs
    /// no student a grade.
    pub fn compile(&self, sources: &[Source], admission: Admission) -> Result<Vec<Submission>> {
        let needs_compiler = sources.iter().any(|source| self.prebuilt.get(source).is_none());
        if !needs_compiler || self.toolchain.get().is_some() {
            return self.build_all(self.toolchain.get(), sources, admission);
        }
        let mut toolchain = Toolchain::new(Arc::clone(&self.cleanup), self.language)?;
        let mut files = self.build_all(Some(&toolchain), sources, admission);
        if !self.works_confined(&toolchain, files.as_deref().unwrap_or_default())? {
            self.stop_confining(&mut toolchain)?;
            files = self.build_all(Some(&toolchain), sources, admission);
        }
        self.toolchain.get_or_init(|| toolchain);
        files
    }

    fn build_all(
        &self,
        toolchain: Option<&Toolchain>,
        sources: &[Source],
        admission: Admission,
    ) -> Result<Vec<Submission>> {
        let label = self.language.pick("Compiling", "Compilando");
        let bar = Progress::new(label, sources.len() as u64);
        let submissions = parallel::map(sources, self.jobs, |source| {
            let submission = match self.prebuilt.get(source) {
                Some(compiled) => Ok(Submission::new(source.clone(), Ok(compiled))),
                None => build(toolchain.expect("this source needs one"), source, admission),
            };
            bar.advance(1);
            submission
        });
        submissions.into_iter().collect()
    }

    /// A student's file that plays shows that the compiler works. Failing that, a built-in player
    /// goes the students' way.
    fn works_confined(&self, toolchain: &Toolchain, files: &[Submission]) -> Result<bool> {
        let mut students = files.iter().filter(|file| file.source.student().is_some());
        let accepted = students.find(|file| file.rejection().is_none());
        if accepted.is_some_and(|file| self.require_playable(file).is_ok()) {
            return Ok(true);
        }
        match build(toolchain, &Source::built_in(HOUSE[0]), Admission::default()) {
            Ok(rock) if rock.rejection().is_none() => self.require_playable(&rock).map(|()| true),
            _ => Ok(false),
        }
    }

    fn stop_confining(&self, toolchain: &mut Toolchain) -> Result<()> {
        toolchain.stop_confining();
        let rock = Source::built_in(HOUSE[0]);
        self.require_playable(&build(toolchain, &rock, Admission::default())?)?;
        let warning = message!(
            "the C compiler fails when it may read only its own files, so it runs with your rights, and only what a file includes is checked. Set CC to gcc or clang itself",
            "el compilador de C falla si solo puede leer sus propios archivos, así que corre con tus permisos y solo se revisa lo que incluye cada archivo. Pon gcc o clang directamente en CC"
        );
        console::print_aside(&terminal::warnings(&[warning], self.language));
        Ok(())
    }

    fn require_playable(&self, submission: &Submission) -> Result<()> {
        let file = &submission.source.file;
        if let Some(rejection) = submission.rejection() {
            bail!(
                "the C compiler fails on the built-in {file}; check CC: {}",
                rejection.summary().en
            );
        }
        let player = &submission.players()[0];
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
        let mut pairings = Vec::new();
        for reader in readers {
            pairings.extend(rivals.iter().map(|rival| [reader, rival]));
        }
        let games = series.games.min(Series::DEFAULT.games);
        let referee = self.referee(Series { games, ..series });
        let still = self.play(referee, &pairings)?;
        let running = self.play(Referee { clock: Clock::Running, ..referee }, &pairings)?;

        let mut dependent = Vec::new();
        for (index, &[reader, _]) in pairings.iter().enumerate() {
            let (still, running) = (still[index][0], running[index][0]);
            // The game at which a slow player runs out of time varies anyway.
            let fault = running.forfeit.map(|forfeit| forfeit.fault);
            let is_slow = matches!(fault, Some(Fault::OutOfTime | Fault::SlowThrow));
            if still.tally != running.tally && !is_slow {
                dependent.push(reader);
            }
        }
        dependent.dedup_by(|a, b| std::ptr::eq(*a, *b));
        Ok(dependent.into_iter().map(play::clock).collect())
    }
}
