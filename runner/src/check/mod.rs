//! Decides whether an output is right: by comparison, or by asking a checker.

mod compare;
mod cursor;
mod diff;
pub mod protocol;

use std::io::{self, Read};

pub use diff::{Change, Diff, Row};

use crate::model::{Comparison, Mode};

/// What checking an output found. Each message is one line that is safe to show.
#[derive(Debug)]
pub enum Finding {
    Accepted(String),
    Rejected(String),
    /// The checker or the interactor went wrong.
    Broken(String),
    NoExpectedOutput,
}

/// Compares two texts, and explains the first difference if there is one.
/// `open` gives the expected and the actual text, each time from their start.
pub fn compare<E: Read, A: Read>(
    rules: Comparison,
    open: impl Fn() -> io::Result<(E, A)>,
) -> io::Result<(Finding, Option<Diff>)> {
    let mismatch_under = |rules| open().and_then(|(e, a)| compare::first_mismatch(e, a, rules));
    let Some(mismatch) = mismatch_under(rules)? else {
        return Ok((Finding::Accepted(String::new()), None));
    };

    let equal_under = |looser| io::Result::Ok(looser != rules && mismatch_under(looser)?.is_none());
    let any_spacing = Comparison { mode: Mode::Tokens, ..rules };
    let loosest = Comparison { ignore_case: true, ..any_spacing };
    let remark = if mismatch.is_substantial() || !equal_under(loosest)? {
        ""
    } else if equal_under(any_spacing)? {
        " (only the spacing differs)"
    } else if equal_under(Comparison { ignore_case: true, ..rules })? {
        " (only the letter case differs)"
    } else {
        " (only the spacing and the letter case differ)"
    };
    let message = diff::describe(&mismatch, rules) + remark;
    Ok((Finding::Rejected(message), Some(Diff::around(&mismatch, rules))))
}
