//! The grades, for a spreadsheet.

use super::{Outcome, printable};

pub fn render(outcome: &Outcome) -> String {
    let rows =
        outcome.grades.iter().map(|grade| format!("{},{}\r\n", cell(&grade.owner), grade.mark));
    let text = "owner,grade\r\n".to_owned() + &rows.collect::<String>();
    // Excel reads UTF-8 only after a byte order mark, which other readers would rather not meet.
    if text.is_ascii() { text } else { format!("\u{FEFF}{text}") }
}

/// A cell that stays text. An apostrophe goes wherever a formula could start, which includes
/// after a semicolon: that is the separator in much of the world.
fn cell(text: &str) -> String {
    let defuse =
        |part: &str| match part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
            true => format!("'{part}"),
            false => part.to_owned(),
        };
    let text = printable(text).split(';').map(defuse).collect::<Vec<_>>().join(";");
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

#[cfg(test)]
mod tests {
    use super::cell;

    #[test]
    fn a_login_never_becomes_a_formula_or_another_cell() {
        assert_eq!(cell("j.perez-2"), "j.perez-2");
        assert_eq!(cell("=1+1"), "'=1+1");
        assert_eq!(cell("@SUM(1,2)"), "\"'@SUM(1,2)\"");
        assert_eq!(cell("a;-1"), "\"a;'-1\"");
        assert_eq!(cell("\t=1\n\"x"), "\"\\t=1\\n\"\"x\"");
    }
}
