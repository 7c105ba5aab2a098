//! Reads the values of the settings that make up a comparison.

use anyhow::{Result, bail, ensure};

use crate::model::{Comparison, Mode, Separators};

pub const MODES: [(&str, Mode); 7] = [
    ("lines", Mode::Lines),
    ("tokens", Mode::Tokens),
    ("exact", Mode::Exact),
    ("line-tokens", Mode::LineTokens),
    ("spaced-tokens", Mode::SpacedTokens),
    ("text", Mode::Text),
    ("any-order", Mode::AnyOrder),
];

/// An absolute tolerance must be below this. Real problems allow up to 100, so a larger one is a
/// slip such as 1e6 for 1e-6.
const TOO_LARGE: f64 = 10_000.0;

pub fn name_of(mode: Mode) -> &'static str {
    MODES.iter().find(|(_, known)| *known == mode).map_or("", |(name, _)| name)
}

/// Changes the mode, and drops what an earlier layer set for one that works differently.
pub fn switch(comparison: &mut Comparison, mode: Mode) {
    comparison.mode = mode;
    if !mode.has_tokens() {
        (comparison.absolute, comparison.relative) = (None, None);
    }
    if mode != Mode::AnyOrder {
        comparison.separators = Separators::default();
    }
}

pub fn absolute(comparison: &mut Comparison, text: &str) -> Result<Option<f64>> {
    let error = tolerance(comparison, text);
    if error.is_some_and(|error| error >= 10.0)
        && let Some((digits, power)) = text.trim().split_once(['e', 'E'])
        && !power.starts_with('-')
    {
        bail!("did you mean {digits}e-{}?", power.trim_start_matches('+'));
    }
    match error {
        Some(error) if error < TOO_LARGE => Ok(Some(error)),
        _ => bail!("expected a tolerance that is at least 0 and below {TOO_LARGE}, such as 1e-6"),
    }
}

pub fn relative(comparison: &mut Comparison, text: &str) -> Result<Option<f64>> {
    match tolerance(comparison, text) {
        Some(error) if error < 1.0 => Ok(Some(error)),
        _ => bail!(
            "expected a tolerance that is at least 0 and below 1, such as 1e-6; \
             only float-abs-tolerance may be larger"
        ),
    }
}

/// Parses a tolerance, and switches to the comparison that it implies.
fn tolerance(comparison: &mut Comparison, text: &str) -> Option<f64> {
    if !comparison.mode.has_tokens() {
        switch(comparison, Mode::Tokens);
    }
    text.trim().parse().ok().filter(|error| *error >= 0.0)
}

/// A line end is hard to type in a flag, so `\n` stands for one.
pub fn separator(comparison: &Comparison, text: &str) -> Result<String> {
    ensure!(comparison.mode == Mode::AnyOrder, "it needs compare = \"any-order\"");
    let pieces = text.split(r"\\").map(|piece| piece.replace(r"\n", "\n").replace(r"\t", "\t"));
    Ok(Vec::from_iter(pieces).join(r"\"))
}
