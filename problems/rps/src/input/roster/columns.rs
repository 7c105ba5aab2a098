//! Finding the columns of a roster that say who a row is.
//!
//! No two schools name their columns alike, so a column is known mainly by what it holds: by how
//! many of the hand-ins it finds.

use std::collections::HashSet;
use std::ops::Range;

use super::clues::{Clues, Naming, login_key, name_key, participant_key, without_domain};
use crate::login::fold;

// Headings, folded.
/// Of a column that holds logins.
const LOGIN_HEADINGS: &str = "login user username usuario nombredeusuario owner";
/// Of a column that holds something which a class may use as its logins.
const ID_HEADINGS: &str = "userid cuenta clave matricula id idnumber numerodeid sisloginid email \
    emailaddress correo correoelectronico direcciondecorreo direccionemail";
/// Of a column that holds names, or a part of them.
const NAME_HEADINGS: &str = "name fullname firstname lastname surname student nombre nombres \
    nombrecompleto apellido apellidos apellidopaterno apellidomaterno alumno estudiante";
const PARTICIPANT_HEADINGS: &str = "identifier identificador";

/// Columns past this are not searched.
const MOST_COLUMNS: usize = 100;
/// A full name may be spread over a given name and two surnames.
const MOST_NAME_COLUMNS: usize = 3;

pub struct Columns {
    /// The row of headings, if some of them are known.
    pub heading: Option<usize>,
    /// Those that find the most hand-ins.
    pub key: Range<usize>,
    participant: Option<Range<usize>>,
    /// Those that hold a name by which hand-ins are found.
    name: Option<Range<usize>>,
    /// Those that are headed as names.
    headed_names: Vec<usize>,
    /// Those in which hand-ins are found by login.
    ids: Vec<usize>,
    /// The one of them that is headed as the login.
    login: Option<usize>,
}

/// Some columns side by side, and the number of hand-ins that they find.
#[derive(Clone)]
struct Span {
    columns: Range<usize>,
    found: usize,
}

impl Columns {
    /// `None` if no column finds anybody.
    pub fn find(rows: &[Vec<String>], hand_ins: &[Clues]) -> Option<Self> {
        let heading = named_heading(rows);
        let body = &rows[heading.map_or(0, |row| row + 1)..];
        let headings = heading.map_or(&[][..], |row| &rows[row]);
        let is_headed = |column: usize, known: &str| {
            headings.get(column).is_some_and(|cell| is_among(known, cell))
        };

        let has_id_heading =
            |column| is_headed(column, LOGIN_HEADINGS) || is_headed(column, ID_HEADINGS);

        let by_number = spans(body, 1, participant_key, hand_ins, |clues, _, keys| {
            clues.participant.as_ref().is_some_and(|number| keys.contains(number))
        });
        let by_name = spans(body, MOST_NAME_COLUMNS, name_key, hand_ins, |clues, _, keys| {
            let mut own = clues.full_names().into_iter().filter_map(|name| name_key(name));
            own.any(|key| keys.contains(&key))
        });
        let (participant, name) = (by_number.into_iter().next(), by_name.into_iter().next());

        let mut ids = spans(body, 1, login_key, hand_ins, |clues, column, keys| {
            // A column of surnames must not be taken for logins because `ruiz` is in `aruiz`.
            let naming = if has_id_heading(column) { Naming::Anywhere } else { Naming::Plain };
            let is_named = |function: &String| keys.iter().any(|key| naming.finds(key, function));
            clues.login_keys().iter().any(|key| keys.contains(key))
                || clues.functions.iter().any(is_named)
        });
        // A column with another heading serves only if none has these: `ana` is also a given name.
        if ids.iter().any(|span| has_id_heading(span.columns.start)) {
            ids.retain(|span| has_id_heading(span.columns.start));
        } else {
            ids.truncate(1);
        }

        let key = participant.iter().chain(&name).chain(&ids).max_by_key(|span| span.found)?;
        let ids: Vec<_> = ids.iter().map(|span| span.columns.start).collect();
        Some(Self {
            heading,
            key: key.columns.clone(),
            participant: participant.map(|span| span.columns),
            name: name.map(|span| span.columns),
            headed_names: (0..headings.len()).filter(|&c| is_headed(c, NAME_HEADINGS)).collect(),
            login: ids.iter().copied().find(|&column| is_headed(column, LOGIN_HEADINGS)),
            ids,
        })
    }

    pub fn participant_key(&self, row: &[String]) -> Option<String> {
        participant_key(&text_of(row, self.participant.clone()?))
    }

    pub fn name_key(&self, row: &[String]) -> Option<String> {
        name_key(&text_of(row, self.name.clone()?))
    }

    pub fn full_name(&self, row: &[String]) -> Option<String> {
        let name = match self.headed_names[..] {
            [] => text_of(row, self.name.clone()?),
            _ => text_of(row, self.headed_names.iter().copied()),
        };
        (!name.is_empty()).then_some(name)
    }

    /// An address is not taken for the login on the strength of its heading.
    pub fn login(&self, row: &[String]) -> Option<String> {
        let cell = row.get(self.login?)?.trim();
        (!fold(cell).is_empty() && !cell.contains('@')).then(|| cell.into())
    }

    pub fn ids(&self, row: &[String]) -> Vec<String> {
        let cells = self.ids.iter().filter_map(|&column| row.get(column));
        let ids = cells.filter(|cell| login_key(cell).is_some());
        ids.map(|cell| without_domain(cell).to_owned()).collect()
    }
}

/// Every span of up to `widest` columns that finds somebody, the best first.
///
/// `key_of` turns a row's cells into a key, and `finds` says whether a hand-in is among the keys of
/// the span that starts at a column.
fn spans(
    rows: &[Vec<String>],
    widest: usize,
    key_of: fn(&str) -> Option<String>,
    hand_ins: &[Clues],
    finds: impl Fn(&Clues, usize, &HashSet<String>) -> bool,
) -> Vec<Span> {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0).min(MOST_COLUMNS);
    let mut spans = Vec::new();
    for length in 1..=widest {
        for start in 0..width {
            let columns = start..start + length;
            let keys: HashSet<_> =
                rows.iter().filter_map(|row| key_of(&text_of(row, columns.clone()))).collect();
            let found = hand_ins.iter().filter(|clues| finds(clues, start, &keys)).count();
            spans.push(Span { columns, found });
        }
    }
    spans.retain(|span| span.found > 0);
    spans.sort_by_key(|span| std::cmp::Reverse(span.found));
    spans
}

/// The words in some of a row's cells, on one line.
fn text_of(row: &[String], columns: impl Iterator<Item = usize>) -> String {
    let cells = columns.filter_map(|column| row.get(column));
    cells.flat_map(|cell| cell.split_whitespace()).collect::<Vec<_>>().join(" ")
}

/// The first of the rows that have the most known headings. One that may be a login's counts double.
fn named_heading(rows: &[Vec<String>]) -> Option<usize> {
    let (mut best, mut best_score) = (None, 0);
    for (index, row) in rows.iter().enumerate() {
        let count = |headings| filled(row).filter(|cell| is_among(headings, cell)).count();
        let score = 2 * (count(LOGIN_HEADINGS) + count(ID_HEADINGS))
            + count(NAME_HEADINGS)
            + count(PARTICIPANT_HEADINGS);
        if score > best_score {
            (best, best_score) = (Some(index), score);
        }
    }
    best
}

/// The cells that are not blank, trimmed.
pub fn filled(row: &[String]) -> impl Iterator<Item = &str> {
    row.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
}

/// Whether a cell is one of the folded words of `headings`.
pub fn is_among(headings: &str, cell: &str) -> bool {
    let cell = fold(cell);
    headings.split_ascii_whitespace().any(|heading| heading == cell)
}
