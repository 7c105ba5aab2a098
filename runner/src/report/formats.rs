//! The formats that a report can be written in.

use super::record::Report;
use super::seal::Seal;
use super::{csv, html, json, junit};

pub struct Format {
    /// Its flag, less the dashes.
    pub name: &'static str,
    /// Whether a file that starts with this text is such a report, of this or an earlier release.
    pub recognises: fn(&str) -> bool,
    /// A table has no room for one.
    pub seal: Option<Seal>,
    pub shows_evidence: bool,
    pub render: fn(&Report) -> String,
}

pub const JSON: Format = Format {
    name: "json",
    recognises: |start| opens_with(start, r#"{"version": 1, "errors":"#),
    seal: Some(Seal { opening: r#","checksum":""#, closing: "\"", document_end: "}" }),
    shows_evidence: false,
    render: json::render,
};

pub const JUNIT: Format = Format {
    name: "junit",
    recognises: |start| {
        opens_with(start, r#"<?xml version="1.0" encoding="UTF-8"?><testsuites name="runner""#)
    },
    seal: Some(Seal::comment_before("</testsuites>")),
    shows_evidence: true,
    render: junit::render,
};

pub const HTML: Format = Format {
    name: "html",
    recognises: html::recognises,
    seal: Some(Seal::comment_before("</html>")),
    shows_evidence: true,
    render: html::render,
};

pub const CSV: Format = Format {
    name: "csv",
    recognises: |start| start.lines().next() == Some(csv::HEADER),
    seal: None,
    shows_evidence: false,
    render: csv::render,
};

/// Whether `text` starts with `opening`, however either is spaced.
pub fn opens_with(text: &str, opening: &str) -> bool {
    let unspaced = |text: &str| String::from_iter(text.split_whitespace());
    unspaced(text).starts_with(&unspaced(opening))
}
