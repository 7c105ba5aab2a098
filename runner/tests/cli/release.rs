//! What the first release offered, and what users stored with it, still works.
//!
//! `fixtures/release-1` is a workspace as that release's `new`, `listen` and `stress` wrote it,
//! with a use of every setting, and with that release's flags, JSON report and recorded draws.
//! Never regenerate it.

use std::fs;

use assert_cmd::Command;
use serde_json::Value;

use crate::support::{Folder, repository, stdout};

fn released_workspace() -> Folder {
    let (folder, root) = (Folder::new(), repository().join("runner/tests/fixtures/release-1"));
    let entries = walkdir::WalkDir::new(&root).into_iter().flatten();
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        let name = file.path().strip_prefix(&root).unwrap().to_str().unwrap();
        folder.write(name, fs::read(file.path()).unwrap());
    }
    folder.add_common();
    folder
}

/// `new` has every field of `old`, with the same value unless that is a measurement.
#[track_caller]
fn assert_extends(new: &Value, old: &Value) {
    match old {
        Value::Object(fields) => fields.iter().for_each(|(name, old)| match name.as_str() {
            "cpu_ms" | "wall_ms" | "memory_kib" => assert!(new[name].is_number(), "{name}"),
            _ => assert_extends(&new[name], old),
        }),
        Value::Array(items) => {
            assert_eq!(new.as_array().map(Vec::len), Some(items.len()), "{new}");
            items.iter().enumerate().for_each(|(at, old)| assert_extends(&new[at], old));
        }
        _ => assert_eq!(new, old),
    }
}

#[test]
fn its_workspace_grades_to_the_same_report_and_its_draws_replay() {
    let folder = released_workspace();
    let report: Value = serde_json::from_str(&folder.read("report.json")).unwrap();
    let graded = folder.grade(&["test", "a-two-sum", "checked", "floats", "milk", "sum", "talk"]);
    assert_extends(&graded.is("AC", "").json, &report);
    folder.grade(&["test", "uses-common"]).is("AC", "");

    folder.run(&["stress", "sum", "--runs=5"]).success();
    let generator = || Command::new(folder.path("target/release/examples/sum-generator"));
    let drawn = folder.read("drawn.txt");
    generator().args(["3", "8"]).assert().stdout(drawn.clone());
    let draws = folder.path("draws.txt");
    generator().args(["0", "8"]).env("STRESS_REPLAY", draws).assert().stdout(drawn);

    folder.write("cases/floats/1.out", "no").run(&["floats"]).code(1);
    folder.run(&["floats", "--time-limit=soon"]).code(2);
}

#[test]
fn its_commands_have_all_of_their_flags() {
    let folder = released_workspace();
    for line in folder.read("flags.txt").lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = stdout(folder.run(&[command, "--help"]).success());
        for flag in flags.split(' ') {
            let mut words = help.split([' ', ',', '[', '\n']);
            assert!(words.any(|word| word == flag), "{command} has lost {flag}");
        }
    }
}
