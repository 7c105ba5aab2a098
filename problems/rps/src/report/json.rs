//! The whole result, for scripts.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Outcome, Rejected, Taken};
use crate::game::{Halves, Tally};
use crate::round::Standing;
use crate::submission::Role;

#[derive(Serialize)]
struct Report<'a> {
    version: u8,
    games: u32,
    seed: u64,
    scheme: u8,
    standings: Vec<Row<'a>>,
    final_standings: Vec<Row<'a>>,
    grades: Vec<Grade<'a>>,
    rejected: &'a [Rejected],
    forfeits: Vec<Value>,
    functions: Vec<Value>,
    ignored: &'a [String],
}

#[derive(Serialize)]
struct Row<'a> {
    function: &'a str,
    owner: Option<&'a str>,
    points: Halves,
    #[serde(flatten)]
    tally: Tally,
}

#[derive(Serialize)]
struct Grade<'a> {
    owner: &'a str,
    grade: f64,
}

pub fn render(outcome: &Outcome) -> String {
    let report = Report {
        version: 1,
        games: outcome.series.games,
        seed: outcome.series.seed,
        scheme: outcome.scheme as u8,
        standings: outcome.standings.iter().map(row).collect(),
        final_standings: outcome.final_standings.iter().map(row).collect(),
        grades: outcome
            .grades
            .iter()
            .map(|g| Grade { owner: &g.owner, grade: g.mark.to_f64() })
            .collect(),
        rejected: &outcome.rejected,
        forfeits: forfeits(1, &outcome.standings)
            .chain(forfeits(2, &outcome.final_standings))
            .collect(),
        functions: outcome.functions.iter().map(function).collect(),
        ignored: &outcome.ignored,
    };
    serde_json::to_string_pretty(&report).expect("every key is a string") + "\n"
}

fn row(Standing { player, total, .. }: &Standing) -> Row<'_> {
    Row {
        function: &player.function,
        owner: player.owner.as_deref(),
        points: total.points(),
        tally: *total,
    }
}

fn forfeits(round: u8, standings: &[Standing]) -> impl Iterator<Item = Value> {
    standings.iter().flat_map(move |Standing { player, forfeits, .. }| {
        forfeits.iter().map(move |(rival, forfeit)| {
            let rival = &standings[*rival].player;
            json!({
                "round": round, "game": forfeit.game, "reason": forfeit.fault.to_string(),
                "function": player.function, "owner": player.owner,
                "rival": rival.function, "rival_owner": rival.owner,
            })
        })
    })
}

fn function(Taken { file, function, role }: &Taken) -> Value {
    let role = match role {
        Role::Entry => "entry",
        Role::Helper { .. } => "helper",
        Role::WrongType => "wrong-type",
        Role::Unrelated => "unrelated",
    };
    json!({"file": file, "function": function, "role": role})
}
