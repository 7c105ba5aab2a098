//! A checksum that a page carries in its head. It proves the page untouched where the ledger
//! cannot, as on another machine.

use super::ledger;

const OPENING: &str = "<meta name=\"checksum\" content=\"";
const CLOSING: &str = "\">";

pub fn sealed(page: &str) -> String {
    let seal = format!("{OPENING}{}{CLOSING}", checksum(page));
    page.replacen("</head>", &format!("{seal}</head>"), 1)
}

/// False for a file with no seal, such as a page of an earlier release.
pub fn is_intact(file: &[u8]) -> bool {
    let page = String::from_utf8_lossy(file);
    let Some((before, rest)) = page.split_once(OPENING) else { return false };
    let (seal, after) = rest.split_once(CLOSING).unwrap_or_default();
    seal == checksum(&format!("{before}{after}"))
}

fn checksum(page: &str) -> String {
    ledger::checksum("page", page.as_bytes()).expect("reading from memory does not fail")
}
