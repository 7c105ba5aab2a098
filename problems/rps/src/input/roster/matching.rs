//! Giving each hand-in its row of the roster.
//!
//! The kinds of clue are tried in turn, the surest first. A hand-in takes a row when a clue points
//! to that row alone among those still free, and no classmate's points there too.

use std::collections::BTreeMap;

use super::clues::{Clues, login_key, name_key};
use super::columns::Columns;
use crate::language::{Message, message};
use crate::login;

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
    Functions,
    /// Only a file is, as when it does not compile.
    File,
    /// The text of a file that could not be built has it. This only says whose 0 that is.
    UnbuiltFunctions,
}

const SUREST_FIRST: [Clue; 9] = [
    Clue::Decision,
    Clue::Participant,
    Clue::FullName,
    Clue::Folder,
    Clue::ExactFileAndFunction,
    Clue::FileAndFunction,
    Clue::Functions,
    Clue::File,
    Clue::UnbuiltFunctions,
];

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

/// The position in the sheet of each hand-in's row. Only loose files can share one.
pub fn assign(
    rows: &[Vec<String>],
    columns: &Columns,
    hand_ins: &[Clues],
) -> Result<Vec<Option<usize>>, Message> {
    let body = columns.heading.map_or(0, |row| row + 1)..rows.len();
    let rows: Vec<_> = body.map(|index| RowKeys::new(index, &rows[index], columns)).collect();
    let mut places = vec![None; hand_ins.len()];
    // The first two rows that some clue could not choose between, by hand-in.
    let mut doubts = BTreeMap::new();

    for clue in SUREST_FIRST {
        let mut claims: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for hand_in in (0..hand_ins.len()).filter(|&hand_in| places[hand_in].is_none()) {
            let mut found = clue.rows(&hand_ins[hand_in], &rows);
            found.retain(|&row| !places.contains(&Some(row)));
            match found[..] {
                [] => {}
                [row] => claims.entry(row).or_default().push(hand_in),
                // Functions that name two students are no fault of the roster's.
                _ if matches!(clue, Clue::Functions | Clue::UnbuiltFunctions) => {}
                [first, second, ..] => _ = doubts.entry(hand_in).or_insert([first, second]),
            }
        }
        for (row, claimants) in claims {
            let are_loose = claimants.iter().all(|&hand_in| hand_ins[hand_in].folder.is_none());
            if claimants.len() == 1 || are_loose {
                for hand_in in claimants {
                    places[hand_in] = Some(row);
                }
            }
        }
    }
    join_resubmissions(&mut places, hand_ins, &rows);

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

/// A loose file whose functions are named after a student who already has one, such as
/// `ana_v2.c` beside `ana.c`, is that student's too.
fn join_resubmissions(places: &mut [Option<usize>], hand_ins: &[Clues], rows: &[RowKeys]) {
    for (hand_in, clues) in hand_ins.iter().enumerate() {
        if places[hand_in].is_some() || clues.folder.is_some() || clues.names_itself() {
            continue;
        }
        if let [row] = Clue::Functions.rows(clues, rows)[..]
            && let Some(holder) = places.iter().position(|place| *place == Some(row))
            && hand_ins[holder].folder.is_none()
        {
            places[hand_in] = Some(row);
        }
    }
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
            Self::Functions => named_by_functions(rows, &clues.functions),
            Self::File => with_login(rows, &clues.stems),
            Self::UnbuiltFunctions => named_by_functions(rows, &clues.unbuilt_functions),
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
fn named_by_functions(rows: &[RowKeys], functions: &[String]) -> Vec<usize> {
    let is_listed = |key: &String| rows.iter().any(|row| row.id_keys.contains(key));
    let longest = |function: &String| login::logins_in(function).into_iter().find(is_listed);
    let logins: Vec<_> = functions.iter().filter_map(longest).collect();
    with_login(rows, &logins)
}
