//! Compares an output with the expected one, and says what is wrong with it.

use std::io::{self, Read};

use super::any_order;
use super::compare::first_mismatch;
use super::describe::describe;
use super::diff::Diff;
use super::finding::Finding;
use super::mismatch::Mismatch;
use crate::model::{Comparison, Mode};

/// The tolerances that a near miss may suggest.
const TOLERANCES: [f64; 8] = [1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2];

/// Gives the expected and the actual text, each time from their start.
type Open<'a> = &'a dyn Fn() -> io::Result<(Box<dyn Read + 'a>, Box<dyn Read + 'a>)>;

/// Compares two texts, and explains the first difference if there is one.
pub fn compare(rules: &Comparison, open: Open) -> io::Result<(Finding, Option<Diff>)> {
    let accepted = Finding::Accepted(String::new());
    let Some(mismatch) = mismatch_under(rules, open)? else { return Ok((accepted, None)) };
    if rules.mode == Mode::AnyOrder {
        let (expected, actual) = open()?;
        let difference = any_order::difference(whole(expected)?, whole(actual)?, rules);
        return Ok((difference.map_or(accepted, Finding::Rejected), None));
    }

    let mut message = describe(&mismatch, rules);
    if let Some(what) = mere_difference(&mismatch, rules, open)? {
        message += &format!(" (only {what})");
    } else if let Some(flag) = tolerance_that_passes(&mismatch, rules, open)? {
        message += &format!(" ({flag} would pass)");
    }
    Ok((Finding::Rejected(message), Some(Diff::around(&mismatch, rules))))
}

fn whole(mut reader: impl Read) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    reader.read_to_end(&mut text)?;
    Ok(text)
}

fn mismatch_under(rules: &Comparison, open: Open) -> io::Result<Option<Mismatch>> {
    open().and_then(|(expected, actual)| first_mismatch(expected, actual, rules))
}

/// Says so if nothing but spacing and letter case stands between the texts.
fn mere_difference(
    mismatch: &Mismatch,
    rules: &Comparison,
    open: Open,
) -> io::Result<Option<&'static str>> {
    let equal_under = |mode, ignore_case| {
        let looser = Comparison { mode, ignore_case, ..rules.clone() };
        io::Result::Ok(looser != *rules && mismatch_under(&looser, open)?.is_none())
    };
    Ok(if mismatch.is_substantial() || !equal_under(Mode::Tokens, true)? {
        None
    } else if equal_under(Mode::Tokens, rules.ignore_case)? {
        Some("the spacing differs")
    } else if equal_under(rules.mode, true)? {
        Some("the letter case differs")
    } else {
        Some("the spacing and the letter case differ")
    })
}

/// The flag for the tightest tolerance under which the whole output passes, of the kind in use.
/// Two integers that differ are no near miss, however large they are.
fn tolerance_that_passes(
    mismatch: &Mismatch,
    rules: &Comparison,
    open: Open,
) -> io::Result<Option<String>> {
    let mode = if rules.mode == Mode::Lines { Mode::Tokens } else { rules.mode };
    let (name, is_absolute, is_relative) = match (rules.absolute, rules.relative) {
        (Some(_), None) => ("float-abs-tolerance", true, false),
        (None, Some(_)) => ("float-rel-tolerance", false, true),
        _ => ("float-tolerance", true, true),
    };
    if !mode.has_tokens() {
        return Ok(None);
    }
    let allowing = |tolerance| Comparison {
        mode,
        absolute: is_absolute.then_some(tolerance),
        relative: is_relative.then_some(tolerance),
        ..rules.clone()
    };

    // Each pass over the texts starts at a tolerance that forgives the last mismatch found.
    let mut untried = TOLERANCES.into_iter();
    let mut next_for = |mismatch: &Mismatch| {
        mismatch.with_numbers(|expected, actual| {
            let are_integers = expected.is_written_as_integer() && actual.is_written_as_integer();
            untried.find(|&most| !are_integers && expected.admits(actual, &allowing(most)))
        })
    };
    let mut next = next_for(mismatch);
    while let Some(tolerance) = next {
        match mismatch_under(&allowing(tolerance), open)? {
            Some(mismatch) => next = next_for(&mismatch),
            None => return Ok(Some(format!("--{name} {tolerance:e}"))),
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::diff::Change;

    fn rejection(expected: &str, actual: &str, rules: &Comparison) -> (String, Diff) {
        match compare(rules, &|| Ok((Box::new(expected.as_bytes()), Box::new(actual.as_bytes())))) {
            Ok((Finding::Rejected(message), Some(diff))) => (message, diff),
            other => panic!("{expected:?} and {actual:?} gave {other:?}"),
        }
    }

    #[test]
    fn a_near_miss_names_the_tightest_tolerance_that_passes_the_whole_output() {
        let lines = Comparison::default();
        let absolute = Comparison { mode: Mode::Tokens, absolute: Some(1e-6), ..lines.clone() };
        for (expected, actual, rules, end) in [
            ("0.3333333\n", "0.333333\n", &lines, "(--float-tolerance 1e-6 would pass)"),
            ("0.5 2.0\n", "0.50 2.0005\n", &lines, "(--float-tolerance 1e-3 would pass)"),
            ("2\n", "2.000\n", &lines, "(--float-tolerance 1e-9 would pass)"),
            ("500.0", "500.001", &absolute, "by 1.0e-3 (--float-abs-tolerance 1e-3 would pass)"),
            ("0.5 yes\n", "0.50 no\n", &lines, "found \"0.50 no\""),
            ("0.5\n", "0.6\n", &lines, "found \"0.6\""),
            ("1000000006\n", "1000000007\n", &lines, "found \"1000000007\""),
            ("100000000000000000.5", "100000000000000007.5", &absolute, "off by 7"),
            ("9007199254740992", "9007199254740993", &absolute, "off by 1"),
        ] {
            let (message, _) = rejection(expected, actual, rules);
            assert!(message.ends_with(end), "{message}");
        }
    }

    #[test]
    fn the_diff_marks_the_first_differing_token_of_each_pair_of_lines() {
        let long = "1 ".repeat(500);
        let (far_expected, far_actual) = (format!("{long}5 6\n"), format!("{long}55 6\n"));
        let far = format!("…{lead} [5] 6|…{lead} [55] 6", lead = " 1".repeat(19));
        for (mode, expected, actual, marked) in [
            (Mode::Lines, "1 23 4\n", "1 24 4\n", "1 [23] 4|1 [24] 4"),
            (Mode::Lines, "1 2\n", "10 2\n", "[1] 2|[10] 2"),
            (Mode::Lines, "a b\n", "a b c\n", "a b[]|a b [c]"),
            (Mode::Lines, "a b\n", "a  b\n", "a [b]|a [ ]b"),
            (Mode::Lines, "ò\tx à\n", "ò\tx á\n", r"ò\tx [à]|ò\tx [á]"),
            (Mode::Lines, "a 1\nb 2\n", "a 3\nc 2\n", "a [1]|[b] 2|a [3]|[c] 2"),
            (Mode::Lines, &far_expected, &far_actual, &far),
            (Mode::Tokens, "1 2 3\n", "1\n2   4\n", "1 2 [3]|2   [4]"),
            (Mode::Exact, "a\n", "a  \n", "a[]|a[··]"),
            (Mode::Text, "a\r\nb c\r\n", "a\nb d\n", "b [c]|b [d]"),
        ] {
            let (_, diff) = rejection(expected, actual, &Comparison { mode, ..Default::default() });
            let rows = diff.rows.iter().filter(|row| row.change != Change::Same);
            let rows = rows.map(|row| row.parts()).map(|[a, b, c]| format!("{a}[{b}]{c}"));
            assert_eq!(Vec::from_iter(rows).join("|"), marked);
        }
    }
}
