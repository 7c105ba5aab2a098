//! Up to SIZE random games. Fair dice would seldom give the rare kinds and the close games in which
//! mistakes hide, so every kind is about as likely as any other, and half of the games are close.

use common::random::{self, Random};

const MAX_GAMES: usize = 1000;

/// Dice with the same number show the same face. The last one, which holds ARQCD, counts twice.
const SHAPES: [[usize; 5]; 8] = [
    [0, 0, 0, 0, 0],
    [0, 0, 0, 0, 1],
    [0, 0, 0, 1, 1],
    [0, 0, 0, 1, 2],
    [0, 0, 1, 1, 2],
    [0, 0, 1, 2, 3],
    [0, 1, 2, 3, 4],
    [0, 1, 2, 3, 4],
];

fn main() {
    random::generate(|random, size, output| {
        for _ in 0..random.range(1..=size.min(MAX_GAMES)) {
            let (mut anna, mut bernat) = (hand(random), hand(random));
            let shared = random.pick(&[0, 0, 4, 5]);
            bernat[..shared].copy_from_slice(&anna[..shared]);
            random.shuffle(&mut anna);
            random.shuffle(&mut bernat);
            output.words([String::from_iter(anna), String::from_iter(bernat)])?;
        }
        Ok(())
    });
}

fn hand(random: &mut Random) -> [char; 5] {
    let shape = random.pick(&SHAPES);
    let mut faces = ['A', 'R', 'Q', 'C', 'D', 'N'];
    random.shuffle(&mut faces);
    shape.map(|group| faces[group])
}
