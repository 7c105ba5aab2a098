//! What checking an output found.

/// Each message is one line that is safe to show.
#[derive(Debug, PartialEq)]
pub enum Finding {
    Accepted(String),
    Rejected(String),
    /// The checker or the interactor went wrong.
    Broken(String),
    NoExpectedOutput,
}
