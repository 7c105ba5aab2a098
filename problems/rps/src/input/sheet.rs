//! A table of text, as a spreadsheet saves it.

use std::collections::BTreeMap;
use std::path::Path;

use super::text;
use crate::language::{Message, message};

/// A row that is added after the last. The reader takes a quote that is never closed without
/// complaint, but such a quote swallows this row.
const END_MARK: &str = "end";

#[derive(Clone)]
pub struct Sheet {
    /// A blank line is a row with no cells.
    pub rows: Vec<Vec<String>>,
    pub separator: char,
    /// Whether it began with Excel's `sep=;`.
    pub names_separator: bool,
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Self, Message> {
        let text = match text::read_file(path) {
            Ok(text) => text,
            Err(why) if !path.is_file() => return Err(why),
            Err(why) => {
                return Err(message!(
                    "{}; save it from the spreadsheet as CSV",
                    "{}; guárdala como CSV desde la hoja de cálculo",
                    why
                ));
            }
        };
        if text.trim().is_empty() {
            return Err(message!("it is empty", "está vacía"));
        }
        if let [b's', b'e', b'p', b'=', separator, b'\n', ..] = *text.as_bytes() {
            let rows = parse(&text["sep=;\n".len()..], separator)?;
            return Ok(Self { rows, separator: separator.into(), names_separator: true });
        }
        let separator = guess_separator(&text);
        let rows = parse(&text, separator)?;
        Ok(Self { rows, separator: separator.into(), names_separator: false })
    }
}

/// The one that splits the most rows alike. A comma loses a tie, since names and numbers hold commas.
fn guess_separator(text: &str) -> u8 {
    let (mut best, mut most_rows) = (b',', 1);
    for separator in [b',', b';', b'\t'] {
        let mut rows_by_width = BTreeMap::new();
        for row in parse(text, separator).unwrap_or_default() {
            if row.len() > 1 {
                *rows_by_width.entry(row.len()).or_insert(0) += 1;
            }
        }
        let rows_alike = rows_by_width.into_values().max().unwrap_or(0);
        if rows_alike >= most_rows {
            (best, most_rows) = (separator, rows_alike);
        }
    }
    best
}

fn parse(text: &str, separator: u8) -> Result<Vec<Vec<String>>, Message> {
    let text = without_spaces_before_quotes(text.trim_ascii_end(), separator.into());
    let text = format!("{text}\n{END_MARK}");
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());

    let mut rows: Vec<Vec<String>> = Vec::new();
    for record in reader.records() {
        let record = record.map_err(|error| text::system_error(error.into()))?;
        // The reader skips blank lines, and counts them as the start of the next record.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let blank_lines = text.bytes().skip(start).take_while(|&byte| byte == b'\n');
        rows.extend(blank_lines.map(|_| Vec::new()));
        rows.push(record.iter().map(str::to_owned).collect());
    }
    let last = rows.len();
    if rows.pop().is_none_or(|row| row != [END_MARK]) {
        return Err(message!(
            "row {last}: a quote is never closed",
            "renglón {last}: hay unas comillas sin cerrar"
        ));
    }
    Ok(rows)
}

/// People type `ana, "Ruiz, Ana"`, and the reader would take a quote after a space for a letter.
fn without_spaces_before_quotes(text: &str, separator: char) -> String {
    let mut pieces: Vec<_> = text.split('"').collect();
    let quotes = pieces.len() - 1;
    // Every other piece lies outside quotes, and each but the last has a quote after it.
    for index in (0..quotes).step_by(2) {
        let trimmed = pieces[index].trim_end_matches(' ');
        if trimmed.ends_with([separator, '\n']) || index == 0 && trimmed.is_empty() {
            pieces[index] = trimmed;
        }
    }
    pieces.join("\"")
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn blank_lines_and_what_is_inside_quotes_are_kept() {
        let rows = parse("\na, \"b, \"\"c\"\"\n\nd\"\n\n\n5\" disk,\n", b',').unwrap();
        let expected: [&[&str]; 5] = [&[], &["a", "b, \"c\"\n\nd"], &[], &[], &["5\" disk", ""]];
        assert_eq!(rows, expected);
    }
}
