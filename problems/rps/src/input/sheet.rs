//! A table of text, as a spreadsheet saves it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use csv_core::{ReadFieldResult, ReaderBuilder};

use super::text;

/// What Windows-1252 has at 0x80 to 0x9F, where Latin-1 has control codes.
const WINDOWS_LETTERS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";

#[derive(Clone)]
pub struct Sheet {
    /// A blank line is a row with no cells.
    pub rows: Vec<Vec<String>>,
    pub separator: char,
    /// Whether it began with Excel's `sep=;`.
    pub names_separator: bool,
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Self> {
        let hint = if path.is_file() { "; save it from the spreadsheet as CSV" } else { "" };
        let text = text::read_file(path).map_err(|why| anyhow!("{}{hint}", why.en))?;
        let windows = |c: char| WINDOWS_LETTERS.chars().nth((c as usize).checked_sub(0x80)?);
        let text: String = text.chars().map(|c| windows(c).unwrap_or(c)).collect();
        let (separator, body, names_separator) = match text.as_bytes() {
            [b's', b'e', b'p', b'=', separator, b'\n', body @ ..] => (*separator, body, true),
            body => (guess_separator(body), body, false),
        };
        Ok(Self { rows: parse(body, separator)?, separator: separator.into(), names_separator })
    }
}

/// The one that splits the most rows alike. A comma is last, since names and numbers hold commas.
fn guess_separator(text: &[u8]) -> u8 {
    let rows_alike = |separator| {
        let mut widths = BTreeMap::new();
        for row in parse(text, separator).unwrap_or_default().iter().filter(|row| row.len() > 1) {
            *widths.entry(row.len()).or_insert(0) += 1;
        }
        widths.into_values().max()
    };
    let scored = [b',', b';', b'\t'].into_iter().filter_map(|one| Some((rows_alike(one)?, one)));
    scored.max_by_key(|&(rows, _)| rows).map_or(b',', |(_, separator)| separator)
}

fn parse(text: &[u8], separator: u8) -> Result<Vec<Vec<String>>> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let text = [text.trim_ascii_end(), b"\n"].concat();
    let (mut rest, mut cell) = (&text[..], vec![0; text.len()]);
    let (mut rows, mut row) = (Vec::new(), Vec::new());
    while !rest.is_empty() {
        // The reader would skip a blank line.
        if let (true, [b'\n', after @ ..]) = (row.is_empty(), rest) {
            rows.push(Vec::new());
            rest = after;
            continue;
        }
        // It would also take a quote after a space, as in `ana, "Ruiz, Ana"`, for a letter.
        let spaces = rest.iter().take_while(|&&byte| byte == b' ').count();
        if rest.get(spaces) == Some(&b'"') {
            rest = &rest[spaces..];
        }
        let (result, read, written) = reader.read_field(rest, &mut cell);
        let ReadFieldResult::Field { record_end } = result else {
            bail!("row {}: a quote is never closed", rows.len() + 1);
        };
        rest = &rest[read..];
        row.push(String::from_utf8_lossy(&cell[..written]).into_owned());
        if record_end {
            rows.push(std::mem::take(&mut row));
        }
    }
    Ok(rows)
}
