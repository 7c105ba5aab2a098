//! What the name of a file or a folder says of its place in a case, by the [`table`].

mod table;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use regex_lite::Regex;

pub use self::table::{LAYOUTS, OWN};
use self::table::{Layout, ROLE_FOLDERS};
use crate::model::Case;

/// What a case file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileRole {
    Input,
    Expected,
}

pub const ROLES: [FileRole; 2] = [FileRole::Input, FileRole::Expected];

/// What may stand between the parts of a name.
pub const SEPARATORS: [char; 3] = ['-', '_', '.'];

/// What a file's own name says.
pub struct Named {
    /// The name of its case. Empty if its folder gives that.
    pub stem: String,
    pub role: FileRole,
    /// The row of its layout.
    pub layout: usize,
    pub is_distinctive: bool,
}

pub fn by_name(file: &str) -> Option<Named> {
    let lower_case = file.to_ascii_lowercase();
    for (row, layout) in LAYOUTS.iter().enumerate() {
        for role in ROLES {
            // This rules out most rows for far less than the regular expression costs.
            let has_word = layout.words_for(role).iter().any(|word| lower_case.contains(word));
            if has_word && let Some(groups) = expression(row, role).captures(file) {
                let parts = groups.iter().skip(1).flatten().map(|group| group.as_str());
                let stem = Vec::from_iter(parts).join("-");
                return Some(Named {
                    stem,
                    role,
                    layout: row,
                    is_distinctive: layout.is_distinctive,
                });
            }
        }
    }
    None
}

/// A row's pattern for one role. Each is compiled when it is first needed.
fn expression(row: usize, role: FileRole) -> &'static Regex {
    static COMPILED: [[OnceLock<Regex>; ROLES.len()]; LAYOUTS.len()] =
        [const { [const { OnceLock::new() }; ROLES.len()] }; LAYOUTS.len()];
    COMPILED[row][role as usize].get_or_init(|| {
        let words = LAYOUTS[row].words_for(role).iter().map(|word| regex_lite::escape(word));
        let any_word = format!("(?:{})", Vec::from_iter(words).join("|"));
        let pattern = LAYOUTS[row].pattern.replace("ROLE", &any_word);
        Regex::new(&format!("(?is)^{pattern}$")).expect("the table's patterns are valid")
    })
}

impl Layout {
    pub fn words_for(&self, role: FileRole) -> &'static [&'static str] {
        match role {
            FileRole::Input => self.words.input,
            FileRole::Expected => self.words.expected,
        }
    }
}

/// The role that a folder of this name gives to the files below it.
pub fn by_folder(folder: &str) -> Option<FileRole> {
    if ROLE_FOLDERS.iter().any(|pair| pair.input.eq_ignore_ascii_case(folder)) {
        Some(FileRole::Input)
    } else if ROLE_FOLDERS.iter().any(|pair| pair.expected.eq_ignore_ascii_case(folder)) {
        Some(FileRole::Expected)
    } else {
        None
    }
}

impl FileRole {
    /// The name of the case that a file's own name gives, and its role there.
    pub fn split(file: &str) -> Option<(String, Self)> {
        by_name(file).map(|named| (named.stem, named.role))
    }
}

/// Whether its name or a folder's gives a role to the file at this path below the cases.
pub fn has_role(path: &Path) -> bool {
    let mut names = path.iter().rev().map(|name| name.to_string_lossy());
    names.next().is_some_and(|file| by_name(&file).is_some())
        || names.any(|folder| by_folder(&folder).is_some())
}

/// Whether a file is certainly an input, even with no expected output: `1.in` or `in/1.txt`.
pub fn stands_alone(input: &Path) -> bool {
    has_own_layout(input) || in_folder_of_answers(input).is_some()
}

/// Where the expected output belongs, for a case whose input [`stands_alone`].
pub fn home_of_expected(case: &Case) -> PathBuf {
    let input = &case.input;
    if !has_own_layout(input)
        && let Some(home) = in_folder_of_answers(input)
    {
        return home;
    }
    let is_jutges =
        input.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("inp"));
    input.with_extension(if is_jutges { "cor" } else { "out" })
}

fn has_own_layout(path: &Path) -> bool {
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    by_name(&file).is_some_and(|named| named.layout == OWN)
}

/// `out/1.txt` for `in/1.txt`.
fn in_folder_of_answers(input: &Path) -> Option<PathBuf> {
    let folder = input.parent()?;
    let name = folder.file_name()?;
    let pair = ROLE_FOLDERS.iter().find(|pair| name.eq_ignore_ascii_case(pair.input))?;
    Some(folder.with_file_name(pair.expected).join(input.file_name()?))
}

pub fn without_txt(file: &str) -> &str {
    match file.rsplit_once('.') {
        Some((stem, extension)) if extension.eq_ignore_ascii_case("txt") => stem,
        _ => file,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_is_the_first_that_fits_its_example() {
        for (row, Layout { example, .. }) in LAYOUTS.iter().enumerate() {
            assert_eq!(by_name(example).map(|named| named.layout), Some(row), "{example}");
        }
    }
}
