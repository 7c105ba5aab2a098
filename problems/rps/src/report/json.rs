//! The whole result, for scripts. Its fields are a public interface: add to them, and never take
//! one away.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::Number;

use crate::game::{Halves, Tally};
use crate::grades::{Grade, Mark};
use crate::language::Language;
use crate::outcome::{Outcome, Rejected};
use crate::player::Player;
use crate::round::Standing;
use crate::submission::{Role, Submission};
use crate::warnings::Warning;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    games: u32,
    seed: u64,
    seeds: u32,
    scheme: u32,
    forfeit_rule: &'static str,
    standings: Vec<StandingJson<'a>>,
    final_standings: Vec<StandingJson<'a>>,
    grades: Vec<GradeJson<'a>>,
    rejected: Vec<RejectedJson<'a>>,
    forfeits: Vec<ForfeitJson<'a>>,
    functions: Vec<FunctionJson<'a>>,
    ignored: Vec<&'a str>,
    missing: Vec<String>,
    warnings: Vec<WarningJson<'a>>,
    matches: Vec<MatchJson<'a>>,
}

/// A number that is written as it is displayed, so that whole points have no `.0`.
struct AsDisplayed<T>(T);

impl<T: Display> Serialize for AsDisplayed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number: Number = self.0.to_string().parse().map_err(serde::ser::Error::custom)?;
        number.serialize(serializer)
    }
}

#[derive(Serialize)]
struct TallyJson {
    points: AsDisplayed<Halves>,
    wins: AsDisplayed<Halves>,
    draws: AsDisplayed<Halves>,
    losses: AsDisplayed<Halves>,
    illegal: AsDisplayed<Halves>,
}

#[derive(Serialize)]
struct StandingJson<'a> {
    function: &'a str,
    owner: Option<&'a str>,
    #[serde(flatten)]
    tally: TallyJson,
}

#[derive(Serialize)]
struct GradeJson<'a> {
    owner: &'a str,
    grade: AsDisplayed<Mark>,
    #[serde(skip_serializing_if = "Option::is_none")]
    low: Option<AsDisplayed<Mark>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    high: Option<AsDisplayed<Mark>>,
}

#[derive(Serialize)]
struct RejectedJson<'a> {
    file: &'a str,
    reason: String,
}

#[derive(Serialize)]
struct PairingJson<'a> {
    function: &'a str,
    owner: Option<&'a str>,
    rival: &'a str,
    rival_owner: Option<&'a str>,
}

#[derive(Serialize)]
struct ForfeitJson<'a> {
    #[serde(flatten)]
    pairing: PairingJson<'a>,
    round: u32,
    seed: u64,
    game: u32,
    reason: String,
}

#[derive(Serialize)]
struct FunctionJson<'a> {
    file: &'a str,
    function: &'a str,
    role: &'static str,
}

#[derive(Serialize)]
struct WarningJson<'a> {
    owner: Option<&'a str>,
    message: &'a str,
}

#[derive(Serialize)]
struct MatchJson<'a> {
    #[serde(flatten)]
    pairing: PairingJson<'a>,
    #[serde(flatten)]
    tally: TallyJson,
    rival_points: AsDisplayed<Halves>,
}

pub fn render(outcome: &Outcome) -> String {
    let Outcome { terms, language, ref results, .. } = *outcome;
    let mut all_forfeits = forfeits(1, &results.standings, language);
    all_forfeits.extend(forfeits(2, results.finalists(), language));
    let document = Document {
        version: 1,
        games: terms.series.games,
        seed: terms.series.seed,
        seeds: terms.seeds.unwrap_or(1),
        scheme: terms.scheme as u32,
        forfeit_rule: terms.series.forfeits.name(),
        standings: results.standings.iter().map(standing).collect(),
        final_standings: results.finalists().iter().map(standing).collect(),
        grades: results.grades.iter().map(grade).collect(),
        rejected: outcome.rejected.iter().map(|file| rejected(file, language)).collect(),
        forfeits: all_forfeits,
        functions: outcome.submissions.iter().flat_map(functions).collect(),
        ignored: outcome.ignored.iter().map(|file| file.name.as_str()).collect(),
        missing: outcome.roster.iter().flat_map(|roster| roster.missing()).collect(),
        warnings: outcome.warnings.iter().map(|found| warning(found, language)).collect(),
        matches: matches(&results.standings),
    };
    serde_json::to_string_pretty(&document).expect("the document is plain data") + "\n"
}

fn tally(tally: Tally) -> TallyJson {
    TallyJson {
        points: AsDisplayed(tally.points()),
        wins: AsDisplayed(tally.wins),
        draws: AsDisplayed(tally.draws),
        losses: AsDisplayed(tally.losses),
        illegal: AsDisplayed(tally.illegal),
    }
}

fn standing(Standing { player, total, .. }: &Standing) -> StandingJson<'_> {
    StandingJson {
        function: &player.function,
        owner: player.owner.as_deref(),
        tally: tally(*total),
    }
}

fn grade(Grade { owner, mark, range, .. }: &Grade) -> GradeJson<'_> {
    GradeJson {
        owner,
        grade: AsDisplayed(*mark),
        low: range.map(|[low, _]| AsDisplayed(low)),
        high: range.map(|[_, high]| AsDisplayed(high)),
    }
}

fn rejected(rejected: &Rejected, language: Language) -> RejectedJson<'_> {
    RejectedJson { file: &rejected.file, reason: rejected.rejection.summary().get(language).into() }
}

fn warning(warning: &Warning, language: Language) -> WarningJson<'_> {
    WarningJson { owner: warning.owner.as_deref(), message: warning.message.get(language) }
}

fn pairing<'a>(own: &'a Player, rival: &'a Player) -> PairingJson<'a> {
    PairingJson {
        function: &own.function,
        owner: own.owner.as_deref(),
        rival: &rival.function,
        rival_owner: rival.owner.as_deref(),
    }
}

fn forfeits(round: u32, standings: &[Standing], language: Language) -> Vec<ForfeitJson<'_>> {
    let mut all = Vec::new();
    for own in standings {
        for forfeited in &own.forfeits {
            all.push(ForfeitJson {
                pairing: pairing(&own.player, &standings[forfeited.rival].player),
                round,
                seed: forfeited.seed,
                game: forfeited.forfeit.game,
                reason: forfeited.forfeit.fault.describe().get(language).into(),
            });
        }
    }
    all
}

/// Each pairing once, from the side of the one that stands higher.
fn matches(standings: &[Standing]) -> Vec<MatchJson<'_>> {
    let mut all = Vec::new();
    for (row, own) in standings.iter().enumerate() {
        for (column, rival) in standings.iter().enumerate().skip(row) {
            all.push(MatchJson {
                pairing: pairing(&own.player, &rival.player),
                tally: tally(own.against[column]),
                rival_points: AsDisplayed(rival.against[row].points()),
            });
        }
    }
    all
}

fn functions(submission: &Submission) -> Vec<FunctionJson<'_>> {
    let mut all = Vec::new();
    for (function, role) in submission.roles() {
        let role = match role {
            Role::Entry => "entry",
            Role::Helper { .. } => "helper",
            Role::WrongType => "wrong-type",
            Role::Unrelated => "unrelated",
            Role::Unlisted => "unlisted",
            Role::OverLimit => "over-limit",
        };
        all.push(FunctionJson { file: &submission.source.file, function: &function.name, role });
    }
    all
}
