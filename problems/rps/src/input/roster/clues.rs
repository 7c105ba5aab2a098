//! What a hand-in says of its student, and how that is compared with a roster's cells.

use crate::login::{self, Likeness, fold, likeness};

pub struct Clues {
    /// The login that the teacher gave it in `--entries`.
    pub decided: Option<String>,
    /// Its number in Moodle.
    pub participant: Option<String>,
    /// The name of its own folder, or of its student in Moodle. A loose file has none.
    pub folder: Option<String>,
    /// The stems of its files.
    pub stems: Vec<String>,
    /// Those that can play, folded.
    pub functions: Vec<String>,
}

impl Clues {
    /// What to call the hand-in in an error.
    pub fn name(&self) -> &str {
        self.stems.first().or(self.folder.as_ref()).map_or("", String::as_str)
    }

    /// The texts that may be its student's full name.
    pub fn full_names(&self) -> Vec<&String> {
        match &self.folder {
            Some(folder) => self.decided.iter().chain([folder]).collect(),
            None => self.decided.iter().chain(&self.stems).collect(),
        }
    }

    /// The stems that a function is named after.
    pub fn confirmed_stems(&self) -> Vec<&String> {
        let is_confirmed = |stem: &&String| {
            self.functions.iter().any(|function| likeness(function, stem) != Likeness::Unrelated)
        };
        self.stems.iter().filter(is_confirmed).collect()
    }

    /// The keys of the names that it bears, any of which may be a login.
    pub fn login_keys(&self) -> Vec<String> {
        let names = self.decided.iter().chain(&self.folder).chain(&self.stems);
        names.filter_map(|name| login_key(name)).collect()
    }
}

/// How a login must appear in a function's name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// With only numbers and the homework's words beside it.
    Plain,
    /// Anywhere, as an entry may have it.
    Anywhere,
}

impl Naming {
    /// `function` is folded, and `key` is a login's.
    pub fn finds(self, key: &str, function: &str) -> bool {
        function.contains(key)
            && login::is_distinctive(key)
            && (self == Self::Anywhere || login::is_plainly_named(function, key))
    }
}

/// A login, or what comes before the `@` of an address.
pub fn without_domain(cell: &str) -> &str {
    cell.split('@').next().unwrap_or(cell).trim()
}

pub fn login_key(text: &str) -> Option<String> {
    Some(login::key(without_domain(text))).filter(|key| !key.is_empty())
}

/// The number in `Participant 123` or `Participante 123`, as Moodle's grading worksheet has it.
pub fn participant_key(cell: &str) -> Option<String> {
    let folded = fold(cell);
    let number = folded.strip_prefix("participant")?.trim_start_matches('e');
    (!number.is_empty()).then(|| number.into())
}

/// The words of a full name, sorted, so that `Ruiz, Ana` is `Ana Ruiz`. One word is no full name.
pub fn name_key(text: &str) -> Option<String> {
    let words = text.split([' ', ',', '-', '_']).map(fold);
    let mut words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.sort();
    (words.len() > 1).then(|| words.join(" "))
}
