//! Tries every card of Bessie's in every round: O(N 2^N), and no greedy step to trust.

const MAX_ROUNDS: usize = 20;

fn main() {
    common::run_with_files("cardgame.in", "cardgame.out", |input, output| {
        let rounds = input.read_in(2..=MAX_ROUNDS)?;
        output.line(most_wins(&input.read_vec(rounds)?))
    });
}

pub fn most_wins(elsie: &[usize]) -> usize {
    let rounds = elsie.len();
    let deck = 1..=2 * rounds;
    let bessie: Vec<usize> = deck.filter(|card| !elsie.contains(card)).collect();
    // The most wins so far, by the set of Bessie's cards that she has played.
    let mut best = vec![0; 1 << rounds];
    let all = best.len() - 1;
    for played in 0..all {
        let round = played.count_ones() as usize;
        for (index, &card) in bessie.iter().enumerate() {
            let next = played | (1 << index);
            let wins = (card > elsie[round]) == (round < rounds / 2);
            if next != played {
                best[next] = best[next].max(best[played] + usize::from(wins));
            }
        }
    }
    best[all]
}
