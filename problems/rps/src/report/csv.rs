//! The grades, for a spreadsheet.

use super::text::visible;
use super::{gradebook, spreadsheet};
use crate::grades::Grade;
use crate::input::sheet::Sheet;
use crate::outcome::Outcome;

/// The first line where there is no roster.
pub const HEADING: &str = "owner,grade";

pub fn render(outcome: &Outcome) -> String {
    spreadsheet::with_byte_order_mark(match &outcome.roster {
        Some(roster) => in_its_own_dialect(&gradebook::fill(roster, outcome)),
        None => {
            let row = |grade: &Grade| vec![visible(&grade.owner), grade.mark.to_string()];
            let rows = Vec::from_iter(outcome.results.grades.iter().map(row));
            format!("{HEADING}\r\n{}", spreadsheet::table(&rows, b','))
        }
    })
}

fn in_its_own_dialect(Sheet { rows, separator, names_separator }: &Sheet) -> String {
    let first_line = if *names_separator { format!("sep={separator}\r\n") } else { String::new() };
    first_line + &spreadsheet::table(rows, *separator as u8)
}
