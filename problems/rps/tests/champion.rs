//! The champion, under the real referee and under the naive one of `champion/naive.c`.
#![cfg(unix)]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use assert_cmd::prelude::*;
use predicates::str::contains;
use serde_json::Value;

const SOURCE: &str = "players/champion.c";

/// One seat's results in a series.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Record {
    wins: i64,
    draws: i64,
    losses: i64,
}

impl Record {
    fn net(self) -> i64 {
        self.wins - self.losses
    }

    /// The points of the seat that did worse.
    fn fewest_points(self) -> i64 {
        3 * self.wins.min(self.losses) + self.draws
    }
}

fn numbers(line: &str) -> Vec<i64> {
    line.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

fn stdout_of(command: &mut Command) -> String {
    let assert = command.assert().success();
    String::from_utf8_lossy(&assert.get_output().stdout).into_owned()
}

fn rps(arguments: &[&str]) -> String {
    stdout_of(Command::new(env!("CARGO_BIN_EXE_rps")).args(arguments))
}

/// The champion as a class of one. Compiling it costs more than all these matches, so it is done once.
static TOURNAMENT: LazyLock<Value> = LazyLock::new(|| {
    let class = tempfile::tempdir().expect("there is a temporary folder");
    std::fs::copy(SOURCE, class.path().join("champion.c")).expect("the source is readable");
    let json = rps(&["tournament", &class.path().to_string_lossy(), "--json", "-"]);
    serde_json::from_str(&json).expect("it is JSON")
});

/// The champion's record against a house player, in 1,000 games under the real referee.
fn refereed(rival: &str) -> Record {
    let mut matches = TOURNAMENT["matches"].as_array().into_iter().flatten();
    let row = matches.find(|row| row["function"] == "champion" && row["rival"] == rival);
    let row = row.unwrap_or_else(|| panic!("the champion does not stand above {rival}"));
    assert_eq!(row["illegal"], 0, "{row}");
    let count = |field: &str| row[field].as_i64().expect("it is a whole number");
    Record { wins: count("wins"), draws: count("draws"), losses: count("losses") }
}

/// The built-in champion's record in `rps match`.
fn single_match(rival: &str, games: u32) -> Record {
    let table = rps(&["match", "champion", rival, "--games", &games.to_string()]);
    let row = table.lines().find(|line| line.starts_with("champion"));
    match numbers(row.unwrap_or_default())[..] {
        [_points, wins, draws, losses, 0] => Record { wins, draws, losses },
        _ => panic!("no row for the champion without illegal throws in:\n{table}"),
    }
}

fn compiler(flags: &[&str], sources: &[&str], program: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CC").unwrap_or("cc".into()));
    command.args(["-O1", "-Wall", "-Wextra", "-Werror"]).args(flags).args(sources);
    command.args(["-lm", "-o"]).arg(program);
    command
}

/// The sanitizers' flags, or none if even an empty program cannot be built and run with them.
/// The champion has no part in this choice, so no fault of its own can turn them off.
fn sanitizers(folder: &Path) -> &'static [&'static str] {
    const FLAGS: &[&str] = &["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
    let probe = folder.join("champion-probe");
    let succeeds = |mut command: Command| command.output().is_ok_and(|out| out.status.success());
    if succeeds(compiler(FLAGS, &["tests/champion/probe.c"], &probe))
        && succeeds(Command::new(&probe))
    {
        return FLAGS;
    }
    // Not `eprintln!`, which the test harness hides when a test passes.
    let warning = "warning: sanitizers do not work here, so the champion is tested without them";
    writeln!(std::io::stderr(), "{warning}").expect("stderr is open");
    &[]
}

/// The naive tournament program.
static NAIVE: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let program = folder.join("champion-naive");
    let sources =
        [SOURCE, "tests/champion/naive.c", "tests/champion/cheats.c", "tests/champion/ensembles.c"];
    compiler(sanitizers(folder), &sources, &program).assert().success();
    program
});

/// Plays the series in turn. Gives the champion's record in the last, and a hash of its throws.
fn naive(seed: u32, series: &[(&str, u32)]) -> (Record, i64) {
    let mut command = Command::new(&*NAIVE);
    command.arg(seed.to_string());
    for (rival, games) in series {
        command.arg(rival).arg(games.to_string());
    }
    let output = stdout_of(&mut command);
    let [wins, draws, losses, hash] = numbers(output.lines().last().unwrap_or_default())[..] else {
        panic!("not four numbers: {output}");
    };
    let record = Record { wins, draws, losses };
    (record, hash)
}

#[test]
fn it_is_a_legal_entry() {
    Command::new(env!("CARGO_BIN_EXE_rps"))
        .args(["check", SOURCE, "--games", "1"])
        .assert()
        .success()
        .stdout(contains("champion: entry"));
}

#[test]
fn it_includes_only_the_headers_that_the_assignment_gives() {
    let source = std::fs::read_to_string(SOURCE).expect("the source is readable");
    let headers: Vec<_> =
        source.lines().filter_map(|line| line.strip_prefix("#include ")).collect();
    let given = ["<math.h>", "<stdio.h>", "<stdlib.h>", "<string.h>"];
    assert!(!headers.is_empty() && headers.iter().all(|name| given.contains(name)), "{headers:?}");
}

#[test]
fn it_beats_every_predictable_house_player() {
    for rival in [
        "rock",
        "paper",
        "scissors",
        "cycle",
        "copy",
        "beat_last",
        "win_stay",
        "frequency",
        "markov",
    ] {
        let record = refereed(rival);
        assert!(record.net() >= 850, "against {rival}: {record:?}");
    }
}

#[test]
fn it_beats_strong_ensembles() {
    // The even ones, since the odd ones are held out. Random throws would net 0 in all, with a
    // standard deviation of 115; the champion averages over 500.
    let net = |number| naive(number, &[("ensemble", 1000)]).0.net();
    let nets: Vec<_> = (0..40).step_by(2).map(net).collect();
    assert!(nets.iter().sum::<i64>() >= 200, "{nets:?}");
}

#[test]
fn it_holds_even_against_the_random_player() {
    // Net wins over 6,000 fair games have a standard deviation of 63.
    let record = single_match("random", 6000);
    assert!(record.net().abs() <= 4 * 63, "{record:?}");
}

#[test]
fn it_takes_turns_winning_against_itself() {
    let record = single_match("champion", 1000);
    assert!(record.fewest_points() >= 1495, "{record:?}");
}

#[test]
fn it_takes_turns_when_both_seats_share_its_statics() {
    let pasts: [&[_]; 6] = [
        &[],
        &[("beat_last", 1)],
        &[("beat_last", 2)],
        &[("beat_last", 1), ("beat_last", 1)],
        &[("itself", 1)],
        &[("itself", 7)],
    ];
    for (seed, past) in (1..).zip(pasts) {
        let (record, _) = naive(seed, &[past, &[("itself", 200)]].concat());
        assert_eq!(record.fewest_points(), 300, "after {past:?}: {record:?}");
    }
}

#[test]
fn a_one_game_series_does_not_spoil_the_next() {
    for seed in 1..=5 {
        let (record, _) = naive(seed, &[("twin", 1), ("twin", 100)]);
        assert!(record.fewest_points() >= 135, "seed {seed}: {record:?}");
        let (record, _) = naive(seed, &[("beat_last", 1), ("beat_last", 100)]);
        assert!(record.net() >= 70, "seed {seed}: {record:?}");
    }
}

#[test]
fn a_new_series_forgets_the_last() {
    let fresh = naive(1, &[("beat_last", 300)]);
    for past in [("mind_reader", 300), ("itself", 50), ("garbage", 50)] {
        assert_eq!(naive(1, &[past, ("beat_last", 300)]), fresh, "{past:?}");
    }
}

#[test]
fn it_throws_legally_for_any_p() {
    // Longer than the champion's history. The program fails at an illegal throw.
    let (record, _) = naive(1, &[("garbage", 1500)]);
    assert!(record.wins > 0, "{record:?}");
}

#[test]
fn opponents_who_know_its_source_gain_almost_nothing() {
    // It may expect to lose 9; random throws add a standard deviation of 26. Unguarded, it would
    // lose every game after the truce.
    for rival in ["mind_reader", "early_traitor", "late_traitor"] {
        let (record, _) = naive(1, &[(rival, 1000)]);
        assert!(record.net() >= -9 - 4 * 26, "against {rival}: {record:?}");
    }
}
