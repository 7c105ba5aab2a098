//! Exact arithmetic on numbers as they are written, for the few that a double cannot decide.
//!
//! `rust_decimal` stops at 28 digits, and `bigdecimal` would spend gigabytes on a solution's
//! `1e-2000000000`. Three operations with a bound on their work are all that is needed here.

use std::fmt;

/// No number is taken to be closer to 0 than 10 to this power, which bounds the work. Even a
/// `long double` stops before it.
const SMALLEST_POWER: i64 = -5000;

/// `digits × 10^exponent`
#[derive(Clone, Debug)]
pub struct Decimal {
    is_negative: bool,
    /// The lowest first, with no zero at either end. Empty for 0.
    digits: Vec<i32>,
    exponent: i64,
}

impl Decimal {
    /// Reads text that parses as a finite `f64`.
    pub fn parse(text: &str) -> Self {
        let (significand, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        // In a finite number, an exponent too long to parse is negative or multiplies a 0.
        let exponent = exponent.parse::<i32>().map_or(SMALLEST_POWER, i64::from);
        let decimals = significand.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let digits = significand.bytes().rev().filter(u8::is_ascii_digit);
        let digits = digits.map(|digit| i32::from(digit - b'0')).collect();
        let number = Self::carried(digits, exponent.max(SMALLEST_POWER) - decimals as i64);
        Self { is_negative: text.starts_with('-'), ..number }
    }

    /// The shortest decimal that reads back as `value`, which is what its user wrote.
    pub fn shortest(value: f64) -> Self {
        Self::parse(&format!("{value:e}"))
    }

    /// `|self − other|`
    pub fn distance(&self, other: &Self) -> Self {
        let (small, large) = if self.is_within(other) { (self, other) } else { (other, self) };
        let sign = if self.is_negative == other.is_negative { -1 } else { 1 };
        let exponent = small.exponent.min(large.exponent);
        let mut columns = vec![0; (small.end().max(large.end()) - exponent) as usize];
        for (number, sign) in [(large, 1), (small, sign)] {
            let columns = &mut columns[(number.exponent - exponent) as usize..];
            for (sum, digit) in columns.iter_mut().zip(&number.digits) {
                *sum += sign * digit;
            }
        }
        Self::carried(columns, exponent)
    }

    /// `|self × other|`
    pub fn times(&self, other: &Self) -> Self {
        let mut columns = vec![0; self.digits.len() + other.digits.len()];
        for (place, factor) in self.digits.iter().enumerate() {
            for (sum, digit) in columns[place..].iter_mut().zip(&other.digits) {
                *sum += factor * digit;
            }
        }
        Self::carried(columns, self.exponent + other.exponent)
    }

    /// `|self| ≤ |bound|`
    pub fn is_within(&self, bound: &Self) -> bool {
        let size = |number: &Self| (!number.digits.is_empty(), number.end());
        let by_digits = || self.digits.iter().rev().cmp(bound.digits.iter().rev());
        size(self).cmp(&size(bound)).then_with(by_digits).is_le()
    }

    /// The power of ten just above the highest digit.
    fn end(&self) -> i64 {
        self.exponent + self.digits.len() as i64
    }

    /// From the sums of columns, whose total must not be negative.
    fn carried(mut digits: Vec<i32>, exponent: i64) -> Self {
        let mut carry = 0;
        digits.push(0);
        for digit in &mut digits {
            let sum = *digit + carry;
            (carry, *digit) = (sum.div_euclid(10), sum.rem_euclid(10));
        }
        while digits.last() == Some(&0) {
            digits.pop();
        }
        let low_zeros = digits.iter().take_while(|&&digit| digit == 0).count();
        digits.drain(..low_zeros);
        let exponent = if digits.is_empty() { 0 } else { exponent + low_zeros as i64 };
        Self { is_negative: false, digits, exponent }
    }
}

/// The size of the number: `7` if it is whole and short, else two digits, as in `2.5e-7`.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let leading = |count| {
            let digits = self.digits.iter().rev().chain(std::iter::repeat(&0));
            digits.take(count).fold(0, |number, digit| 10 * number + digit)
        };
        if self.exponent >= 0 && self.end() <= 6 {
            return write!(f, "{}", leading(self.end() as usize));
        }
        match (leading(3) + 5) / 10 {
            100 => write!(f, "1.0e{}", self.end()),
            two => write!(f, "{}.{}e{}", two / 10, two % 10, self.end() - 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_agrees_with_that_of_integers() {
        let mut rng = fastrand::Rng::with_seed(1);
        // A count of millionths, and one of the ways to write it.
        let mut number = || {
            let (digits, zeros) = (rng.i128(-1200..1200), rng.u32(..10));
            let text = match rng.bool() {
                true => format!("{digits}e{}", zeros as i32 - 6),
                false => format!("{:+.6}", digits as f64 * 10f64.powi(zeros as i32 - 6)),
            };
            (digits * 10i128.pow(zeros), Decimal::parse(&text))
        };
        let equals = |number: Decimal, text: String| {
            let other = Decimal::parse(&text);
            (number.digits, number.exponent) == (other.digits, other.exponent)
        };
        for _ in 0..5000 {
            let ((a, x), (b, y)) = (number(), number());
            assert_eq!(x.is_within(&y), a.abs() <= b.abs(), "{a} {b}");
            assert!(equals(x.distance(&y), format!("{}e-6", a - b)), "{a} {b}");
            assert!(equals(x.times(&y), format!("{}e-12", a * b)), "{a} {b}");
        }
    }

    #[test]
    fn a_size_is_shown_whole_or_in_two_digits() {
        let numbers = ["0", "7.0", "1200", "0.000249", "9.96", "1234567", "1e-400"];
        let shown = numbers.map(|text| Decimal::parse(text).to_string());
        assert_eq!(shown, ["0", "7", "1200", "2.5e-4", "1.0e1", "1.2e6", "1.0e-400"]);
    }
}
