//! What version 0.1.0 promised. The files under `tests/release` were recorded from that version's
//! executable, and must never be recorded again.

use assert_cmd::Command;
use predicates::str::contains;
use serde_json::Value;

use crate::support::RPS;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release");

fn rps(arguments: &str) -> Command {
    let mut command = Command::new(RPS);
    command.args(arguments.split_whitespace()).current_dir(FOLDER).env_remove("CLICOLOR_FORCE");
    command
}

/// An object may have gained fields. Nothing else may differ.
fn assert_kept(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, old) in old {
                let new = new.get(key).unwrap_or_else(|| panic!("{path}.{key} is gone"));
                assert_kept(old, new, &format!("{path}.{key}"));
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_kept(old, new, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn the_same_class_and_seed_give_the_same_json_under_both_schemes() {
    for (recorded, options) in [
        (include_str!("../release/scheme-1.json"), "--seed 90125 -j 1"),
        (
            include_str!("../release/scheme-2.json"),
            "--seed 7 --no-house --scheme 2 --picks picks.txt --jobs 2",
        ),
    ] {
        let run = rps(&format!("tournament class --games 200 --json - {options}")).assert();
        let report = serde_json::from_slice(&run.success().get_output().stdout).unwrap();
        assert_kept(&serde_json::from_str(recorded).unwrap(), &report, "");
    }
}

#[test]
fn the_csv_and_a_match_are_as_they_were() {
    rps("tournament class --games 200 --seed 90125 --csv -").assert().success().stdout(
        "\u{FEFF}owner,grade\r\nana,10.00\r\nJosé Peña,8.45\r\nluis,1.61\r\nMARTA,8.16\r\nomar,0.00\r\n",
    );
    rps("match class/ana.c:ana1 markov --games 200 --seed 90125").assert().success().stdout(
        "player  points  wins  draws  losses  illegal\n\
         ana1       271    67     70      63        0\n\
         markov     259    63     70      67        0\n",
    );
}

#[test]
fn the_commands_and_their_exit_codes_are_as_they_were() {
    let page = rps("tournament class --games 1 --no-house --html -").assert();
    page.success().stdout(contains("<!DOCTYPE html>"));
    for (arguments, status) in [
        ("check class/MARTA.C", 0),
        ("check class/omar.c", 1),
        ("check class/absent.c", 2),
        ("match rock absent", 2),
        ("match rock class/omar.c", 2),
        ("tournament absent", 2),
        ("tournament class --games 0", 2),
        ("tournament class --scheme 3", 2),
        ("--version", 0),
        ("help tournament", 0),
    ] {
        rps(arguments).assert().code(status);
    }
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        rps(&format!("completions {shell}")).assert().success().stdout(contains("no-house"));
    }
    rps("").write_stdin("1 1 1\nana rock\n").assert().code(0);
    rps("").write_stdin("1 1 3\nana rock\n").assert().code(1);
}
