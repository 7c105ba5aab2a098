//! The kinds of report, and how a file of each is known.

use super::{csv, gradebook, trace};

/// The pages of the first release named no generator.
const FIRST_RESULTS_PAGE: &str = "<meta name=\"viewport\" content=\"width=device-width, \
    initial-scale=1\"><title>Rock, paper, scissors: results</title><style>";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Grades,
    Trace,
    ResultsPage,
    FeedbackPage,
    MatchPage,
}

impl Format {
    /// What the ledger calls it. A page also gives this as its `generator`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "rps json",
            Self::Grades => "rps grades",
            Self::Trace => "rps trace",
            Self::ResultsPage => "rps tournament",
            Self::FeedbackPage => "rps feedback",
            Self::MatchPage => "rps match",
        }
    }

    /// Whether a file that starts with this text is such a report, of this or an earlier release.
    pub(super) fn recognises(self, start: &str) -> bool {
        let is_page_with =
            |mark: &str| start.starts_with("<!DOCTYPE html>") && start.contains(mark);
        let generator = format!("<meta name=\"generator\" content=\"{}\">", self.name());
        match self {
            Self::Json => start.starts_with("{\n  \"version\": 1,\n  \"games\": "),
            Self::Grades => {
                start.lines().next() == Some(csv::HEADING) || gradebook::is_filled(start)
            }
            Self::Trace => start.starts_with(trace::HEADING),
            Self::ResultsPage => is_page_with(&generator) || is_page_with(FIRST_RESULTS_PAGE),
            Self::FeedbackPage | Self::MatchPage => is_page_with(&generator),
        }
    }
}
