//! High Card Low Card (USACO December 2015, Gold): the most rounds that Bessie can win.
//!
//! Take the rounds that the higher card wins, and sweep the deck from the top. On meeting one of
//! Elsie's cards for those rounds, Bessie beats it if she has passed a card of her own that is
//! still unspent. Saving that card cannot pay, since it would win just one round later on.
//!
//! Let her always spend the highest such card. There are only N/2 of these rounds, so she never
//! reaches her lower half, and the mirrored sweep for the other rounds never reaches her higher
//! half. The two sweeps do not compete, so the answer is their sum: O(N), with no sorting.

mod cards;

use common::{Input, Result};

use crate::cards::Cards;

const MAX_ROUNDS: usize = 10_000_000;

/// The cards from 1 to `top`. Bessie holds those that Elsie does not.
struct Deal {
    top: usize,
    elsie: Cards,
    /// What Elsie plays in the rounds that the higher card wins.
    early: Cards,
}

fn main() {
    common::run_with_files("cardgame.in", "cardgame.out", |input, output| {
        let deal = read_deal(input)?;
        output.line(most_wins(&deal))
    });
}

fn read_deal(input: &mut Input) -> Result<Deal> {
    let rounds: usize = input
        .read_if(format_args!("an even number of rounds from 2 to {MAX_ROUNDS}"), |rounds| {
            rounds % 2 == 0 && (2..=MAX_ROUNDS).contains(rounds)
        })?;
    let top = 2 * rounds;
    let mut elsie = Cards::up_to(top);
    let mut early = Cards::up_to(top);
    for round in 1..=rounds {
        let card = input.read_if(
            format_args!("a card from 1 to {top} for round {round} of {rounds}"),
            |card| (1..=top).contains(card),
        )?;
        if !elsie.insert(card) {
            return Err(input.unexpected("a card that Elsie has not played yet"));
        }
        if round == rounds / 2 {
            early.clone_from(&elsie);
        }
    }
    input.expect_end()?;
    Ok(Deal { top, elsie, early })
}

fn most_wins(deal: &Deal) -> usize {
    let deck = 1..deal.top + 1;
    let late = deal.elsie.without(&deal.early);
    sweep(deal, deck.clone().rev(), &deal.early) + sweep(deal, deck, &late)
}

/// How many of `rivals` Bessie beats, when each card of `deck` beats all those after it.
fn sweep(deal: &Deal, deck: impl Iterator<Item = usize>, rivals: &Cards) -> usize {
    let (mut passed, mut won) = (0, 0);
    for card in deck {
        passed += usize::from(!deal.elsie.contains(card));
        // Each win spends a card that she has passed. Unlike an `if`, `min` cannot be mispredicted.
        won = passed.min(won + usize::from(rivals.contains(card)));
    }
    won
}

#[cfg(test)]
mod tests;
