//! The page as a whole.

use super::cells::{log, tone};
use super::element::{Element, tag};
use super::{overview, solution};
use crate::base::text::visible;
use crate::base::units::Time;
use crate::report::record::{Report, Status};

/// Lets no script run but the page's own. After a change to that, the new hash is what
/// `openssl dgst -sha256 -binary script.js | base64` prints.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; \
                      script-src 'sha256-hCaFMFvVuFfCP1Zsnq9rrref6CXv8twTUT8KMPo02+0='";

pub fn render(report: &Report) -> String {
    let head = tag("head").children([
        tag("meta").attribute("charset", "utf-8"),
        meta("name", "viewport", "width=device-width, initial-scale=1"),
        meta("http-equiv", "Content-Security-Policy", POLICY),
        tag("title").text(report.headline()),
        tag("style").code(include_str!("style.css")),
    ]);
    let mut failed_first = Vec::from_iter(&report.solutions);
    failed_first.sort_by_key(|solution| solution.is_ok());
    let skipped = |(name, reason): &(String, String)| {
        tag("p.warning").text(visible(format!("{name} is skipped: {reason}")))
    };
    let body = tag("body")
        .child(tag("h1").class(tone(report.status() == Status::Passed)).text(report.headline()))
        .child(tag("p.note").text(format!("Finished in {}.", Time(report.elapsed))))
        .children(report.errors.iter().map(|error| log(&error.to_string())))
        .children(report.invalid_inputs.iter().map(|input| log(&format!("invalid input {input}"))))
        .children(report.skipped.iter().map(skipped))
        .children(overview::of(report))
        .children(failed_first.into_iter().map(solution::section))
        .child(tag("script").code(include_str!("script.js")));
    format!("<!DOCTYPE html>{}\n", tag("html").attribute("lang", "en").children([head, body]))
}

fn meta(kind: &'static str, name: &str, content: &str) -> Element {
    tag("meta").attribute(kind, name).attribute("content", content)
}
