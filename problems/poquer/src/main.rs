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
    let (mut games, mut bernats) = (0_u64, 0_u64);
    while let Some(anna) = input.try_read()? {
        let bernat = input.try_read()?;
        let bernat = bernat.ok_or_else(|| input.unexpected("Bernat's hand after Anna's"))?;
        let winner = winner(&ranking, anna, bernat);
        output.text(ANNOUNCEMENTS[winner as usize])?;
        games += 1;
        bernats += u64::from(winner == Player::Bernat);
    }
    writeln!(output, "Guanyades per l'Anna: {}", games - bernats)?;
    writeln!(output, "Guanyades per en Bernat: {bernats}")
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
