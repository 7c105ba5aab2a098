//! The roster, with each student's grade and status filled in, and the reason for a 0 or a forfeit.

use super::text::visible;
use crate::grades::{Grade, Mark};
use crate::input::roster::Roster;
use crate::input::sheet::Sheet;
use crate::language::{Message, message};
use crate::login::fold;
use crate::outcome::Outcome;

/// The headings, folded, of a column that may be waiting for a grade, a status or a comment.
const GRADE_HEADINGS: &[&str] = &["grade", "calificacion", "calif", "nota"];
const STATUS_HEADINGS: &[&str] = &["status", "estado"];
const MOODLE_COMMENT_HEADINGS: &[&str] = &["feedbackcomments", "comentariosderetroalimentacion"];

/// Statuses, in English and in Spanish.
const PLAYED: [&str; 2] = ["played", "jugó"];
const REJECTED: [&str; 2] = ["rejected", "rechazado"];

/// What goes into one student's row.
struct Filling {
    row: usize,
    mark: Mark,
    status: &'static str,
    reason: Option<Message>,
}

/// A copy of the roster's sheet, in which every row but a blank line has all of the columns.
struct Gradebook<'a> {
    roster: &'a Roster,
    sheet: Sheet,
    width: usize,
}

/// Whether a sheet that starts so has been filled in here, wherever its columns are.
pub fn is_filled(start: &str) -> bool {
    let mut cells = start.split([',', ';', '\t', '\r', '\n']);
    cells.any(|cell| PLAYED.contains(&cell) || REJECTED.contains(&cell))
}

/// A student who handed in a file and is not in the roster gets a row at the end.
pub fn fill(roster: &Roster, outcome: &Outcome) -> Sheet {
    let (language, grades) = (outcome.language, &outcome.results.grades);
    let mut book = Gradebook::of(roster);
    let mut fillings = Vec::new();
    for student in roster.student_rows() {
        let grade = grades.iter().find(|grade| Some(&grade.owner) == student.owner.as_ref());
        fillings.push(Filling::of(student.index, grade, outcome));
    }
    for grade in grades.iter().filter(|grade| !roster.lists(&grade.owner)) {
        let row = book.add_row(&grade.owner);
        let status = language.pick("not in roster", "no está en la lista");
        fillings.push(Filling { status, ..Filling::of(row, Some(grade), outcome) });
    }

    // A spreadsheet separates cells with semicolons where numbers have a decimal comma.
    let decimal_mark = if book.sheet.separator == ';' { "," } else { "." };
    let grade_column = book.column(GRADE_HEADINGS, language.pick("grade", "calificación"));
    let status_column = book.column(STATUS_HEADINGS, language.pick("status", "estado"));
    for Filling { row, mark, status, .. } in &fillings {
        book.sheet.rows[*row][grade_column] = mark.to_string().replace('.', decimal_mark);
        book.sheet.rows[*row][status_column] = (*status).into();
    }

    if fillings.iter().any(|filling| filling.reason.is_some()) {
        let moodles = book.vacant_column(MOODLE_COMMENT_HEADINGS);
        let column = moodles.unwrap_or_else(|| book.add_column(language.pick("reason", "motivo")));
        for Filling { row, reason, .. } in &fillings {
            let Some(reason) = reason else { continue };
            let text = visible(reason.get(language));
            book.sheet.rows[*row][column] = if moodles.is_some() { as_html(&text) } else { text };
        }
    }
    book.sheet
}

/// Moodle shows a comment as HTML, where `<stdio.h>` would vanish.
fn as_html(text: &str) -> String {
    maud::html! { (text) }.into_string()
}

impl Filling {
    /// A student who handed in nothing has no grade.
    fn of(row: usize, grade: Option<&Grade>, outcome: &Outcome) -> Self {
        let language = outcome.language;
        let Some(Grade { owner, mark, basis, .. }) = grade else {
            let reason = Some(message!("handed in no file", "no entregó ningún archivo"));
            let status = language.pick("missing", "no entregó");
            return Self { row, mark: Mark::default(), status, reason };
        };
        let [english, spanish] = if basis.is_some() { PLAYED } else { REJECTED };
        let status = language.pick(english, spanish);
        Self { row, mark: *mark, status, reason: outcome.remark(owner) }
    }
}

impl<'a> Gradebook<'a> {
    fn of(roster: &'a Roster) -> Self {
        let sheet = roster.sheet.clone();
        let width = sheet.rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut book = Self { roster, sheet, width };
        book.pad_rows();
        book
    }

    fn pad_rows(&mut self) {
        for row in self.sheet.rows.iter_mut().filter(|row| !row.is_empty()) {
            row.resize(self.width, String::new());
        }
    }

    /// Returns the index of the new row.
    fn add_row(&mut self, login: &str) -> usize {
        let mut row = vec![String::new(); self.width];
        row[self.roster.key_columns.start] = visible(login);
        self.sheet.rows.push(row);
        self.sheet.rows.len() - 1
    }

    /// The vacant column under one of `headings`, or else a new one under `name`.
    fn column(&mut self, headings: &[&str], name: &str) -> usize {
        self.vacant_column(headings).unwrap_or_else(|| self.add_column(name))
    }

    /// A column under one of `headings` in which no student has anything.
    fn vacant_column(&self, headings: &[&str]) -> Option<usize> {
        let titles = &self.sheet.rows[self.roster.heading?];
        (0..self.width).find(|&column| {
            let students = self.roster.student_rows().iter();
            let mut cells = students.map(|student| self.sheet.rows[student.index][column].trim());
            headings.contains(&fold(&titles[column]).as_str())
                && cells.all(|cell| cell.is_empty() || cell == "-")
        })
    }

    /// Returns the index of the new column. If `name` is taken, it is called `rps NAME`, or else
    /// `rps NAME 2`, and so on.
    fn add_column(&mut self, name: &str) -> usize {
        let column = self.width;
        self.width += 1;
        self.pad_rows();
        if let Some(heading) = self.roster.heading {
            let titles = &mut self.sheet.rows[heading];
            let is_free = |name: &String| titles.iter().all(|title| fold(title) != fold(name));
            let numbered = (2..).map(|number| format!("rps {name} {number}"));
            let mut names = [name.into(), format!("rps {name}")].into_iter().chain(numbered);
            titles[column] = names.find(is_free).expect("the names never run out");
        }
        column
    }
}
