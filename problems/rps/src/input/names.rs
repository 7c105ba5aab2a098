//! What a file's name says: whose it is, which copy, and of what kind.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    C,
    Cpp,
    Header,
    /// Reports and notes, which are nobody's work.
    Teachers,
    Other,
}

impl FileKind {
    pub fn of(name: &str) -> Self {
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        match extension.to_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "h" => Self::Header,
            "csv" | "json" | "html" | "md" => Self::Teachers,
            _ => Self::Other,
        }
    }

    pub fn is_source(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }
}

/// A student as Moodle names one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Participant {
    pub name: String,
    pub id: String,
}

/// Splits `NAME_ID_assignsubmission_PLUGIN_REST`. A folder's name has no rest.
pub fn split_moodle(name: &str) -> Option<(Participant, &str)> {
    let (who, after) = name.split_once("_assignsubmission_")?;
    let (name, id) = who.rsplit_once('_')?;
    let rest = after.split_once('_').map_or("", |(_, rest)| rest);
    let participant = Participant { name: name.replace('_', " ").trim().into(), id: id.into() };
    (id.parse::<u64>().is_ok() && !participant.name.is_empty()).then_some((participant, rest))
}

/// Which of several copies a name is. The greater one is likelier to be meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CopyMark {
    /// False for a backup, which a file manager names `ana - copia.c`.
    pub is_original: bool,
    /// A browser names a later download `ana (1).c`.
    pub number: u32,
}

impl CopyMark {
    pub const NONE: Self = Self { is_original: true, number: 0 };

    fn backup(number: u32) -> Self {
        Self { is_original: false, number }
    }
}

/// A source file's name without its extension and its mark, and that mark.
pub fn split_source(name: &str) -> (&str, CopyMark) {
    let mut stem = name;
    // Where Windows hides extensions, `ana.c` is easily saved as `ana.c.cpp`.
    while FileKind::of(stem).is_source() {
        stem = stem.rsplit_once('.').map_or("", |(stem, _)| stem);
    }
    split_copy(stem)
}

/// Takes off all that browsers and file managers have added to a name.
pub fn split_copy(name: &str) -> (&str, CopyMark) {
    let mut rest = name.trim();
    let mut total = CopyMark::NONE;
    while let Some((before, mark)) =
        mark_in_brackets(rest).or_else(|| mark_at_end(rest)).or_else(|| mark_in_front(rest))
    {
        let before = before.trim_end_matches([' ', '-']);
        if before.is_empty() {
            break;
        }
        rest = before;
        total.is_original &= mark.is_original;
        total.number = total.number.saturating_add(mark.number);
    }
    (rest, total)
}

/// `ana (1)` or `ana (copy)`.
fn mark_in_brackets(name: &str) -> Option<(&str, CopyMark)> {
    let (before, mark) = name.strip_suffix(')')?.rsplit_once('(')?;
    if is_copy(mark) {
        return Some((before, CopyMark::backup(1)));
    }
    Some((before, CopyMark { is_original: true, number: mark.parse().ok()? }))
}

/// `ana - copia` or `ana copy 2`.
fn mark_at_end(name: &str) -> Option<(&str, CopyMark)> {
    let (before, last) = name.rsplit_once(' ')?;
    if is_copy(last) {
        return Some((before, CopyMark::backup(1)));
    }
    let number = last.parse().ok()?;
    let (original, word) = before.rsplit_once(' ')?;
    is_copy(word).then_some((original, CopyMark::backup(number)))
}

/// `Copia de ana` or `Copy of ana`.
fn mark_in_front(name: &str) -> Option<(&str, CopyMark)> {
    let (word, after) = name.split_once(' ')?;
    let original = after.strip_prefix("de ").or_else(|| after.strip_prefix("of "))?;
    is_copy(word).then_some((original, CopyMark::backup(1)))
}

fn is_copy(word: &str) -> bool {
    word.eq_ignore_ascii_case("copy") || word.eq_ignore_ascii_case("copia")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backups_rank_below_the_original_and_later_downloads_above_it() {
        for names in [
            ["ana.c", "ana (1).c", "ana(2).C", "ana (10).c.cpp"],
            ["ana - copia.c", "ana - copia (2).c", "ana - Copy (3).c", "ana .c"],
            ["ana (copy).c", "ana copy 2.c", "ana copy 3.c", "ana.cc"],
            ["Copia de ana.c", "Copy of Copy of ana.c", "Copia de ana (2).c", "ana.c"],
        ] {
            let parts = names.map(split_source);
            assert_eq!(parts.map(|(login, _)| login), ["ana"; 4]);
            assert!(parts.is_sorted_by(|a, b| a.1 < b.1), "{parts:?}");
        }
    }

    #[test]
    fn a_login_that_only_looks_like_a_copy_is_left_whole() {
        for login in ["copy", "(1)", "ana 2", "ana-1", "copia 2", "ana (tarde)"] {
            assert_eq!(split_copy(login), (login, CopyMark::NONE));
        }
    }

    #[test]
    fn moodle_gives_a_name_an_id_and_the_file() {
        let who = Participant { name: "Ana Ruiz".into(), id: "57".into() };
        for (name, rest) in [("file", ""), ("file_", ""), ("file_a_ruiz.c", "a_ruiz.c")] {
            let name = format!("Ana Ruiz_57_assignsubmission_{name}");
            assert_eq!(split_moodle(&name), Some((who.clone(), rest)));
        }
    }
}
