//! Writes CSV that is safe to open in a spreadsheet.
//!
//! The runner and rps install separately, so each has this file. Keep the two alike.

use csv::{Terminator, WriterBuilder};

use super::text::visible;

/// A row with no cells is a blank line.
pub fn table(rows: &[Vec<String>], separator: u8) -> String {
    rows.iter().map(|row| line(row, separator)).collect()
}

/// Excel reads UTF-8 only after a byte order mark, which other readers would rather not meet.
pub fn with_byte_order_mark(text: String) -> String {
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

fn line(cells: &[String], separator: u8) -> String {
    if cells.is_empty() {
        return "\r\n".to_owned();
    }
    // The writer quotes any cell with the comment character in it. Naming the semicolon keeps
    // such a cell whole in a spreadsheet that splits at both separators.
    let mut writer = WriterBuilder::new()
        .delimiter(separator)
        .terminator(Terminator::CRLF)
        .comment(Some(b';'))
        .from_writer(Vec::new());
    let cells = cells.iter().map(|cell| as_text(cell, separator));
    writer.write_record(cells).expect("writing to memory does not fail");
    let bytes = writer.into_inner().expect("writing to memory does not fail");
    String::from_utf8(bytes).expect("only text was written")
}

/// Puts an apostrophe wherever a formula could start. That is at the start of the cell, and also
/// wherever a spreadsheet that expects another separator would start a new one.
fn as_text(cell: &str, separator: u8) -> String {
    // A negative number is no formula, and nor is the dash that Moodle writes for no grade.
    let is_number = |rest: &str| rest.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',');
    if cell.strip_prefix('-').is_some_and(is_number) {
        return cell.to_owned();
    }
    let cell = Vec::from_iter(cell.split('\n').map(visible)).join("\n");
    let other_separators: &[char] = if separator == b',' { &[';'] } else { &[';', ','] };
    let mut text = String::new();
    for part in cell.split_inclusive(other_separators) {
        if part.trim_start_matches([' ', '"', '\n']).starts_with(['=', '+', '-', '@']) {
            text.push('\'');
        }
        text.push_str(part);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_never_becomes_a_formula_or_another_cell() {
        for (cell, separator, written) in [
            ("j.perez-2", b',', "j.perez-2"),
            ("=1+1", b',', "'=1+1"),
            (" +1", b',', "' +1"),
            ("-1+1", b',', "'-1+1"),
            ("-1.5", b',', "-1.5"),
            ("-1,5", b';', "-1,5"),
            ("-", b',', "-"),
            ("@SUM(1,2)", b',', "\"'@SUM(1,2)\""),
            ("a;-1", b',', "\"a;'-1\""),
            ("a,=1", b';', "a,'=1"),
            ("\t=1\n\"x", b',', "\"\\t=1\n\"\"x\""),
            ("\u{1b}[2J", b',', "\\x1b[2J"),
        ] {
            assert_eq!(table(&[vec![cell.to_owned()]], separator), format!("{written}\r\n"));
        }
    }
}
