//! The statement's rules, followed word for word, with no table.

/// From the lowest to the highest.
const FACES: &str = "NDCQRA";

/// From the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Nothing,
    Pair,
    TwoPairs,
    Three,
    FullHouse,
    Four,
    Five,
}

fn main() {
    common::run(|input, output| {
        let (mut annas, mut bernats) = (0, 0);
        while let Some(anna) = input.try_read::<String>()? {
            if value(&anna) >= value(&input.read::<String>()?) {
                annas += 1;
                output.line("Anna")?;
            } else {
                bernats += 1;
                output.line("Bernat")?;
            }
        }
        writeln!(output, "Guanyades per l'Anna: {annas}")?;
        writeln!(output, "Guanyades per en Bernat: {bernats}")
    });
}

/// The kind of a hand, and then the faces of its groups in the order that breaks a tie.
pub fn value(hand: &str) -> (Kind, Vec<usize>) {
    let hand = hand.to_ascii_uppercase();
    let groups_of = |size| -> Vec<usize> {
        let shown = |&face: &usize| hand.matches(&FACES[face..=face]).count() == size;
        (0..FACES.len()).rev().filter(shown).collect()
    };
    let groups = [5, 4, 3, 2, 1].map(groups_of);
    let kind = match groups.clone().map(|faces| faces.len()) {
        [1, ..] => Kind::Five,
        [_, 1, ..] => Kind::Four,
        [_, _, 1, 1, _] => Kind::FullHouse,
        [_, _, 1, ..] => Kind::Three,
        [_, _, _, 2, _] => Kind::TwoPairs,
        [_, _, _, 1, _] => Kind::Pair,
        _ => Kind::Nothing,
    };
    (kind, groups.concat())
}
