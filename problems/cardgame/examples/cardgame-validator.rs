//! Accepts only what the judge would give: an even N up to 50,000, then N different cards from 1
//! to 2N, each alone on its line with no sign or leading zero.
//!
//! It reads bytes, and not through `common`, which forgives the very things that it must refuse.

use std::io::{self, Read};
use std::process::ExitCode;

const MAX_ROUNDS: usize = 50_000;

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
    let lines: Vec<&[u8]> = input.split_inclusive(|&byte| byte == b'\n').collect();
    let number = |index: usize| lines.get(index).and_then(|line| positive_number(line));
    let fault = |index: usize, expected: String| {
        let found = lines.get(index).map_or("the end of the input".to_owned(), |line| {
            format!("\"{}\"", line[..line.len().min(40)].escape_ascii())
        });
        Err(format!("line {}: expected {expected}, found {found}", index + 1))
    };

    let rounds = match number(0) {
        Some(rounds) if rounds % 2 == 0 && rounds <= MAX_ROUNDS => rounds,
        _ => return fault(0, format!("an even number from 2 to {MAX_ROUNDS}")),
    };
    let mut played = vec![false; 2 * rounds + 1];
    for round in 1..=rounds {
        match number(round).and_then(|card| played.get_mut(card)) {
            Some(played) if !*played => *played = true,
            _ => return fault(round, format!("a new card from 1 to {}", 2 * rounds)),
        }
    }
    if lines.len() > rounds + 1 {
        return fault(rounds + 1, "the end of the input".to_owned());
    }
    Ok(())
}

fn positive_number(line: &[u8]) -> Option<usize> {
    match line.strip_suffix(b"\n")? {
        digits @ [b'1'..=b'9', ..] => std::str::from_utf8(digits).ok()?.parse().ok(),
        _ => None,
    }
}
