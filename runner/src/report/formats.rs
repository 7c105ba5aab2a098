//! The formats that a report can be written in.

use super::record::Report;
use super::{csv, html, json, junit};

pub struct Format {
    /// Its flag, less the dashes.
    pub name: &'static str,
    /// Whether a file that starts with this text is such a report, of this or an earlier release.
    pub recognises: fn(&str) -> bool,
    /// People add to such a file, so a copy is kept of one that is not known to be untouched.
    pub is_often_edited: bool,
    pub shows_evidence: bool,
    pub render: fn(&Report) -> String,
}

pub const JSON: Format = Format {
    name: "json",
    recognises: |start| opens_with(start, r#"{"version": 1, "errors":"#),
    is_often_edited: false,
    shows_evidence: false,
    render: json::render,
};

pub const JUNIT: Format = Format {
    name: "junit",
    recognises: |start| {
        opens_with(start, r#"<?xml version="1.0" encoding="UTF-8"?><testsuites name="runner""#)
    },
    is_often_edited: false,
    shows_evidence: true,
    render: junit::render,
};

pub const HTML: Format = Format {
    name: "html",
    recognises: html::recognises,
    is_often_edited: false,
    shows_evidence: true,
    render: html::render,
};

pub const CSV: Format = Format {
    name: "csv",
    recognises: |start| start.lines().next() == Some(csv::HEADER),
    is_often_edited: true,
    shows_evidence: false,
    render: csv::render,
};

/// Whether `text` starts with `opening`, however either is spaced.
pub fn opens_with(text: &str, opening: &str) -> bool {
    let unspaced = |text: &str| String::from_iter(text.split_whitespace());
    unspaced(text).starts_with(&unspaced(opening))
}
