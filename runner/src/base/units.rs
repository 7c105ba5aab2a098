//! Sizes and times, as users write them and as reports show them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

/// An amount of memory or output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Bytes(pub u64);

impl Bytes {
    pub const fn mib(count: u64) -> Self {
        Self(count << 20)
    }

    pub const fn as_kib(self) -> u64 {
        self.0 >> 10
    }
}

impl FromStr for Bytes {
    type Err = anyhow::Error;

    /// `MB` means `MiB`, as it does in problem statements.
    fn from_str(text: &str) -> Result<Self> {
        let (number, unit) = split_unit(text);
        let bytes = match (number, unit.as_str()) {
            (Some(number), "b") => number,
            (Some(number), "k" | "kb" | "kib") => number * 1024.0,
            (Some(number), "m" | "mb" | "mib") => number * 1024f64.powi(2),
            (Some(number), "g" | "gb" | "gib") => number * 1024f64.powi(3),
            _ => bail!("expected a size with its unit, such as 256MiB, 64KiB or 1GiB"),
        };
        ensure!((1.0..=1024f64.powi(4)).contains(&bytes), "expected a size from 1B to 1024GiB");
        Ok(Self(bytes as u64))
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (shift, unit) = match self.0.checked_ilog2() {
            Some(30..) => (30, "GiB"),
            Some(20..) => (20, "MiB"),
            Some(10..) => (10, "KiB"),
            _ => (0, "B"),
        };
        let amount = self.0 as f64 / (1u64 << shift) as f64;
        let decimals = usize::from(amount.fract() != 0.0);
        f.pad(&format!("{amount:.decimals$} {unit}"))
    }
}

/// A duration in the users' notation: `500ms`, `1.5s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time(pub Duration);

impl FromStr for Time {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (number, unit) = split_unit(text);
        let seconds = match (number, unit.as_str()) {
            (Some(number), "ms") => number / 1000.0,
            (Some(number), "s" | "sec" | "second" | "seconds") => number,
            _ => bail!("expected a time with its unit, such as 2s, 1.5s or 500ms"),
        };
        ensure!((0.001..=86_400.0).contains(&seconds), "expected a time from 1ms to 86400s");
        Ok(Self(Duration::from_secs_f64(seconds)))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.0.as_secs_f64();
        f.pad(&match self.0.as_millis() {
            ..10 => format!("{} ms", (seconds * 1e4).round() / 10.0),
            10..1000 => format!("{:.0} ms", seconds * 1e3),
            _ => format!("{} s", (seconds * 100.0).round() / 100.0),
        })
    }
}

fn split_unit(text: &str) -> (Option<f64>, String) {
    let text = text.trim();
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    (number.trim().parse().ok(), text[number.len()..].to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_may_be_spelled_in_any_case_and_spacing() {
        for text in ["256MiB", "256 MB", " 256m ", "0.25GiB", "262144kb"] {
            assert_eq!(text.parse::<Bytes>().unwrap(), Bytes(268_435_456), "{text}");
        }
        for text in ["1.5s", "1500 MS", "1.5 seconds"] {
            assert_eq!(text.parse::<Time>().unwrap().0, Duration::from_millis(1500), "{text}");
        }
    }

    #[test]
    fn bare_numbers_and_absurd_amounts_are_refused() {
        for text in ["256", "0MiB", "-1MiB", "nan MiB", "1e30GiB", "MiB", ""] {
            assert!(text.parse::<Bytes>().is_err(), "{text}");
        }
        for text in ["2", "0s", "-1s", "inf s", "1e30s", "1,5s", ""] {
            assert!(text.parse::<Time>().is_err(), "{text}");
        }
    }

    #[test]
    fn amounts_are_shown_in_their_largest_unit() {
        let sizes = [0, 1023, 1536, 256 << 20].map(|size| Bytes(size).to_string());
        assert_eq!(sizes, ["0 B", "1023 B", "1.5 KiB", "256 MiB"]);
        let times = [940, 500_000, 2_000_000].map(|us| Time(Duration::from_micros(us)).to_string());
        assert_eq!(times, ["0.9 ms", "500 ms", "2 s"]);
    }
}
