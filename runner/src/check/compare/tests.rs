//! Holds the streaming comparison against one that reads both texts whole.

use fastrand::Rng;

use super::*;
use crate::check::diff::Diff;

fn naive_equal(expected: &[u8], actual: &[u8], rules: &Comparison) -> bool {
    let pieces = |text: &[u8]| {
        let text = String::from_utf8_lossy(text);
        let text = if rules.ignore_case { text.to_ascii_lowercase() } else { text.into_owned() };
        let pieces: Vec<&str> = match rules.mode {
            Mode::Exact => vec![&text],
            Mode::Text | Mode::AnyOrder => {
                return vec![text.replace("\r\n", "\n").replace('\r', "\n")];
            }
            Mode::SpacedTokens => {
                let runs = text.as_bytes().chunk_by(|a, b| is_space(*a) == is_space(*b));
                runs.map(|run| str::from_utf8(run).unwrap()).collect()
            }
            Mode::LineTokens => {
                text.lines().flat_map(|line| line.split_whitespace().chain(["\n"])).collect()
            }
            Mode::Tokens => text.split_whitespace().collect(),
            Mode::Lines => text.trim_end().split('\n').map(str::trim_end).collect(),
        };
        pieces.into_iter().map(String::from).collect::<Vec<_>>()
    };
    let close = |e: &str, a: &str| match (e.parse::<f64>(), a.parse::<f64>()) {
        (Ok(e), Ok(a)) if e.is_finite() && a.is_finite() => {
            rules.absolute.is_some_and(|most| (e - a).abs() <= most)
                || rules.relative.is_some_and(|most| (e - a).abs() <= most * e.abs())
        }
        _ => false,
    };
    let (expected, actual) = (pieces(expected), pieces(actual));
    expected.len() == actual.len()
        && expected.iter().zip(&actual).all(|(e, a)| e == a || close(e, a))
}

/// Gives a few bytes at a time, so that a buffer can end anywhere.
struct Trickle<'a>(&'a [u8], Rng, usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1.usize(1..=self.2));
        self.0.read(&mut buffer[..length])
    }
}

fn random_rules(rng: &mut Rng) -> Comparison {
    use Mode::*;
    let mode = [Lines, Tokens, Tokens, Exact, Text, SpacedTokens, LineTokens][rng.usize(..7)];
    // No two short decimals are exactly this far apart, so rounding never decides.
    let mut tolerance = || (mode.has_tokens() && rng.bool()).then_some(0.123_456_789);
    let (absolute, relative) = (tolerance(), tolerance());
    Comparison { mode, absolute, relative, ignore_case: rng.bool(), ..Comparison::default() }
}

/// A short text, and a copy with a few pieces changed.
fn random_twins(rng: &mut Rng) -> (Vec<u8>, Vec<u8>) {
    const PIECES: [&str; 17] = [
        " ", " ", "\n", "\n", "\r\n", "\r", "\t", "", "a", "A", "1", "0", ".1", "9", "-", "nan",
        "inf",
    ];
    let piece = |rng: &mut Rng| PIECES[rng.usize(..PIECES.len())];
    let original: Vec<_> = (0..rng.usize(..10)).map(|_| piece(rng)).collect();
    let mut copy = original.clone();
    for _ in 0..rng.usize(..3) {
        let at = rng.usize(..=copy.len());
        copy.splice(at..copy.len().min(at + rng.usize(..2)), [piece(rng)]);
    }
    (original.concat().into(), copy.concat().into())
}

fn agrees_with_naive(expected: &[u8], actual: &[u8], rng: &mut Rng, chunk: usize) -> bool {
    let rules = &random_rules(rng);
    let streams = (Trickle(expected, rng.fork(), chunk), Trickle(actual, rng.fork(), chunk));
    let mismatch = first_mismatch(streams.0, streams.1, rules).unwrap();
    let equal = mismatch.is_none();
    let end = |text: &[u8]| text[text.len().saturating_sub(60)..].escape_ascii().to_string();
    let story = || format!("{:?} and {:?} under {rules:?}", end(expected), end(actual));
    assert_eq!(equal, naive_equal(expected, actual, rules), "{}", story());
    if let Some(mismatch) = &mismatch {
        let rows = Diff::around(mismatch, rules).rows;
        assert!(rows.iter().all(|row| row.parts().concat() == row.text), "{}", story());
    }
    if mismatch.is_some_and(|mismatch| mismatch.is_substantial()) {
        let kept = if rules.mode == Mode::Tokens { rules.clone() } else { Comparison::default() };
        let loosest = Comparison { mode: Mode::Tokens, ignore_case: true, ..kept };
        assert!(!naive_equal(expected, actual, &loosest), "{}", story());
    }
    equal
}

#[test]
fn short_texts_compare_as_they_do_when_read_whole() {
    let mut rng = Rng::with_seed(1);
    let trials = (0..100_000).filter(|_| {
        let (expected, actual) = random_twins(&mut rng);
        agrees_with_naive(&expected, &actual, &mut rng, 4)
    });
    assert!((20_000..80_000).contains(&trials.count()), "both answers must be common");
}

#[test]
fn a_difference_may_lie_where_the_buffer_is_refilled() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..400 {
        let padding = vec![b'x'; (128 << 10) - rng.usize(..16) - 1025 * rng.usize(..2)];
        let (expected, actual) = random_twins(&mut rng);
        let [expected, actual] =
            [expected, actual].map(|end| [&padding, &b"\n"[..], &end].concat());
        agrees_with_naive(&expected, &actual, &mut rng, 100_000);
    }
}

#[test]
fn a_mismatch_knows_its_place_however_far_in() {
    let start = "line\n".repeat(100_000) + &"x".repeat(300_000);
    let (expected, actual) = (format!("{start}a\n"), format!("{start}b\n"));
    let found = first_mismatch(expected.as_bytes(), actual.as_bytes(), &Comparison::default());
    let place = found.unwrap().unwrap().actual;
    assert_eq!((place.line, place.offset, &place.after[..]), (100_001, 300_000, &b"b\n"[..]));
}

#[test]
fn tolerance_applies_to_finite_numbers_only() {
    let matches = |expected: &str, actual: &str, absolute, relative| {
        let rules = &Comparison { mode: Mode::Tokens, absolute, relative, ..Comparison::default() };
        first_mismatch(expected.as_bytes(), actual.as_bytes(), rules).unwrap().is_none()
    };
    for word in ["nan", "inf", "-inf", "infinity", "1e999", "0x1", "1x"] {
        assert!(!matches("1", word, Some(0.9), Some(0.9)), "{word}");
        assert!(!matches(word, "1", Some(0.9), Some(0.9)), "{word}");
        assert!(matches(word, word, Some(0.9), Some(0.9)), "{word}");
    }
    assert!(matches("1", "1.1", Some(0.1), None), "the bound itself is allowed");
    assert!(!matches("1", "1.1000001", Some(0.1), None));
    assert!(matches("0", "-0.0", Some(0.0), None));
    assert!(matches("100", "50", None, Some(0.5)), "relative error is against the answer");
    assert!(!matches("50", "100", None, Some(0.5)));
    assert!(!matches("1000000000000000000", "1000000000000000001", Some(1e-6), None));
    assert!(!matches("1", "1.0", None, None), "with no tolerance a number is a word");
}
