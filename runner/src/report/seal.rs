//! A checksum that a report carries in itself. It proves the report untouched where the ledger
//! cannot, as in CI or in another checkout.

use super::ledger;

/// How a format writes the checksum, where its readers pass over it.
pub struct Seal {
    pub opening: &'static str,
    pub closing: &'static str,
    /// The seal goes before this, the document's last piece, and so after all of the users' text.
    pub document_end: &'static str,
}

impl Seal {
    pub const fn comment_before(document_end: &'static str) -> Self {
        Self { opening: "<!-- checksum ", closing: " -->", document_end }
    }

    pub fn put_on(&self, document: &str) -> String {
        let Self { opening, closing, document_end } = self;
        let end = document.rfind(document_end).expect("every document of the format ends so");
        let (body, end) = document.split_at(end);
        format!("{body}{opening}{}{closing}{end}", checksum(document))
    }

    /// False for a file with no seal, such as a report of an earlier release.
    pub fn is_intact(&self, file: &[u8]) -> bool {
        let text = String::from_utf8_lossy(file);
        let Some((body, rest)) = text.rsplit_once(self.opening) else { return false };
        let Some((stated, end)) = rest.split_once(self.closing) else { return false };
        stated == checksum(&format!("{body}{end}"))
    }
}

fn checksum(document: &str) -> String {
    ledger::checksum("seal", document.as_bytes()).expect("reading from memory does not fail")
}
