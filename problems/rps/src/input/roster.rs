//! The gradebook, and which of its rows is which student.
//!
//! No two schools name their columns alike, so a column is known mainly by what it holds.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::sheet::Sheet;
use super::source::Source;
use crate::login::fold;

/// Headings, folded, of a column that may hold logins, and of one that holds names.
const LOGIN_HEADINGS: &str = "login user username userid usuario nombredeusuario owner cuenta clave \
    matricula id idnumber numerodeid sisloginid email emailaddress correo correoelectronico \
    direcciondecorreo direccionemail";
const NAME_HEADINGS: &str = "name fullname firstname lastname surname student identifier nombre \
    nombres nombrecompleto apellido apellidos alumno estudiante identificador";
/// How a row that sums up the class begins, folded.
const SUMMARY_HEADINGS: &str = "average mean median total pointspossible overallaverage \
    promedio promediogeneral media mediana maximo minimo";

pub struct Roster {
    pub sheet: Sheet,
    /// The row of headings, if there is one.
    pub heading: Option<usize>,
    /// The columns that tell best who a row is.
    pub key_columns: Range<usize>,
    /// The rows that are students, each with the owner of their file if they handed one in.
    pub students: Vec<(usize, Option<String>)>,
    student_rows: Vec<StudentRow>,
}

pub struct StudentRow {
    /// Its position in the sheet.
    pub index: usize,
    /// Whom its student is graded under, if they handed anything in.
    pub owner: Option<String>,
}

/// The ways to know a student, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    /// `Participant 123`, in Moodle's grading worksheet.
    Participant,
    /// A full name, in any order and over up to three columns.
    Name,
    /// Alone, or before the `@` of an address.
    Login,
}

impl Key {
    fn of_student(self, source: &Source) -> Option<String> {
        let participant = source.participant.as_ref();
        match self {
            Self::Participant => Some(participant?.id.clone()),
            Self::Name => self.of_text(participant.map_or(&source.owner, |who| &who.name)),
            Self::Login => self.of_text(&source.owner),
        }
    }

    fn of_text(self, text: &str) -> Option<String> {
        let key = match self {
            Self::Participant => {
                fold(text).strip_prefix("participant")?.trim_start_matches('e').into()
            }
            Self::Name => {
                let words = text.split([' ', ',', '-', '_']).map(fold);
                let mut words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
                words.sort();
                (words.len() > 1).then(|| words.join(" "))?
            }
            // A spreadsheet drops the zeros before a number.
            Self::Login => fold(text.split('@').next()?).trim_start_matches('0').into(),
        };
        Some(key).filter(|key: &String| !key.is_empty())
    }
}

/// One way to read the rows, and the rows that it gives for each student.
struct Reading {
    key: Key,
    columns: Range<usize>,
    rows: Vec<Vec<usize>>,
}

impl Reading {
    fn found(&self) -> usize {
        self.rows.iter().filter(|rows| !rows.is_empty()).count()
    }
}

impl Roster {
    pub fn read(path: &Path, class: &[Source]) -> Result<Self> {
        let roster = Sheet::read(path)
            .map_err(|why| anyhow::anyhow!(why.en))
            .and_then(|sheet| Self::new(sheet, class));
        roster.with_context(|| format!("cannot use the roster {}", path.display()))
    }

    fn new(sheet: Sheet, class: &[Source]) -> Result<Self> {
        let rows = &sheet.rows;
        let named_heading = named_heading(rows);
        let readings = readings(rows, named_heading, class);
        let Some(best) = readings.iter().max_by_key(|reading| reading.found()) else {
            let example = class.first().map_or("", |source| &source.owner);
            bail!("no column holds the students' logins or names, such as {example}");
        };
        let owners = assign(&readings, rows, class)?;
        let key_columns = best.columns.clone();

        // Under headings that are not known, titles are told by being shorter than a student's row.
        let first = owners.iter().position(Option::is_some).unwrap_or_default();
        let is_full = |row: &Vec<String>| filled(row).count() >= filled(&rows[first]).count();
        // In a single column, a first cell that is no known heading is a student.
        let is_list = rows.iter().all(|row| row.len() < 2);
        let heading =
            named_heading.or_else(|| rows[..first].iter().position(is_full).filter(|_| !is_list));
        let start = heading.map_or(if is_list { 0 } else { first }, |row| row + 1);
        let is_student = |&(index, ref owner): &(usize, Option<String>)| {
            let words = filled(&rows[index]).filter(|cell| cell.contains(char::is_alphabetic));
            let has_key =
                rows[index].get(key_columns.start).is_some_and(|cell| !cell.trim().is_empty());
            let first_cell = filled(&rows[index]).next();
            let is_summary = first_cell.is_some_and(|cell| is_among(SUMMARY_HEADINGS, cell));
            owner.is_some() || index >= start && !is_summary && (has_key || words.count() > 1)
        };
        let students: Vec<_> = owners.into_iter().enumerate().filter(is_student).collect();
        let student_rows =
            students.iter().cloned().map(|(index, owner)| StudentRow { index, owner }).collect();
        Ok(Self { sheet, heading, key_columns, students, student_rows })
    }

    pub fn student_rows(&self) -> &[StudentRow] {
        &self.student_rows
    }

    pub fn lists(&self, owner: &str) -> bool {
        self.students.iter().any(|(_, listed)| listed.as_deref() == Some(owner))
    }

    /// Those who handed in nothing, as the roster calls them.
    pub fn missing(&self) -> Vec<String> {
        let name = |&(index, _): &(usize, _)| {
            let row = &self.sheet.rows[index];
            let key: Vec<_> =
                filled(row.get(self.key_columns.clone()).unwrap_or_default()).collect();
            if key.is_empty() { filled(row).collect() } else { key }.join(" ")
        };
        self.students.iter().filter(|(_, owner)| owner.is_none()).map(name).collect()
    }
}

fn filled(row: &[String]) -> impl Iterator<Item = &str> {
    row.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
}

fn is_among(headings: &str, cell: &str) -> bool {
    let cell = fold(cell);
    headings.split_ascii_whitespace().any(|heading| heading == cell)
}

/// The first of the rows that have the most known headings.
fn named_heading(rows: &[Vec<String>]) -> Option<usize> {
    let count = |row, headings| filled(row).filter(|cell| is_among(headings, cell)).count();
    let scores = rows.iter().map(|row| 2 * count(row, LOGIN_HEADINGS) + count(row, NAME_HEADINGS));
    let best = scores.enumerate().rev().max_by_key(|&(_, score)| score);
    best.filter(|&(_, score)| score > 0).map(|(index, _)| index)
}

/// For each key, the columns that find the most students. Logins are sought in every column that
/// is headed as theirs, and only failing that in another: `ana` is also a first name.
fn readings(rows: &[Vec<String>], heading: Option<usize>, class: &[Source]) -> Vec<Reading> {
    let read = |key: Key, columns: Range<usize>| {
        let key_of = |row: &Vec<String>| key.of_text(&row.get(columns.clone())?.join(" "));
        let keys: Vec<_> = rows.iter().map(key_of).collect();
        let rows_of = |source| {
            let wanted = key.of_student(source);
            let body = heading.map_or(0, |row| row + 1)..rows.len();
            body.filter(|&row| wanted.is_some() && keys[row] == wanted).collect()
        };
        Reading { key, rows: class.iter().map(rows_of).collect(), columns }
    };
    let is_headed = |reading: &Reading| {
        let cell = heading.and_then(|row| rows[row].get(reading.columns.start));
        reading.key == Key::Login && cell.is_some_and(|cell| is_among(LOGIN_HEADINGS, cell))
    };
    let width = rows.iter().map(Vec::len).max().unwrap_or(0).min(100);
    let mut chosen = Vec::new();
    for (key, widest) in [(Key::Participant, 1), (Key::Name, 3), (Key::Login, 1)] {
        let spans = (1..=widest).flat_map(|span| (0..width).map(move |start| start..start + span));
        let mut all: Vec<_> =
            spans.map(|columns| read(key, columns)).filter(|r| r.found() > 0).collect();
        all.sort_by_key(|reading| std::cmp::Reverse((is_headed(reading), reading.found())));
        all.truncate(all.iter().filter(|reading| is_headed(reading)).count().max(1));
        chosen.extend(all);
    }
    chosen
}

/// The owner of each row. A student takes the first row that some reading gives them alone.
fn assign(
    readings: &[Reading],
    rows: &[Vec<String>],
    class: &[Source],
) -> Result<Vec<Option<String>>> {
    let mut owners: Vec<Option<String>> = vec![None; rows.len()];
    let mut is_placed = vec![false; class.len()];
    let mut doubts = Vec::new();
    // A row that spells a login exactly is not for one that differs from it in punctuation.
    for (reading, is_exact) in
        readings.iter().flat_map(|reading| [(reading, true), (reading, false)])
    {
        for (student, source) in class.iter().enumerate() {
            let fits = |row: &usize| {
                let cell = rows[*row][reading.columns.start].trim();
                owners[*row].is_none() && (!is_exact || cell == source.owner)
            };
            match reading.rows[student].iter().copied().filter(fits).collect::<Vec<_>>()[..] {
                _ if is_placed[student] => {}
                [] => {}
                [row] => (owners[row], is_placed[student]) = (Some(source.owner.clone()), true),
                [first, second, ..] => doubts.push((student, first + 1, second + 1)),
            }
        }
    }
    if let Some((student, first, second)) = doubts.into_iter().find(|doubt| !is_placed[doubt.0]) {
        bail!("rows {first} and {second} could both be {}; keep one", class[student].owner);
    }
    Ok(owners)
}
