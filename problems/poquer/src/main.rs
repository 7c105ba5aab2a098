//! Pòquer (Jutge.org P26068, by Salvador Roura): who wins each game of poker dice.

mod hand;

use common::{Input, Output, Result};

use crate::hand::{Hand, Ranking};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Player {
    Anna,
    Bernat,
}

/// By `Player`. Looking a line up is faster than a `match`, whose branch is a coin toss.
static ANNOUNCEMENTS: [&str; 2] = ["Anna\n", "Bernat\n"];

fn main() {
    common::run(play);
}

fn play(input: &mut Input, output: &mut Output) -> Result<()> {
    let ranking = Ranking::new();
    let mut wins = [0_u64; 2];
    while let Some(anna) = input.try_read()? {
        let bernat = input.try_read()?;
        let bernat = bernat.ok_or_else(|| input.unexpected("Bernat's hand after Anna's"))?;
        let winner = winner(&ranking, anna, bernat) as usize;
        wins[winner] += 1;
        output.text(ANNOUNCEMENTS[winner])?;
    }
    let [anna, bernat] = wins;
    writeln!(output, "Guanyades per l'Anna: {anna}")?;
    writeln!(output, "Guanyades per en Bernat: {bernat}")
}

/// A complete tie goes to Anna.
fn winner(ranking: &Ranking, anna: Hand, bernat: Hand) -> Player {
    if ranking.strength(anna) >= ranking.strength(bernat) {
        Player::Anna
    } else {
        Player::Bernat
    }
}

#[cfg(test)]
mod tests;
