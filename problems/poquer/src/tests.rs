use std::fs;

use common::FromWord;

use super::*;

#[allow(dead_code)]
#[path = "../examples/poquer-brute.rs"]
mod brute;
#[allow(dead_code)]
#[path = "../examples/poquer-validator.rs"]
mod validator;

use self::brute::{value, Kind};

/// All 7776 ways for five dice to fall.
fn throws() -> Vec<String> {
    (0..5).fold(vec![String::new()], |throws, _| {
        let longer = |throw: String| "ARQCDN".chars().map(move |face| format!("{throw}{face}"));
        throws.into_iter().flat_map(longer).collect()
    })
}

fn hand(throw: &str) -> Hand {
    Hand::from_word(throw.as_bytes()).unwrap()
}

#[test]
fn all_pairs_of_throws_give_the_known_totals() {
    let ranking = Ranking::new();
    let mut hands: Vec<(Hand, u32)> = Vec::new();
    for thrown in throws().iter().map(|throw| hand(throw)) {
        match hands.iter_mut().find(|(known, _)| *known == thrown) {
            Some((_, ways)) => *ways += 1,
            None => hands.push((thrown, 1)),
        }
    }
    let (mut wins, mut ties) = ([0; 2], 0);
    for &(anna, anna_ways) in &hands {
        for &(bernat, bernat_ways) in &hands {
            wins[winner(&ranking, anna, bernat) as usize] += anna_ways * bernat_ways;
            if ranking.strength(anna) == ranking.strength(bernat) {
                ties += anna_ways * bernat_ways;
            }
        }
    }
    assert_eq!((wins, ties), ([30_425_166, 30_041_010], 384_156));
}

/// The totals are the same under any order of the hands, so this is what pins the order.
#[test]
fn all_throws_rank_as_the_brute_force_ranks_them() {
    let ranking = Ranking::new();
    let mut throws: Vec<_> = throws().into_iter().map(|t| (value(&t), t)).collect();
    throws.sort();
    for pair in throws.windows(2) {
        let [low, high] = [0, 1].map(|index| ranking.strength(hand(&pair[index].1)));
        let expected = pair[0].0.cmp(&pair[1].0);
        assert_eq!(low.cmp(&high), expected, "{} {}", pair[0].1, pair[1].1);
    }
}

#[test]
fn four_of_the_lowest_face_beat_a_full_house() {
    let [four, full] = ["NNNND", "NNNDD"].map(hand);
    assert_eq!(winner(&Ranking::new(), four, full), Player::Anna);
    assert_eq!(winner(&Ranking::new(), full, four), Player::Bernat);
}

#[test]
fn no_other_byte_is_a_face() {
    for byte in 0..=u8::MAX {
        let is_face = b"ARQCDNarqcdn".contains(&byte);
        assert_eq!(Hand::from_word(&[byte; 5]).is_some(), is_face);
        let among_faces = [b'N', b'N', byte, b'N', b'N'];
        assert_eq!(Hand::from_word(&among_faces).is_some(), is_face);
    }
}

/// Whether some case has another winner than `anna_wins` says.
fn refuted(anna_wins: impl Fn(&str, &str) -> bool) -> bool {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../cases/poquer");
    ["kinds", "tie-breaks", "ties"].iter().any(|name| {
        let read = |extension| fs::read_to_string(format!("{folder}/{name}.{extension}")).unwrap();
        let (games, winners) = (read("in"), read("out"));
        games.lines().zip(winners.lines()).any(|(game, winner)| {
            let (anna, bernat) = game.split_once(' ').unwrap();
            anna_wins(anna, bernat) != (winner == "Anna")
        })
    })
}

#[test]
fn the_cases_refute_each_wrong_idea_and_not_the_right_one() {
    type Twist = fn(&mut Kind, &mut Vec<usize>);
    let wrong_ideas: [(&str, Twist); 6] = [
        ("ARQCD is a straight", |kind, faces| {
            if faces[..] == [5, 4, 3, 2, 1] {
                *kind = Kind::Three;
            }
        }),
        ("four of a kind is only a full house", |kind, _| {
            if *kind == Kind::Four {
                *kind = Kind::FullHouse;
            }
        }),
        ("a full house is only three of a kind", |kind, _| {
            if *kind == Kind::FullHouse {
                *kind = Kind::Three;
            }
        }),
        ("the last single die does not count", |_, faces| faces.truncate(4)),
        ("higher faces come before larger groups", |_, faces| faces.sort_by(|a, b| b.cmp(a))),
        ("the lower of two pairs comes first", |kind, faces| {
            if *kind == Kind::TwoPairs {
                faces.swap(0, 1);
            }
        }),
    ];
    for (idea, twist) in wrong_ideas {
        let twisted = |throw: &str| {
            let (mut kind, mut faces) = value(throw);
            twist(&mut kind, &mut faces);
            (kind, faces)
        };
        assert!(refuted(|a, b| twisted(a) >= twisted(b)), "{idea}");
    }
    assert!(refuted(|a, b| value(a) > value(b)), "a tie goes to Bernat");
    assert!(!refuted(|a, b| value(a) >= value(b)));
}

#[test]
fn the_validator_takes_only_the_judges_own_spelling() {
    for input in ["", "AAAAA RRRRR\n", "ARQCD NNNNN\nQQCCD DDNNA\n"] {
        assert_eq!(validator::validate(input.as_bytes()), Ok(()));
    }
    for line in [
        "AAAAA RRRRR",
        "AAAAA RRRRR\r\n",
        "AAAAA RRRRR \n",
        "AAAAA  RRRR\n",
        "AAAAA\tRRRRR\n",
        "AAAA RRRRRR\n",
        "aaaaa RRRRR\n",
        "AAAAA RRRRK\n",
        "AAAAA\n",
        "\n",
    ] {
        let message = validator::validate(format!("AAAAA RRRRR\n{line}").as_bytes()).unwrap_err();
        assert!(message.starts_with("line 2: "), "{line:?}: {message}");
    }
}
