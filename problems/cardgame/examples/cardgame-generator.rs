//! A small random deal. Bessie wins nearly every round of a fair one, so Elsie often gets the best
//! card that is left.

/// Keeps the brute force, which doubles its work with each round, well under a millisecond.
const MAX_ROUNDS: usize = 12;

fn main() {
    common::random::generate(|random, size, output| {
        let rounds = 2 * random.range(1..=size.min(MAX_ROUNDS / 2));
        let luck = random.range(0..=3);
        let mut deck: Vec<usize> = (1..=2 * rounds).collect();
        output.line(rounds)?;
        for round in 0..rounds {
            let any = random.range(0..deck.len());
            let best = if round < rounds / 2 { deck.len() - 1 } else { 0 };
            let lucky = random.range(0..4) + luck >= 4;
            output.line(deck.remove(if lucky { best } else { any }))?;
        }
        Ok(())
    });
}
