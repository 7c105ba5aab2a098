//! What each release offered, and what users stored with it, still works.
//!
//! `fixtures/release-1` and `fixtures/release-2` are workspaces as that release's own commands
//! wrote them, with a use of every setting, the release's flags, and its reports. Never write them
//! again. Each gets today's `common`, which must still serve their solutions.

use std::io::Write;
use std::net::TcpStream;

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::support::{Folder, stdout};

fn released_workspace(release: &str) -> Folder {
    let folder = Folder::new();
    folder.add_from_release(release, "").add_common();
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
fn the_first_workspace_grades_to_the_same_report_and_its_draws_replay() {
    let folder = released_workspace("release-1");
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
fn the_second_workspace_grades_to_the_same_reports_and_keeps_its_best_scores() {
    let folder = released_workspace("release-2");
    let read_report = |name: &str| -> Value {
        serde_json::from_str(&folder.read(&format!("reports/{name}.json"))).unwrap()
    };
    let old_report = read_report("test");
    let old_bests = folder.read("problems/best/highest-scores.txt");

    // Its reports are known for ours, and replaced.
    let command = "test abc900-a abc900-c best points --json reports/test.json \
                   --html reports/test.html --junit reports/test.xml --csv reports/test.csv";
    folder.run(&Vec::from_iter(command.split(' '))).success();
    assert_extends(&read_report("test"), &old_report);
    assert_eq!(folder.read("problems/best/highest-scores.txt"), old_bests);

    let verified = folder.grade(&["verify", "points"]);
    assert_extends(&verified.json, &read_report("verify"));
    assert_eq!(verified.code, 1);

    let flags = "judge unordered --compare any-order --separator ; --inner-separator , \
                 --item-start { --item-end } -- cat";
    let judged = folder.grade(&Vec::from_iter(flags.split(' ')));
    assert_extends(&judged.json, &read_report("judge"));
    assert_eq!(judged.code, 2);

    // So is its bundle. Wine has no compiler to check one with.
    if cfg!(unix) {
        folder.run(&["bundle", "abc900-a", "--no-test", "-o", "reports/bundle.rs"]).success();
    }
}

#[test]
fn the_second_workspaces_template_and_record_of_received_samples_still_serve() {
    let folder = released_workspace("release-2");
    let listener = folder.start(&["listen", "--port", "0"]);
    let address = listener.until("listening").trim().rsplit(' ').next().unwrap().to_owned();
    let click = |letter: &str, tests: Value| {
        let body = json!({
            "name": format!("{} - Double", letter.to_uppercase()),
            "group": "AtCoder - ABC 900",
            "url": format!("https://atcoder.jp/contests/abc900/tasks/abc900_{letter}"),
            "memoryLimit": 1024,
            "timeLimit": 5000,
            "tests": tests,
        });
        let body = body.to_string();
        let headers = "Host: localhost\r\nContent-Type: application/json";
        let mut stream = TcpStream::connect(&address).unwrap();
        write!(
            stream,
            "POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        listener.until(&format!("abc900-{letter} for"));
    };

    // Only the record shows that the user has not edited this sample, so that it may be replaced.
    click("a", json!([{"input": "2\n", "output": "4\n"}, {"input": "5\n", "output": "ten\n"}]));
    assert_eq!(folder.read("cases/abc900-a/sample-2.out"), "ten\n");
    assert_eq!(folder.files_in("cases/abc900-a").len(), 4);

    click("d", json!([]));
    for file in ["src/main.rs", "Cargo.toml"] {
        let old = folder.read(&format!("problems/abc900-b/{file}"));
        let old = old.replace("B - Untouched", "D - Double");
        let old = old.replace("abc900_b", "abc900_d").replace("abc900-b", "abc900-d");
        assert_eq!(folder.read(&format!("problems/abc900-d/{file}")), old);
    }
}

#[test]
fn the_commands_have_all_of_their_flags() {
    let folder = Folder::new();
    let first = include_str!("../fixtures/release-1/flags.txt");
    let second = include_str!("../fixtures/release-2/flags.txt");
    for line in first.lines().chain(second.lines()) {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = stdout(folder.run(&[command, "--help"]).success());
        for flag in flags.split(' ') {
            let mut words = help.split([' ', ',', '[', '\n']);
            assert!(words.any(|word| word == flag), "{command} has lost {flag}");
        }
    }
}
