//! The grades, for a spreadsheet.

use super::gradebook;
use super::text::visible;
use crate::input::sheet::Sheet;
use crate::outcome::Outcome;

pub fn render(outcome: &Outcome) -> String {
    if let Some(roster) = &outcome.roster {
        return write(&gradebook::fill(roster, outcome));
    }
    let grades = outcome.results.grades.iter();
    let mut rows = vec![vec!["owner".into(), "grade".into()]];
    rows.extend(grades.map(|grade| vec![visible(&grade.owner), grade.mark.to_string()]));
    write(&Sheet { rows, separator: ',', names_separator: false })
}

fn write(Sheet { rows, separator, names_separator }: &Sheet) -> String {
    let mut text = if *names_separator { format!("sep={separator}\r\n") } else { String::new() };
    for row in rows {
        let cells: Vec<_> = row.iter().map(|text| cell(text, *separator)).collect();
        text += &(cells.join(&separator.to_string()) + "\r\n");
    }
    // Excel reads UTF-8 only after a byte order mark, which other readers would rather not meet.
    if text.is_ascii() { text } else { format!("\u{FEFF}{text}") }
}

/// A cell that stays text. An apostrophe goes wherever a formula could start, which includes
/// after a semicolon: that is the separator in much of the world.
fn cell(text: &str, separator: char) -> String {
    // A negative number is no formula, and nor is the dash that Moodle writes for no grade.
    let is_number = |rest: &str| rest.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',');
    let defuse = |part: &str| {
        let is_formula =
            part.trim_start_matches([' ', '"', '\n']).starts_with(['=', '+', '-', '@']);
        if is_formula && !text.strip_prefix('-').is_some_and(is_number) {
            format!("'{part}")
        } else {
            part.into()
        }
    };
    let lines: Vec<_> = text.split('\n').map(visible).collect();
    let text = lines.join("\n").split(';').map(defuse).collect::<Vec<_>>().join(";");
    if text.contains([separator, ';', '"', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::cell;

    #[test]
    fn a_cell_never_becomes_a_formula_or_another_cell() {
        for (text, written) in [
            ("j.perez-2", "j.perez-2"),
            ("=1+1", "'=1+1"),
            ("-1+1", "'-1+1"),
            ("-1.5", "-1.5"),
            ("-", "-"),
            ("@SUM(1,2)", "\"'@SUM(1,2)\""),
            ("a;-1", "\"a;'-1\""),
            ("\t=1\n\"x", "\"\\t=1\n\"\"x\""),
        ] {
            assert_eq!(cell(text, ','), written);
        }
    }
}
