//! Which login a file's functions are named after, and whom its student is graded under.
//!
//! Several names may be the login. They are tried in the order of [`Basis`], and the login is the
//! first under which the file has an entry.

use super::Work;
use crate::input::layout::Place;
use crate::login::{self, Likeness, is_student_number, likeness};
use crate::submission::Submission;

/// Why a name may be the login, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    /// The teacher wrote it in `--entries`.
    Decision,
    /// The roster has it as the login. No name after this is then tried.
    Roster,
    /// It is the folder's name, or a file's name that nothing speaks against.
    OwnName,
    /// It is the student's number or address in the roster.
    RosterId,
    /// It is on the folder or the file, but says nothing of the student, like `ppt.c` or `12/`.
    OtherName,
    /// The file's functions have it in common.
    Functions,
}

#[derive(Clone)]
pub struct Login {
    pub name: String,
    pub basis: Basis,
}

impl Login {
    /// Whether it says who the student is, and not only which functions are entries.
    fn names_the_student(&self) -> bool {
        self.basis <= Basis::RosterId
    }
}

/// The login under which `file` has an entry. A file that does not compile shows no functions, so
/// it counts if it is named after the student.
pub fn login_with_entry(work: &Work, file: &Submission) -> Option<Login> {
    candidates(work, file).into_iter().find(|login| match file.build {
        Ok(_) => file.has_entry_named_after(&login.name),
        Err(_) => login.names_the_student() && is_same(&file.source.stem, &login.name),
    })
}

/// The login that a file with no entry should have used, if that can be told.
pub fn presumed_login(work: &Work, file: &Submission) -> Option<Login> {
    let candidates = candidates(work, file);
    let is_used = |login: &&Login| {
        file.functions()
            .any(|function| likeness(&function.name, &login.name) != Likeness::Unrelated)
    };
    // What Moodle puts on a folder is the student's name, and seldom their login.
    let is_known = |login: &&Login| {
        let is_moodles = matches!(&work.place, Place::Moodle(who) if who.name == login.name);
        login.basis <= Basis::OwnName && !is_moodles
    };
    candidates.iter().find(is_used).or_else(|| candidates.iter().find(is_known)).cloned()
}

/// The name that the student is graded under.
pub fn owner(work: &Work, file: &Submission, login: Option<&Login>) -> String {
    let login = login.filter(|login| login.names_the_student());
    let owner = match (&work.decision, login) {
        (Some(decision), _) => spelled_as_handed_in(&decision.login, work, file),
        (None, Some(login)) => login.name.clone(),
        (None, None) => work.place.name().unwrap_or(&file.source.stem).into(),
    };
    // It is also the name of the student's page.
    owner.replace('/', "_")
}

/// The longest name that every function has in its own, helpers aside: `evazquez`, for
/// `evazquez1` and `ppt_evazquez`.
pub fn shared_name(file: &Submission) -> Option<String> {
    name_in_all(plausible_entries(file))
}

fn name_in_all<'a>(functions: impl Iterator<Item = &'a str>) -> Option<String> {
    const SHORTEST: usize = 3;
    let names: Vec<_> = functions.map(without_number).collect();
    let is_shared = |login: &String| {
        login.len() >= SHORTEST && names.iter().all(|name| login::logins_in(name).contains(login))
    };
    login::logins_in(names.first()?).into_iter().find(is_shared)
}

fn plausible_entries(file: &Submission) -> impl Iterator<Item = &str> {
    let functions = file.functions().filter(|function| function.is_plausible_entry());
    functions.map(|function| function.name.as_str())
}

/// A function's name without the number of the entry, unless that is part of a student number.
fn without_number(function: &str) -> &str {
    let rest = function.trim_end_matches(|last: char| last.is_ascii_digit());
    if is_student_number(&function[rest.len()..]) { function } else { rest }
}

/// The names that may be the login, the surest first.
fn candidates(work: &Work, file: &Submission) -> Vec<Login> {
    let mut found = Vec::new();
    let mut add = |name: &str, basis| {
        if !login::fold(name).is_empty() {
            found.push(Login { name: spelled_as_handed_in(name, work, file), basis });
        }
    };
    if let Some(decision) = &work.decision {
        add(&decision.login, Basis::Decision);
    }
    if let Some(login) = work.row.as_ref().and_then(|row| row.login.as_ref()) {
        add(login, Basis::Roster);
        return found;
    }

    if let Place::Folder(name) = &work.place {
        if login::is_distinctive(name) {
            add(name, Basis::OwnName);
        } else if plausible_entries(file).all(|function| function.contains(name)) {
            add(name, Basis::OtherName);
        }
    }
    let stem = &file.source.stem;
    add(stem, if may_be_login(stem, work) { Basis::OwnName } else { Basis::OtherName });
    if let Place::Moodle(participant) = &work.place {
        add(&participant.name, Basis::OwnName);
    }

    let in_functions: Vec<_> = file.playable().into_iter().flat_map(login::logins_in).collect();
    for id in work.row.iter().flat_map(|row| &row.ids) {
        if in_functions.contains(&login::key(id)) {
            add(id, Basis::RosterId);
        }
    }
    // Functions say which are entries, never who a student is. Something else must say that.
    let is_identified =
        work.place.name().is_some() || work.row.is_some() || work.decision.is_some();
    // Beside them, a file may have functions that only its leftover `main` calls.
    let fitting = plausible_entries(file).filter(|function| may_be_login(function, work));
    if is_identified && let Some(name) = shared_name(file).or_else(|| name_in_all(fitting)) {
        add(&name, Basis::Functions);
    }
    found.sort_by_key(|login| login.basis);
    found
}

/// Whether a name fits what else is known of the student: `jperez`, `jp` or `al2183` fits Juan
/// Pérez, and `tarea5` does not.
fn may_be_login(candidate: &str, work: &Work) -> bool {
    let mut known: Vec<&str> = work.place.name().into_iter().collect();
    if let Some(row) = &work.row {
        known.extend(row.full_name.iter().chain(&row.ids).map(String::as_str));
    }
    let words: Vec<_> = known.iter().flat_map(|name| login::words(name)).collect();
    let folded = login::fold(candidate);

    // A word such as `de` is in too many names to show anything.
    let is_telling = |word: &&String| word.len() > 2 || word.starts_with(char::is_numeric);
    let shares_a_word = words.iter().filter(is_telling).any(|word| folded.contains(word));
    let is_initial = |letter| words.iter().any(|word| word.starts_with(letter));
    let letters = folded.trim_end_matches(char::is_numeric);
    let is_initials = (2..=words.len()).contains(&letters.len()) && letters.chars().all(is_initial);
    let has_student_number = login::words(candidate).iter().any(|word| is_student_number(word));

    known.is_empty()
        || known.iter().any(|name| is_same(name, candidate))
        || shares_a_word
        || is_initials
        || has_student_number
}

/// A match's `rand()` depends on how the login is spelled. The student's own spelling is kept, so
/// that giving a roster changes no points.
fn spelled_as_handed_in(name: &str, work: &Work, file: &Submission) -> String {
    let own_names = [file.source.stem.as_str()].into_iter().chain(work.place.name());
    own_names.into_iter().find(|own| is_same(own, name)).unwrap_or(name).into()
}

pub fn is_same(a: &str, b: &str) -> bool {
    login::key(a) == login::key(b)
}
