//! The roster, with each student's grade and status filled in.

use super::text::visible;
use crate::grades::{Grade, Mark};
use crate::input::roster::Roster;
use crate::input::sheet::Sheet;
use crate::login::fold;
use crate::outcome::Outcome;

/// The headings, folded, of a column that may be waiting for each.
const GRADE_HEADINGS: &[&str] = &["grade", "calificacion", "calif", "nota"];
const STATUS_HEADINGS: &[&str] = &["status", "estado"];

/// Statuses, in English and in Spanish.
const PLAYED: [&str; 2] = ["played", "jugó"];
const REJECTED: [&str; 2] = ["rejected", "rechazado"];

/// Whether a sheet that starts so has been filled in here, wherever its columns are.
pub fn is_filled(start: &str) -> bool {
    let mut cells = start.split([',', ';', '\t', '\r', '\n']);
    cells.any(|cell| PLAYED.contains(&cell) || REJECTED.contains(&cell))
}

/// A student who handed in a file and is not in the roster gets a row at the end.
pub fn fill(roster: &Roster, outcome: &Outcome) -> Sheet {
    let (language, grades) = (outcome.language, &outcome.results.grades);
    let mut sheet = roster.sheet.clone();
    let mut width = sheet.rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut column = |headings, name| column(roster, &mut sheet, &mut width, headings, name);
    let grade_column = column(GRADE_HEADINGS, language.pick("grade", "calificación"));
    let status_column = column(STATUS_HEADINGS, language.pick("status", "estado"));

    let mut filled = Vec::new();
    for (row, owner) in &roster.students {
        let grade = grades.iter().find(|grade| Some(&grade.owner) == owner.as_ref());
        let status = match grade {
            None => language.pick("missing", "no entregó"),
            Some(Grade { basis: None, .. }) => language.pick(REJECTED[0], REJECTED[1]),
            Some(_) => language.pick(PLAYED[0], PLAYED[1]),
        };
        filled.push((*row, grade.map_or(Mark::default(), |grade| grade.mark), status));
    }
    for grade in grades.iter().filter(|grade| !roster.lists(&grade.owner)) {
        filled.push((
            sheet.rows.len(),
            grade.mark,
            language.pick("not in roster", "no está en la lista"),
        ));
        let mut row = vec![String::new(); width];
        row[roster.key_columns.start] = visible(&grade.owner);
        sheet.rows.push(row);
    }
    // A spreadsheet separates cells with semicolons where numbers have a decimal comma.
    let decimal_mark = if sheet.separator == ';' { "," } else { "." };
    sheet
        .rows
        .iter_mut()
        .filter(|row| !row.is_empty())
        .for_each(|row| row.resize(width, String::new()));
    for (row, mark, status) in filled {
        sheet.rows[row][grade_column] = mark.to_string().replace('.', decimal_mark);
        sheet.rows[row][status_column] = status.into();
    }
    sheet
}

/// The column under one of `headings`, if no student has anything in it. Else a new one.
fn column(
    roster: &Roster,
    sheet: &mut Sheet,
    width: &mut usize,
    headings: &[&str],
    name: &str,
) -> usize {
    let cells = roster.heading.map_or(&[][..], |row| &sheet.rows[row]);
    let is_vacant = |&column: &usize| {
        let mut taken = roster.students.iter().filter_map(|&(row, _)| sheet.rows[row].get(column));
        headings.contains(&fold(&cells[column]).as_str())
            && taken.all(|cell| ["", "-"].contains(&cell.trim()))
    };
    if let Some(column) = (0..cells.len()).find(is_vacant) {
        return column;
    }
    let is_taken = cells.iter().any(|cell| fold(cell) == fold(name));
    if let Some(row) = roster.heading {
        sheet.rows[row].resize(*width, String::new());
        sheet.rows[row].push(if is_taken { format!("rps {name}") } else { name.into() });
    }
    *width += 1;
    *width - 1
}
