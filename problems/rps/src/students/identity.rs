//! Which login a file's functions are named after, and whom its student is graded under.
//!
//! The login is the first of these names under which the file has an entry:
//!
//! 1. The one that the teacher gave it in `--entries`.
//! 2. The roster's login, and then the row's other ids. If the row has a login, the list ends here.
//! 3. The name of the student's folder or file, unless it is the homework's, like `ppt.c`.
//! 4. The row's ids, such as a student number or an address.
//! 5. The name that all of the file's functions share.
//!
//! The student is graded under that login. The last kind does not say who a student is, so their
//! folder's name serves instead.

use super::work::Work;
use crate::input::layout::Place;
use crate::login::{self, Likeness, is_same, likeness};
use crate::submission::Submission;

/// Where a login comes from, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    /// `--entries` or the roster's column of logins.
    Teacher,
    Folder,
    File,
    RosterId,
    Functions,
    /// The file's name, where nothing better has an entry, as in `ppt.c` with `int ppt(int)`.
    LastResort,
    /// The file has no entry. This is the name that it should have used, or empty if none is known.
    Presumed,
}

#[derive(Clone)]
pub struct Login {
    pub name: String,
    pub basis: Basis,
}

impl Login {
    pub fn of(work: &Work, file: &Submission) -> Self {
        let candidates = candidates(work, file);
        if let Some(login) = candidates.iter().find(|login| file.has_entry_named_after(&login.name))
        {
            return login.clone();
        }
        // What Moodle puts on a folder is the student's name, and seldom their login.
        let is_moodles = |name| matches!(&work.place, Place::Moodle(who) if who.name == name);
        let known = candidates.iter().filter(|login| login.basis <= Basis::File);
        let name = known.map(|login| login.name.as_str()).find(|&name| !is_moodles(name));
        Self { name: name.unwrap_or_default().into(), basis: Basis::Presumed }
    }

    /// Whether nothing but the functions speaks for it.
    pub fn is_guessed(&self) -> bool {
        matches!(self.basis, Basis::Functions | Basis::LastResort)
    }
}

/// The name that the student is graded under.
pub fn owner(work: &Work, file: &Submission, login: &Login) -> String {
    let stem = &file.source.stem;
    let owner = match (&work.decision, work.place.name()) {
        (Some(decision), _) => spelled_as_handed_in(&decision.login, work, file),
        (None, folder) if login.name.is_empty() => folder.unwrap_or(stem),
        (None, Some(folder)) if login.is_guessed() => folder,
        (None, _) => &login.name,
    };
    // It is also the name of the student's page.
    owner.replace('/', "_")
}

/// The words that every function has in its name, but for helpers, the homework's words and the
/// numbers of entries: `evazquez`, for `evazquez1` and `ppt_evazquez`.
pub fn shared_name(file: &Submission) -> Option<String> {
    let names: Vec<_> = file.plausible_entries().map(login::words).collect();
    let mut words = names.first()?.clone();
    words.retain(|word| names.iter().all(|name| name.contains(word)));
    words.retain(|word| login::is_distinctive(word) && !login::names_the_homework(word));
    (!words.is_empty()).then(|| words.concat())
}

/// The names that may be the login, in the order in which they are tried.
fn candidates(work: &Work, file: &Submission) -> Vec<Login> {
    let mut found = Vec::new();
    let mut add = |name: &str, basis| {
        if !login::fold(name).is_empty() {
            found.push(Login { name: spelled_as_handed_in(name, work, file).into(), basis });
        }
    };
    let stem = file.source.stem.as_str();
    let row = work.row.as_ref();
    let ids = row.into_iter().flat_map(|row| &row.ids).filter(|id| login::is_distinctive(id));

    if let Some(decision) = &work.decision {
        add(&decision.login, Basis::Teacher);
    }
    if let Some(login) = row.and_then(|row| row.login.as_ref()) {
        add(login, Basis::Teacher);
        ids.for_each(|id| add(id, Basis::RosterId));
        return found;
    }

    let (names, numbers): (Vec<_>, Vec<_>) =
        own_names(work, file).into_iter().partition(|name| login::is_distinctive(name));
    let is_folders = |name| work.place.name().is_some_and(|folder| is_same(folder, name));
    let basis = |name| if is_folders(name) { Basis::Folder } else { Basis::File };
    for name in names {
        add(name, basis(name));
    }
    ids.for_each(|id| add(id, Basis::RosterId));
    // A number may be a login if it names the file, as in `12.c`, or is in every function's name.
    // So the folder `1/` is not the login of `ana1` and `ana2`.
    for number in numbers {
        if number == stem || file.plausible_entries().all(|function| function.contains(number)) {
            add(number, basis(number));
        }
    }
    // A loose `ana.c` claims to be Ana's, so a function of another name in it is a mistake.
    let claims_a_login = work.is_known_only_by_its_file() && !login::names_the_homework(stem);
    if !claims_a_login && let Some(name) = shared_name(file) {
        add(&name, Basis::Functions);
    }
    add(stem, Basis::LastResort);
    found
}

/// The names on the folder and the file that may be a login.
fn own_names<'a>(work: &'a Work, file: &'a Submission) -> Vec<&'a str> {
    let stem = file.source.stem.as_str();
    let is_unused = file.build.is_ok()
        && file.functions().all(|function| likeness(&function.name, stem) == Likeness::Unrelated);
    let mut names = match &work.place {
        Place::Loose => vec![stem],
        Place::Folder(name) => vec![name, stem],
        Place::Moodle(participant) if is_unused => vec![participant.name.as_str()],
        Place::Moodle(participant) => vec![stem, &participant.name],
    };
    names.retain(|name| !login::names_the_homework(name));
    names
}

/// A match's `rand()` depends on how the login is spelled. The student's own spelling is kept, so
/// that giving a roster changes no points.
fn spelled_as_handed_in<'a>(name: &'a str, work: &'a Work, file: &'a Submission) -> &'a str {
    let mut own_names = [file.source.stem.as_str()].into_iter().chain(work.place.name());
    own_names.find(|own| is_same(own, name)).unwrap_or(name)
}
