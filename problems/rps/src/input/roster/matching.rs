//! Giving each hand-in its row of the roster.
//!
//! The kinds of clue are tried in turn, the surest first. A hand-in takes a row when a clue points
//! to that row alone among those still free, and no classmate's points there too.

use std::collections::BTreeMap;

use super::clues::{Clues, Naming, login_key, name_key};
use super::columns::Columns;
use crate::language::{Message, message};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Clue {
    /// The teacher's line in `--entries` has the row's login.
    Decision,
    Participant,
    FullName,
    /// The folder is named after the row's login.
    Folder,
    /// A file and one of its functions are, and the roster spells the login as the file does.
    ExactFileAndFunction,
    /// The same, but for letter case, accents and punctuation.
    FileAndFunction,
    /// The functions are, whatever the file is called.
    Functions(Naming),
    /// Only a file is, as when it does not compile.
    File,
}

const SUREST_FIRST: [Clue; 9] = [
    Clue::Decision,
    Clue::Participant,
    Clue::FullName,
    Clue::Folder,
    Clue::ExactFileAndFunction,
    Clue::FileAndFunction,
    Clue::Functions(Naming::Plain),
    Clue::File,
    Clue::Functions(Naming::Anywhere),
];

/// The row that a hand-in takes.
#[derive(Clone, Copy)]
pub struct Found {
    /// Its position in the sheet.
    pub index: usize,
    /// Whether its login may be in the functions' names by chance, as `ana` is in `ganador`.
    pub is_in_doubt: bool,
}

/// What one row is known by.
struct RowKeys {
    /// Its position in the sheet.
    index: usize,
    participant: Option<String>,
    name: Option<String>,
    /// As the roster spells them.
    ids: Vec<String>,
    id_keys: Vec<String>,
}

/// Each hand-in's row. Only loose files can share one.
pub fn assign(
    rows: &[Vec<String>],
    columns: &Columns,
    hand_ins: &[Clues],
) -> Result<Vec<Option<Found>>, Message> {
    let body = columns.heading.map_or(0, |row| row + 1)..rows.len();
    let rows: Vec<_> = body.map(|index| RowKeys::new(index, &rows[index], columns)).collect();
    let mut places: Vec<Option<Found>> = vec![None; hand_ins.len()];
    // The first two rows that some clue could not choose between, by hand-in.
    let mut doubts = BTreeMap::new();

    for clue in SUREST_FIRST {
        let mut claims: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for hand_in in (0..hand_ins.len()).filter(|&hand_in| places[hand_in].is_none()) {
            let mut found = clue.rows(&hand_ins[hand_in], &rows);
            found.retain(|&row| places.iter().flatten().all(|taken| taken.index != row));
            match found[..] {
                [] => {}
                [row] => claims.entry(row).or_default().push(hand_in),
                // A file with two students' functions gets no row, and the teacher is asked about
                // it. Two rows for any other clue mean that the roster lists somebody twice.
                _ if matches!(clue, Clue::Functions(_)) => {}
                [first, second, ..] => _ = doubts.entry(hand_in).or_insert([first, second]),
            }
        }
        for (row, claimants) in claims {
            let are_loose = claimants.iter().all(|&hand_in| hand_ins[hand_in].folder.is_none());
            if claimants.len() == 1 || are_loose {
                let is_in_doubt = clue == Clue::Functions(Naming::Anywhere);
                for hand_in in claimants {
                    places[hand_in] = Some(Found { index: row, is_in_doubt });
                }
            }
        }
    }

    if let Some((&hand_in, rows)) = doubts.iter().find(|&(&hand_in, _)| places[hand_in].is_none()) {
        let name = hand_ins[hand_in].name();
        let [first, second] = rows.map(|index| index + 1);
        return Err(message!(
            "rows {first} and {second} could both be {name}; keep one",
            "los renglones {first} y {second} pueden ser de {name}; deja solo uno"
        ));
    }
    Ok(places)
}

impl Clue {
    /// The positions of the rows that it points to.
    fn rows(self, clues: &Clues, rows: &[RowKeys]) -> Vec<usize> {
        match self {
            Self::Decision => with_login(rows, &clues.decided),
            Self::Participant => select(rows, |row| {
                row.participant.is_some() && row.participant == clues.participant
            }),
            Self::FullName => {
                let names: Vec<_> = clues.full_names().into_iter().map(|n| name_key(n)).collect();
                select(rows, |row| row.name.is_some() && names.contains(&row.name))
            }
            // The teacher has said who it is, so its names say nothing more.
            _ if clues.decided.is_some() => Vec::new(),
            Self::Folder => with_login(rows, &clues.folder),
            Self::ExactFileAndFunction => {
                let stems = clues.confirmed_stems();
                select(rows, |row| row.ids.iter().any(|id| stems.contains(&id)))
            }
            Self::FileAndFunction => with_login(rows, clues.confirmed_stems()),
            Self::Functions(naming) => named_by_functions(rows, clues, naming),
            Self::File => with_login(rows, &clues.stems),
        }
    }
}

impl RowKeys {
    fn new(index: usize, row: &[String], columns: &Columns) -> Self {
        let ids = columns.ids(row);
        Self {
            index,
            participant: columns.participant_key(row),
            name: columns.name_key(row),
            id_keys: ids.iter().filter_map(|id| login_key(id)).collect(),
            ids,
        }
    }
}

fn select(rows: &[RowKeys], is_wanted: impl Fn(&RowKeys) -> bool) -> Vec<usize> {
    rows.iter().filter(|row| is_wanted(row)).map(|row| row.index).collect()
}

/// The rows that have one of these logins.
fn with_login<'a>(rows: &[RowKeys], logins: impl IntoIterator<Item = &'a String>) -> Vec<usize> {
    let keys: Vec<_> = logins.into_iter().filter_map(|login| login_key(login)).collect();
    select(rows, |row| row.id_keys.iter().any(|key| keys.contains(key)))
}

/// The rows of the longest login in each function's name.
fn named_by_functions(rows: &[RowKeys], clues: &Clues, naming: Naming) -> Vec<usize> {
    let own_names = clues.confirmed_stems().into_iter().filter_map(|stem| login_key(stem));
    let own_names: Vec<_> = own_names.collect();
    let mut logins = Vec::new();
    for function in &clues.functions {
        let keys = rows.iter().flat_map(|row| &row.id_keys);
        let found = keys.filter(|key| naming.finds(key, function));
        logins.extend(found.max_by_key(|key| key.len()));
    }
    // `jperez2.c` with `int jperez2(int)` says that it is by jperez2, who may not be jperez.
    logins.retain(|login| !own_names.iter().any(|name| name.contains(*login)));
    with_login(rows, logins)
}
