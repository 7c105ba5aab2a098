//! The gradebook: which of its rows are students, and which row each hand-in belongs to.
//!
//! `columns` finds where the logins and the names are, and `matching` uses them to give each
//! hand-in its row.

mod clues;
mod columns;
mod matching;

use std::ops::Range;

use super::sheet::Sheet;
use crate::language::{Message, message};
pub use clues::Clues;
use columns::{Columns, filled, is_among};

/// How a row that sums up the class begins, folded.
const SUMMARY_HEADINGS: &str = "average mean median total pointspossible overallaverage \
    promedio promediogeneral media mediana maximo minimo";

pub struct Roster {
    pub sheet: Sheet,
    /// The row of headings, if there is one.
    pub heading: Option<usize>,
    /// The columns that tell best who a row is.
    pub key_columns: Range<usize>,
    student_rows: Vec<StudentRow>,
}

#[derive(Clone)]
pub struct StudentRow {
    /// Its position in the sheet.
    pub index: usize,
    pub full_name: Option<String>,
    /// The cell under a heading such as `login` or `usuario`.
    pub login: Option<String>,
    /// The cells that may hold the login: that one, a student number, an address up to its `@`.
    pub ids: Vec<String>,
    /// Whether a hand-in took it only because its login is somewhere in a function's name.
    pub is_in_doubt: bool,
    /// Whom its student is graded under, if they handed anything in.
    pub owner: Option<String>,
}

impl Roster {
    /// The roster, and the row of each hand-in that has one. No row has an owner yet.
    pub fn new(
        sheet: Sheet,
        hand_ins: &[Clues],
    ) -> Result<(Self, Vec<Option<StudentRow>>), Message> {
        let rows = &sheet.rows;
        let Some(columns) = Columns::find(rows, hand_ins) else {
            let example = hand_ins.first().map_or("", Clues::name);
            return Err(message!(
                "no column holds the students' logins or names, such as {example}",
                "ninguna columna tiene los logins o los nombres de los estudiantes, como {example}"
            ));
        };
        let places = matching::assign(rows, &columns, hand_ins)?;
        let taken: Vec<_> = places.iter().flatten().map(|found| found.index).collect();

        let first_found = taken.iter().copied().min().unwrap_or(0);
        let heading = columns.heading.or_else(|| unnamed_heading(rows, first_found));
        let body_start = match heading {
            Some(heading) => heading + 1,
            None if is_bare_list(rows) => 0,
            None => first_found,
        };
        let is_student = |&index: &usize| {
            taken.contains(&index)
                || index >= body_start && looks_like_a_student(&rows[index], &columns)
        };
        let student_row = |index: usize| StudentRow {
            index,
            full_name: columns.full_name(&rows[index]),
            login: columns.login(&rows[index]),
            ids: columns.ids(&rows[index]),
            is_in_doubt: places.iter().flatten().any(|row| row.index == index && row.is_in_doubt),
            owner: None,
        };
        let student_rows = (0..rows.len()).filter(is_student).map(student_row).collect();
        let rows_of_hand_ins =
            places.iter().map(|place| place.map(|found| student_row(found.index))).collect();
        let roster = Self { sheet, heading, key_columns: columns.key, student_rows };
        Ok((roster, rows_of_hand_ins))
    }

    pub fn student_rows(&self) -> &[StudentRow] {
        &self.student_rows
    }

    /// `index` is a row's position in the sheet.
    pub fn set_owner(&mut self, index: usize, owner: &str) {
        if let Some(row) = self.student_rows.iter_mut().find(|row| row.index == index) {
            row.owner = Some(owner.into());
        }
    }

    pub fn lists(&self, owner: &str) -> bool {
        self.student_rows.iter().any(|row| row.owner.as_deref() == Some(owner))
    }

    /// Those who handed in nothing, as the roster calls them.
    pub fn missing(&self) -> Vec<String> {
        let mut names = Vec::new();
        for student in self.student_rows.iter().filter(|row| row.owner.is_none()) {
            let row = &self.sheet.rows[student.index];
            let key_cells = row.get(self.key_columns.clone()).unwrap_or_default();
            let cells = if filled(key_cells).next().is_some() { key_cells } else { row };
            names.push(filled(cells).collect::<Vec<_>>().join(" "));
        }
        names
    }
}

fn is_bare_list(rows: &[Vec<String>]) -> bool {
    rows.iter().all(|row| row.len() < 2)
}

/// Headings that are not known are the first row above the students that is as full as theirs,
/// which a title is not. In a bare list, such a row is a student.
fn unnamed_heading(rows: &[Vec<String>], first_student: usize) -> Option<usize> {
    if is_bare_list(rows) {
        return None;
    }
    let cells = filled(&rows[first_student]).count();
    rows[..first_student].iter().position(|row| filled(row).count() >= cells)
}

/// Whether a row below the headings, for which nothing was handed in, is somebody.
fn looks_like_a_student(row: &[String], columns: &Columns) -> bool {
    if filled(row).next().is_some_and(|first| is_among(SUMMARY_HEADINGS, first)) {
        return false;
    }
    let has_key = row.get(columns.key.start).is_some_and(|cell| !cell.trim().is_empty());
    let cells_with_letters = filled(row).filter(|cell| cell.contains(char::is_alphabetic));
    has_key || cells_with_letters.count() > 1
}
