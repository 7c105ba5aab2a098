//! The whole result, for scripts.

use super::json_value::Json;
use crate::game::Tally;
use crate::grades::Grade;
use crate::language::{Language, Message};
use crate::outcome::{Outcome, Rejected};
use crate::player::Player;
use crate::round::{Forfeited, Standing};
use crate::submission::{Role, Submission};
use crate::warnings::Warning;

type Fields = Vec<(&'static str, Json)>;

pub fn render(outcome: &Outcome) -> String {
    let Outcome { terms, language, results, .. } = outcome;
    let text = |message: &Message| Json::from(message.get(*language));
    let rejected = |Rejected { file, rejection }: &Rejected| {
        Json::object(&[("file", file.as_str().into()), ("reason", text(&rejection.summary()))])
    };
    let warning = |Warning { owner, message }: &Warning| {
        Json::object(&[("owner", owner.into()), ("message", text(message))])
    };
    let mut forfeited = forfeits(1, &results.standings, *language);
    forfeited.extend(forfeits(2, results.finalists(), *language));
    let missing = outcome.roster.iter().flat_map(|roster| roster.missing());
    Json::document(&[
        ("version", 1_u32.into()),
        ("games", terms.series.games.into()),
        ("seed", terms.series.seed.into()),
        ("seeds", terms.seeds.unwrap_or(1).into()),
        ("scheme", (terms.scheme as u32).into()),
        ("standings", Json::list(results.standings.iter().map(standing).collect())),
        ("final_standings", Json::list(results.finalists().iter().map(standing).collect())),
        ("grades", Json::list(results.grades.iter().map(grade).collect())),
        ("rejected", Json::list(outcome.rejected.iter().map(rejected).collect())),
        ("forfeits", Json::list(forfeited)),
        ("functions", Json::list(outcome.submissions.iter().flat_map(functions).collect())),
        (
            "ignored",
            Json::list(outcome.ignored.iter().map(|file| file.name.as_str().into()).collect()),
        ),
        ("missing", Json::list(missing.map(|name| name.as_str().into()).collect())),
        ("warnings", Json::list(outcome.warnings.iter().map(warning).collect())),
        ("matches", Json::list(matches(&results.standings))),
    ])
}

fn player(player: &Player) -> Fields {
    vec![("function", player.function.as_str().into()), ("owner", (&player.owner).into())]
}

fn pairing(own: &Player, rival: &Player) -> Fields {
    let mut fields = player(own);
    fields.extend([
        ("rival", rival.function.as_str().into()),
        ("rival_owner", (&rival.owner).into()),
    ]);
    fields
}

fn with_tally(mut fields: Fields, tally: Tally) -> Fields {
    let Tally { wins, draws, losses, illegal } = tally;
    let counts = [tally.points(), wins, draws, losses, illegal].map(Json::from);
    fields.extend(["points", "wins", "draws", "losses", "illegal"].into_iter().zip(counts));
    fields
}

fn standing(standing: &Standing) -> Json {
    Json::object(&with_tally(player(&standing.player), standing.total))
}

fn grade(Grade { owner, mark, range, .. }: &Grade) -> Json {
    let mut fields = vec![("owner", owner.as_str().into()), ("grade", (*mark).into())];
    if let Some([low, high]) = *range {
        fields.extend([("low", low.into()), ("high", high.into())]);
    }
    Json::object(&fields)
}

fn forfeits(round: u32, standings: &[Standing], language: Language) -> Vec<Json> {
    let mut all = Vec::new();
    for own in standings {
        for &Forfeited { rival, seed, forfeit } in &own.forfeits {
            let mut fields = pairing(&own.player, &standings[rival].player);
            fields.extend([
                ("round", round.into()),
                ("seed", seed.into()),
                ("game", forfeit.game.into()),
            ]);
            fields.push(("reason", forfeit.fault.describe().get(language).into()));
            all.push(Json::object(&fields));
        }
    }
    all
}

/// Each pairing once, from the side of the one that stands higher.
fn matches(standings: &[Standing]) -> Vec<Json> {
    let mut all = Vec::new();
    for (row, own) in standings.iter().enumerate() {
        for (column, rival) in standings.iter().enumerate().skip(row) {
            let mut fields = with_tally(pairing(&own.player, &rival.player), own.against[column]);
            fields.push(("rival_points", rival.against[row].points().into()));
            all.push(Json::object(&fields));
        }
    }
    all
}

fn functions(submission: &Submission) -> Vec<Json> {
    let roles = submission.roles().into_iter().map(|(function, role)| {
        let role = match role {
            Role::Entry => "entry",
            Role::Helper { .. } => "helper",
            Role::WrongType => "wrong-type",
            Role::Unrelated => "unrelated",
            Role::Unlisted => "unlisted",
            Role::OverLimit => "over-limit",
        };
        let (file, name) = (submission.source.file.as_str(), function.name.as_str());
        Json::object(&[("file", file.into()), ("function", name.into()), ("role", role.into())])
    });
    roles.collect()
}
