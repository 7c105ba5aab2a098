//! A checksum that a page carries in its head. It shows an edit where the ledger cannot, as when
//! the page's folder has been moved since.
//!
//! The runner and rps install separately, so each has this file. Keep the two alike.

use super::ledger;

const OPENING: &str = "<meta name=\"checksum\" content=\"";
const CLOSING: &str = "\">";

pub fn sealed(page: &str) -> String {
    let seal = format!("{OPENING}{}{CLOSING}", checksum(page));
    page.replacen("</head>", &format!("{seal}</head>"), 1)
}

/// False for a file with no seal, such as a page of an earlier release.
pub fn is_broken(file: &[u8]) -> bool {
    let page = String::from_utf8_lossy(file);
    let Some((before, rest)) = page.split_once(OPENING) else { return false };
    let (seal, after) = rest.split_once(CLOSING).unwrap_or_default();
    seal != checksum(&format!("{before}{after}"))
}

fn checksum(page: &str) -> String {
    ledger::checksum("page", page.as_bytes()).expect("reading from memory does not fail")
}
