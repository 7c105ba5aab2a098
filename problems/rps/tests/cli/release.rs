//! What each release promised. The files under `tests/release-1` and `tests/release-2` were written
//! by that release's own executable, and must never be recorded again.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use predicates::str::contains;
use serde_json::Value;

use crate::support::{Class, RPS, Report};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release-1");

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
        (include_str!("../release-1/scheme-1.json"), "--seed 90125 -j 1"),
        (
            include_str!("../release-1/scheme-2.json"),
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

/// A copy of the second release's folder, since the tests write over its reports.
fn second_release() -> Class {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().flatten() {
            let copy_path = to.join(entry.file_name());
            if entry.path().is_dir() {
                copy(&entry.path(), &copy_path);
            } else {
                fs::copy(entry.path(), copy_path).unwrap();
            }
        }
    }
    let class = Class::of::<&str>(&[]);
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release-2"), class.folder());
    class
}

#[test]
fn the_second_releases_class_gets_the_same_points_and_gradebook_over_its_own_reports() {
    let class = second_release();
    let mut old = Report::parse(&class.read("tournament.json"));
    let old_gradebook = class.read("gradebook.csv");
    class.stdout(
        "tournament class --games 200 --seed 90125 --seeds 2 --no-house --house profe.c \
         --roster roster.csv --entries entries.txt --max-entries 2 --strict --lang en \
         --json tournament.json --csv gradebook.csv --html tournament.html --feedback feedback",
    );
    let new = Report::parse(&class.read("tournament.json"));

    // A later release may warn of more.
    for warning in old.list("warnings") {
        assert!(new.list("warnings").contains(warning), "{warning}");
    }
    old.0.as_object_mut().unwrap().remove("warnings");
    assert_kept(&old.0, &new.0, "");

    // Its rows may have gained columns at their ends.
    let new_gradebook = class.read("gradebook.csv");
    assert_eq!(new_gradebook.lines().count(), old_gradebook.lines().count());
    for (old_row, new_row) in old_gradebook.lines().zip(new_gradebook.lines()) {
        assert!(format!("{new_row},").starts_with(&format!("{old_row},")), "{new_row}");
    }

    class.stdout("tournament class --games 200 --no-house --csv grades.csv");
    class.stdout("match class/ana.c:ana1 markov --games 20 --html match.html");
}

#[test]
fn the_second_releases_commands_have_all_of_their_flags() {
    for line in include_str!("../release-2/flags.txt").lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = rps(&format!("{command} --help")).output().unwrap().stdout;
        let help = String::from_utf8(help).unwrap();
        for flag in flags.split(' ') {
            let mut words = help.split([' ', ',', '[', '\n']);
            assert!(words.any(|word| word == flag), "{command} has lost {flag}");
        }
    }
}
