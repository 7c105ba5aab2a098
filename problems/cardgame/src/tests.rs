use std::fs;
use std::io::Cursor;

use common::random::Random;

use super::*;

#[allow(dead_code)]
#[path = "../examples/cardgame-brute.rs"]
mod brute;
#[allow(dead_code)]
#[path = "../examples/cardgame-validator.rs"]
mod validator;

fn solve(elsie: &[usize]) -> usize {
    let cards: Vec<String> = elsie.iter().map(usize::to_string).collect();
    let text = format!("{}\n{}\n", elsie.len(), cards.join("\n"));
    most_wins(&read_deal(&mut Input::new(Cursor::new(text))).unwrap())
}

/// Every deal that starts with `elsie`, but for the order within a half, which changes nothing.
fn deals(rounds: usize, elsie: Vec<usize>) -> Vec<Vec<usize>> {
    let lowest = match elsie.len() {
        len if len == rounds => return vec![elsie],
        len if len % (rounds / 2) == 0 => 1,
        len => elsie[len - 1],
    };
    let unplayed = (lowest..=2 * rounds).filter(|card| !elsie.contains(card));
    let longer = |card| deals(rounds, [&elsie[..], &[card]].concat());
    unplayed.flat_map(longer).collect()
}

#[test]
fn every_deal_of_up_to_six_rounds_agrees_with_the_brute_force() {
    for (rounds, count) in [(2, 4 * 3), (4, 28 * 15), (6, 220 * 84)] {
        let deals = deals(rounds, Vec::new());
        assert_eq!(deals.len(), count);
        for elsie in deals {
            assert_eq!(solve(&elsie), brute::most_wins(&elsie), "{elsie:?}");
        }
    }
}

#[test]
fn random_deals_of_ten_rounds_agree_with_the_brute_force() {
    let mut random = Random::new(1);
    let mut deck: Vec<usize> = (1..=20).collect();
    for _ in 0..200 {
        random.shuffle(&mut deck);
        let elsie = &deck[..10];
        assert_eq!(solve(elsie), brute::most_wins(elsie), "{elsie:?}");
    }
}

/// Whether some case has another answer than `idea` gives, from Elsie's and Bessie's cards.
fn refuted(idea: fn(&[usize], &[usize]) -> usize) -> bool {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../cases/cardgame");
    ["extreme-small", "interleaved", "random-small"].iter().any(|name| {
        let read = |extension| fs::read_to_string(format!("{folder}/{name}.{extension}")).unwrap();
        let numbers = |text: String| -> Vec<usize> {
            text.lines().map(|line| line.parse().unwrap()).collect()
        };
        let elsie = &numbers(read("in"))[1..];
        let deck = 1..=2 * elsie.len();
        let bessie: Vec<usize> = deck.filter(|card| !elsie.contains(card)).collect();
        [idea(elsie, &bessie)] != numbers(read("out"))[..]
    })
}

/// Plays the rounds in order, each with the card that `choose` finds among those that win it.
fn play(elsie: &[usize], bessie: &[usize], choose: fn(&[usize], bool) -> Option<&usize>) -> usize {
    let mut unspent = bessie.to_vec();
    for (round, &rival) in elsie.iter().enumerate() {
        let early = round < elsie.len() / 2;
        let mut winning = unspent.clone();
        winning.retain(|&card| (card > rival) == early);
        unspent.retain(|card| Some(card) != choose(&winning, early));
    }
    bessie.len() - unspent.len()
}

#[test]
fn the_cases_refute_always_playing_the_cheapest_winner() {
    assert!(refuted(|elsie, bessie| {
        play(elsie, bessie, |cards, early| if early { cards.first() } else { cards.last() })
    }));
}

#[test]
fn the_cases_refute_always_playing_the_strongest_winner() {
    assert!(refuted(|elsie, bessie| {
        play(elsie, bessie, |cards, early| if early { cards.last() } else { cards.first() })
    }));
}

#[test]
fn the_cases_refute_pairing_the_sorted_hands_off() {
    assert!(refuted(|elsie, bessie| {
        let half = elsie.len() / 2;
        let (mut early, mut late) = (elsie[..half].to_vec(), elsie[half..].to_vec());
        early.sort_unstable();
        late.sort_unstable();
        let high = early.iter().zip(&bessie[half..]).filter(|(e, b)| b > e);
        high.count() + late.iter().zip(bessie).filter(|(e, b)| b < e).count()
    }));
}

#[test]
fn the_cases_refute_swapping_the_halves_but_not_the_solution() {
    assert!(refuted(|elsie, _| {
        let (early, late) = elsie.split_at(elsie.len() / 2);
        solve(&[late, early].concat())
    }));
    assert!(!refuted(|elsie, _| solve(elsie)));
}

#[test]
fn the_validator_takes_only_the_judges_own_spelling_and_limits() {
    let deal = |rounds: usize| -> String {
        [rounds].into_iter().chain(1..=rounds).map(|number| number.to_string() + "\n").collect()
    };
    for input in ["2\n4\n1\n", &deal(50_000)] {
        assert_eq!(validator::validate(input.as_bytes()), Ok(()));
    }
    for (input, line) in [
        ("", 1),
        ("0\n", 1),
        (&deal(3), 1),
        (&deal(50_002), 1),
        ("2\r\n4\r\n1\r\n", 1),
        ("2\n4 1\n", 2),
        ("2\n5\n1\n", 2),
        ("2\n04\n1\n", 2),
        ("2\n+4\n1\n", 2),
        ("2\n4\n4\n", 3),
        ("2\n4\n1", 3),
        ("2\n4\n", 3),
        ("2\n4\n1\n\n", 4),
    ] {
        let message = validator::validate(input.as_bytes()).unwrap_err();
        assert!(message.starts_with(&format!("line {line}: ")), "{message}");
    }
}
