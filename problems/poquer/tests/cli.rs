use std::io::{BufRead, BufReader, Write};
use std::process::{self, Stdio};
use std::thread;

use assert_cmd::assert::Assert;
use assert_cmd::Command;
use predicates::str::ends_with;

const PROGRAM: &str = env!("CARGO_BIN_EXE_poquer");
const SAMPLE: &str = include_str!("../../../cases/poquer/sample-1.in");
const ANSWER: &str = include_str!("../../../cases/poquer/sample-1.out");
const HAND: &str = "a hand of five dice, each one of A R Q C D N";

fn poquer(input: impl Into<Vec<u8>>) -> Assert {
    Command::new(PROGRAM).write_stdin(input).assert()
}

#[test]
fn the_sample_gives_the_judges_output_however_it_is_typed() {
    for input in [
        SAMPLE.to_owned(),
        SAMPLE.to_lowercase(),
        SAMPLE.trim_end().to_owned(),
        SAMPLE.replace('\n', " "),
        SAMPLE.replace(' ', " \t\n\n "),
        SAMPLE.replace(' ', "\u{a0}"),
        format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")),
    ] {
        poquer(input).success().stdout(ANSWER).stderr("");
    }
}

#[test]
fn empty_input_gives_zero_totals() {
    let totals = "Guanyades per l'Anna: 0\nGuanyades per en Bernat: 0\n";
    for input in ["", "\n \n", "\u{feff}"] {
        poquer(input).success().stdout(totals);
    }
}

#[test]
fn a_bad_hand_is_an_error_with_its_line_after_the_games_before_it() {
    for word in ["AAKAA", "AAAA", "AAAAAA", "AAAAAAAAAA", "AAÀA", "AAAAA,"] {
        poquer(format!("{SAMPLE}AAAAA {word}\n{SAMPLE}"))
            .code(1)
            .stdout(ends_with("Anna\nBernat\n"))
            .stderr(format!("error: line 7: expected {HAND}, found \"{word}\"\n"));
    }
}

#[test]
fn a_hand_without_its_rival_is_an_error_on_its_own_line() {
    poquer("AAAAA RRRRR\nQQQQQ\n\n\n")
        .code(1)
        .stderr("error: line 2: expected Bernat's hand after Anna's, found the end of the input\n");
}

#[test]
fn it_answers_before_the_input_ends_and_stops_quietly_when_nobody_reads() {
    let mut child = process::Command::new(PROGRAM)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let games = SAMPLE.repeat(1000);
    let feeder =
        thread::spawn(move || (0..500).try_for_each(|_| stdin.write_all(games.as_bytes())));

    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "Anna");
    Assert::new(child.wait_with_output().unwrap()).success().stderr("");
    assert!(feeder.join().unwrap().is_err(), "it read all of the input");
}
