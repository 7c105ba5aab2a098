//! Snapshots the output of every `sample*` case of every problem.
//!
//! The snapshot is of the very output that was graded, and is only taken if that was accepted.
//! To accept a new sample's snapshot: `INSTA_UPDATE=always cargo test -p runner --test samples`

use std::fs;

use assert_cmd::Command;
use serde_json::Value;

#[test]
fn every_sample_is_accepted_and_matches_its_snapshot() {
    let outputs = tempfile::tempdir().unwrap();
    let mut runner = Command::new(env!("CARGO_BIN_EXE_runner"));
    runner.args(["--case", "**/sample*", "--json", "-", "--save-output"]).arg(outputs.path());
    let graded = runner.env_remove("GITHUB_ACTIONS").assert().success();
    let report: Value = serde_json::from_slice(&graded.get_output().stdout).unwrap();

    let problems = report["problems"].as_array().unwrap();
    assert!(!problems.is_empty());
    for problem in problems {
        for case in problem["cases"].as_array().unwrap() {
            let [problem, case] = [problem, case].map(|item| item["name"].as_str().unwrap());
            let path = outputs.path().join(format!("{problem}/{case}.actual"));
            let output = fs::read(path).expect("the output that was graded is saved");
            let output = String::from_utf8_lossy(&output).into_owned();
            insta::with_settings!({ omit_expression => true }, {
                insta::assert_snapshot!(format!("{problem}/{case}"), output);
            });
        }
    }
}
