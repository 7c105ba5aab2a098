//! High Card Low Card (USACO December 2015, Gold): the most rounds that Bessie can win.
//!
//! Take the rounds that the higher card wins, and sweep the deck from the top. On meeting one of
//! Elsie's cards for those rounds, Bessie beats it if she has passed a card of her own that is still
//! unspent. Saving that card cannot pay, since it would win just one round later on.
//!
//! Let her always spend the highest such card. There are only N/2 of these rounds, so she never
//! reaches her lower half, and the mirrored sweep for the other rounds never reaches her higher half.
//! So the two sweeps do not compete, and the answer is their sum. A table of who holds each card
//! stands in for sorting: O(N) time and 2N bytes.

use common::{Input, Result};

const MAX_ROUNDS: usize = 10_000_000;

/// What becomes of a card.
#[derive(Clone, Copy, PartialEq)]
enum Card {
    Bessie,
    /// Elsie plays it in a round that the higher card wins.
    ElsieHigh,
    /// Elsie plays it in a round that the lower card wins.
    ElsieLow,
}

fn main() {
    common::run_with_files("cardgame.in", "cardgame.out", |input, output| {
        let deck = read_deck(input)?;
        output.line(most_wins(&deck))
    });
}

/// The cards from 1 to 2N, in that order.
fn read_deck(input: &mut Input) -> Result<Vec<Card>> {
    let rounds: usize = input.read_if(
        format_args!("an even number of rounds from 2 to {MAX_ROUNDS}"),
        |rounds| rounds % 2 == 0 && (2..=MAX_ROUNDS).contains(rounds),
    )?;
    let top = 2 * rounds;
    let mut deck = vec![Card::Bessie; top];
    for round in 1..=rounds {
        let number: usize = input.read_if(
            format_args!("a card from 1 to {top} for round {round} of {rounds}"),
            |number| (1..=top).contains(number),
        )?;
        let card = &mut deck[number - 1];
        if *card != Card::Bessie {
            return Err(input.unexpected("a card that Elsie has not played yet"));
        }
        let higher_wins = round <= rounds / 2;
        *card = if higher_wins {
            Card::ElsieHigh
        } else {
            Card::ElsieLow
        };
    }
    input.expect_end()?;
    Ok(deck)
}

fn most_wins(deck: &[Card]) -> usize {
    wins(deck.iter().rev(), Card::ElsieHigh) + wins(deck.iter(), Card::ElsieLow)
}

/// How many `rival` cards Bessie beats, when each of `cards` beats all those after it.
fn wins<'a>(cards: impl Iterator<Item = &'a Card>, rival: Card) -> usize {
    let (mut passed, mut won) = (0, 0);
    for &card in cards {
        passed += usize::from(card == Card::Bessie);
        // Each win spends a card. Unlike an `if`, this leaves the processor nothing to mispredict.
        won = passed.min(won + usize::from(card == rival));
    }
    won
}
