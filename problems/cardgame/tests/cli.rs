use std::fs;

use assert_cmd::Command;
use predicates::str::starts_with;
use tempfile::{tempdir, TempDir};

const SAMPLE: &str = include_str!("../../../cases/cardgame/sample-1.in");
const ANSWER: &str = include_str!("../../../cases/cardgame/sample-1.out");

fn cardgame(folder: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cardgame"));
    command.current_dir(folder.path());
    command
}

/// A folder with `cardgame.in`, and a `cardgame.out` from an earlier run.
fn folder_with(input: impl AsRef<[u8]>) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("cardgame.in"), input).unwrap();
    fs::write(folder.path().join("cardgame.out"), "earlier\n").unwrap();
    folder
}

fn output_file(folder: &TempDir) -> String {
    fs::read_to_string(folder.path().join("cardgame.out")).unwrap()
}

/// In both modes, `input` gives the one line `message` and no answer.
fn assert_refused(input: &str, message: &str) {
    let run = cardgame(&tempdir().unwrap()).write_stdin(input).assert();
    run.code(1).stdout("").stderr(format!("error: {message}\n"));

    let folder = folder_with(input);
    let run = cardgame(&folder).assert();
    run.code(1).stderr(format!("error: cardgame.in, {message}\n"));
    assert_eq!(output_file(&folder), "earlier\n");
}

#[test]
fn without_the_input_file_it_uses_stdin_and_stdout() {
    let folder = tempdir().unwrap();
    let run = cardgame(&folder).write_stdin(SAMPLE).assert();
    run.success().stdout(ANSWER).stderr("");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn with_the_input_file_it_writes_the_output_file_and_says_so() {
    let folder = folder_with(SAMPLE);
    let run = cardgame(&folder).write_stdin("2 4 1").assert();
    run.success().stdout("").stderr("read cardgame.in, wrote cardgame.out\n");
    assert_eq!(output_file(&folder), ANSWER);
}

#[test]
fn a_file_that_powershell_saved_gives_the_same_answer() {
    let text = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = folder_with(utf16);
    cardgame(&folder).assert().success();
    assert_eq!(output_file(&folder), ANSWER);
}

#[test]
fn an_odd_or_out_of_range_number_of_rounds_is_refused() {
    let expected = "line 1: expected an even number of rounds from 2 to 10000000";
    for rounds in ["3", "0", "-2", "10000002", "99999999999999999999998", "four"] {
        let message = format!("{expected}, found \"{rounds}\"");
        assert_refused(&format!("{rounds}\n1\n2\n3\n"), &message);
    }
    assert_refused("", &format!("{expected}, found the end of the input"));
}

#[test]
fn the_largest_number_of_rounds_is_accepted_but_needs_its_cards() {
    assert_refused(
        "10000000\n20000000\n",
        "line 2: expected a card from 1 to 20000000 for round 2 of 10000000, \
         found the end of the input",
    );
}

#[test]
fn a_card_outside_the_deck_is_refused() {
    for card in ["0", "9", "-1", "2.0"] {
        assert_refused(
            &format!("4\n1\n{card}\n4\n3\n"),
            &format!("line 3: expected a card from 1 to 8 for round 2 of 4, found \"{card}\""),
        );
    }
}

#[test]
fn a_repeated_card_is_refused() {
    let message = "line 5: expected a card that Elsie has not played yet, found \"8\"";
    assert_refused("4\n1\n8\n4\n8\n", message);
}

#[test]
fn a_card_too_many_is_refused() {
    let message = "line 6: expected the end of the input, found \"5\"";
    assert_refused("4\n1\n8\n4\n3\n5\n", message);
}

#[test]
fn a_file_that_cannot_be_used_is_named() {
    for (verb, name) in [("read", "cardgame.in"), ("write", "cardgame.out")] {
        let folder = folder_with(SAMPLE);
        fs::remove_file(folder.path().join(name)).unwrap();
        fs::create_dir(folder.path().join(name)).unwrap();
        let run = cardgame(&folder).write_stdin(SAMPLE).assert();
        run.code(1).stderr(starts_with(format!("error: cannot {verb} {name}: ")));
    }
}
