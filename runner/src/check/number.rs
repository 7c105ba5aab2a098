//! Tokens that are numbers, and whether two of them are within a tolerance.

use super::decimal::Decimal;
use crate::model::{Arithmetic, Comparison};

/// A longer token is a word, whatever it looks like.
pub const LONGEST: usize = 1024;

#[derive(Clone, Copy)]
pub struct Number<'a> {
    text: &'a str,
    pub value: f64,
}

impl<'a> Number<'a> {
    /// Takes a finite decimal number. `nan`, `inf`, `1e999` and `0x10` are words.
    pub fn parse(token: &'a [u8]) -> Option<Self> {
        let text = str::from_utf8(token).ok()?;
        let value: f64 = text.parse().ok()?;
        (value.is_finite() && text.len() <= LONGEST).then_some(Self { text, value })
    }

    pub fn is_written_as_integer(self) -> bool {
        !self.text.contains(['.', 'e', 'E'])
    }

    pub fn distance(self, other: Self) -> Decimal {
        Decimal::parse(self.text).distance(&Decimal::parse(other.text))
    }

    /// Whether `actual` may stand for this number, which is the expected one.
    pub fn admits(self, actual: Self, rules: &Comparison) -> bool {
        let error = (self.value - actual.value).abs();
        let allowed = match (rules.absolute, rules.relative) {
            (None, None) => return false,
            (absolute, None) => absolute.unwrap_or(0.0),
            (absolute, Some(relative)) => absolute.unwrap_or(0.0).max(relative * self.value.abs()),
        };
        // Each conversion and operation above errs by at most half an epsilon of its result, or by
        // less than MIN_POSITIVE near 0. `doubt` is more than all of those together.
        let size = self.value.abs() + actual.value.abs() + allowed;
        let doubt = 4.0 * f64::EPSILON * size + f64::MIN_POSITIVE;
        if rules.arithmetic == Arithmetic::Double || (error - allowed).abs() > doubt {
            return error <= allowed;
        }
        // Numbers of up to 15 digits never share a normal double.
        if error == 0.0 && self.value.is_normal() && self.text.len().max(actual.text.len()) <= 15 {
            return true;
        }
        let error = self.distance(actual);
        let relative = |share| Decimal::shortest(share).times(&Decimal::parse(self.text));
        rules.absolute.is_some_and(|most| error.is_within(&Decimal::shortest(most)))
            || rules.relative.is_some_and(|share| error.is_within(&relative(share)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(expected: &str, actual: &str, rules: &Comparison) -> bool {
        let [expected, actual] = [expected, actual].map(|t| Number::parse(t.as_bytes()).unwrap());
        expected.admits(actual, rules)
    }

    fn tolerance(absolute: Option<f64>, relative: Option<f64>) -> Comparison {
        Comparison { absolute, relative, ..Comparison::default() }
    }

    #[test]
    fn no_digit_is_lost() {
        let (long, next) = ("9".repeat(300), format!("1{}", "0".repeat(300)));
        for (expected, actual, absolute, is_close) in [
            ("100000000000000000.5", "100000000000000007.5", 1e-6, false),
            ("100000000000000007.9999999", "100000000000000008.0000001", 1e-6, true),
            ("9007199254740992", "9007199254740993", 0.0, false),
            ("9007199254740992", "9.007199254740993e15", 1.0, true),
            (&long, &next, 0.5, false),
            (&long, &next, 1.0, true),
            ("0.1", "0.10000000000000000001", 0.0, false),
            ("1", "1.1", 0.1, true),
            ("1", "1.10000000000000000001", 0.1, false),
            ("0", "1e-400", 0.0, false),
            ("0", "-0e99999999999999999999", 0.0, true),
            ("0.1", "-1e-99999999999999999999", 0.1, false),
            ("0.1", "1e-2000000000", 0.1, true),
            ("-1.7e308", "1.7e308", 1.0, false),
        ] {
            let rules = tolerance(Some(absolute), None);
            assert_eq!(admits(expected, actual, &rules), is_close, "{expected} {actual}");
        }
    }

    #[test]
    fn a_bound_is_met_to_the_last_digit_at_any_scale() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let (digits, power) = (rng.u32(1..30), rng.i32(-340..250));
            let expected = 1000 * rng.i128(1..10i128.pow(digits));
            let (thousandths, beyond) = (rng.i128(1..1000), rng.i128(-1..=1));
            let error = (expected / 1000 * thousandths + beyond) * [1, -1][rng.usize(..2)];
            let [expected, actual] = [expected, expected + error].map(|n| format!("{n}e{power}"));
            let rules = tolerance(None, Some(thousandths as f64 / 1000.0));
            assert_eq!(admits(&expected, &actual, &rules), beyond <= 0, "{expected} {actual}");
        }
    }

    #[test]
    fn double_arithmetic_rounds_as_a_judges_does() {
        let rules = Comparison { arithmetic: Arithmetic::Double, ..tolerance(Some(0.1), None) };
        assert!(!admits("1", "1.1", &rules));
        assert!(admits("9007199254740992", "9007199254740993", &rules));
    }
}
