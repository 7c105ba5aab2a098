//! Accepts only what the judge would give: lines of two hands, with one space between them.
//!
//! It reads bytes, and not through `common`, which forgives the very things that it must refuse.

use std::io::{self, Read};
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut input = Vec::new();
    let read = io::stdin().read_to_end(&mut input).map_err(|error| error.to_string());
    match read.and_then(|_| validate(&input)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

pub fn validate(input: &[u8]) -> Result<(), String> {
    let is_hand = |dice: &[u8]| dice.iter().all(|die| b"ARQCDN".contains(die));
    let is_game = |line: &[u8]| match line {
        [_, _, _, _, _, b' ', _, _, _, _, _, b'\n'] => is_hand(&line[..5]) && is_hand(&line[6..11]),
        _ => false,
    };
    let mut lines = (1..).zip(input.split_inclusive(|&byte| byte == b'\n'));
    match lines.find(|(_, line)| !is_game(line)) {
        None => Ok(()),
        Some((number, line)) => Err(format!(
            "line {number}: expected five of ARQCDN, a space, five more and a line feed, found \"{}\"",
            line[..line.len().min(40)].escape_ascii()
        )),
    }
}
