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

/// The login in a source file's name, and the number of the copy: 0 for the original.
pub fn split_source(name: &str) -> (&str, u32) {
    let mut stem = name;
    // Where Windows hides extensions, `ana.c` is easily saved as `ana.c.cpp`.
    while FileKind::of(stem).is_source() {
        stem = stem.rsplit_once('.').map_or("", |(stem, _)| stem);
    }
    split_copy(stem)
}

/// Takes off what browsers and file managers add to a second copy: ` (1)`, ` - copia`, ` copy 2`,
/// `Copia de `.
pub fn split_copy(name: &str) -> (&str, u32) {
    let (mut rest, mut copy) = (name.trim(), 0_u32);
    while let Some((before, number)) = copy_mark(rest) {
        (rest, copy) = (before, copy.saturating_add(number));
    }
    (rest, copy)
}

fn copy_mark(name: &str) -> Option<(&str, u32)> {
    let in_brackets = || {
        let (before, mark) = name.strip_suffix(')')?.rsplit_once('(')?;
        Some((before, if is_copy(mark) { 1 } else { mark.parse().ok()? }))
    };
    let in_words = || {
        let (before, last) = name.rsplit_once(' ')?;
        let is_numbered = before.rsplit(' ').next().is_some_and(is_copy) && before.contains(' ');
        match last.parse() {
            Ok(number) if is_numbered => Some((before, number)),
            _ => is_copy(last).then_some((before, 1)),
        }
    };
    let in_front = || {
        let (word, after) = name.split_once(' ')?;
        let original = after.strip_prefix("de ").or_else(|| after.strip_prefix("of "))?;
        is_copy(word).then_some((original, 1))
    };
    let (rest, number) = in_brackets().or_else(in_words).or_else(in_front)?;
    Some((rest.trim_end_matches([' ', '-']), number)).filter(|(rest, _)| !rest.is_empty())
}

fn is_copy(word: &str) -> bool {
    word.eq_ignore_ascii_case("copy") || word.eq_ignore_ascii_case("copia")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn later_copies_have_higher_numbers_and_the_same_login() {
        for names in [
            ["ana.c", "ana (1).c", "ana(2).C", "ana (10).c.cpp"],
            ["ana .c", "ana - copia.c", "ana - copia (2).c", "ana - Copy (3).c"],
            ["ana.cc", "ana (copy).c", "ana copy 2.c", "ana copy 3.c"],
            ["ana.c", "Copia de ana.c", "Copy of Copy of ana.c", "Copia de ana (2).c"],
        ] {
            let parts = names.map(split_source);
            assert_eq!(parts.map(|(login, _)| login), ["ana"; 4]);
            assert!(parts.is_sorted_by(|a, b| a.1 < b.1), "{parts:?}");
        }
    }

    #[test]
    fn a_login_that_only_looks_like_a_copy_is_left_whole() {
        for login in ["copy", "(1)", "ana 2", "ana-1", "copia 2", "ana (tarde)"] {
            assert_eq!(split_copy(login), (login, 0));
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
