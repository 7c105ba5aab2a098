//! The terms in which a judge's Rust is described: its editions, and the crates that it provides.

use std::fmt;
use std::str::FromStr;

use self::Edition::{E2015, E2018, E2021, E2024};

/// A package that a judge provides, written `name` or `name@version`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExternalCrate {
    pub name: String,
    /// The first numbers of its version, or all three.
    pub version: Option<String>,
}

impl FromStr for ExternalCrate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, version) = match text.split_once('@') {
            Some((name, version)) => (name.trim(), Some(version.trim())),
            None => (text.trim(), None),
        };
        let in_name = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        let is_version = |version: &str| version.split('.').all(|n| n.parse::<u64>().is_ok());
        if name.is_empty() || !name.chars().all(in_name) || !version.is_none_or(is_version) {
            return Err("expected a crate such as `proconio` or `proconio@0.5.0`".into());
        }
        Ok(ExternalCrate { name: name.into(), version: version.map(String::from) })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edition {
    E2015 = 2015,
    E2018 = 2018,
    E2021 = 2021,
    E2024 = 2024,
}

impl FromStr for Edition {
    type Err = String;

    fn from_str(year: &str) -> Result<Self, String> {
        let found = [E2015, E2018, E2021, E2024].into_iter().find(|e| e.to_string() == year);
        found.ok_or_else(|| "expected 2015, 2018, 2021 or 2024".into())
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (*self as u16).fmt(formatter)
    }
}
