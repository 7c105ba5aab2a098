//! The one table of the ways in which judges and tools name case files.

use std::path::{Path, PathBuf};

use crate::model::Case;

/// What a case file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileRole {
    Input,
    Expected,
}

pub struct Layout {
    /// A file's name, in any letter case. `@` is one of `words`. `*` is any text, `~` text with no
    /// dot, `#` digits and `%` digits with any letters after them: those name the case. `_` is one
    /// of [`SEPARATORS`], `?` is one or none, and `$` is `.txt` or nothing.
    pattern: &'static str,
    /// Those of an input, and those of an expected output.
    pub words: [&'static [&'static str]; 2],
    /// Whether a file so named looks like part of a case even with no partner.
    is_distinctive: bool,
}

pub const SEPARATORS: [char; 3] = ['-', '_', '.'];

const WORDS: [&[&str]; 2] =
    [&["in", "input"], &["out", "output", "ans", "answer", "expected", "correct"]];

/// The index of the layout in which the runner writes cases.
pub const OWN: usize = 0;

/// The first row that fits a name decides.
pub const LAYOUTS: [Layout; 17] = [
    // 1.in and 1.out: USACO, Kattis, online-judge-tools. sample.inp and sample.cor: Jutge
    distinctive("*.@", [&["in", "inp"], &["out", "ans", "cor", "ok"]]),
    // 1.input and 1.output
    distinctive("*.@", WORDS),
    // I.1 and O.1: older USACO contests
    distinctive("@.#", [&["i"], &["o"]]),
    // in1.txt and ans1.txt: cf-tool. input00.txt and output00.txt: HackerRank, CMS
    distinctive("@?%$", WORDS),
    // a_input0.txt and a_output0.txt. task.in.1a and task.out.1a: COCI
    distinctive("*_@?%$", WORDS),
    // 1_in.txt and 1_out.txt. 1.in.txt and 1.out.txt, as Notepad saves them
    distinctive("*_@.txt", WORDS),
    // 01 and 01.a: Polygon
    distinctive("#@", [&[""], &[".a"]]),
    // in and correct, or input.txt and output.txt, in a folder that names the case
    distinctive("@$", WORDS),
    // test01.a, which is reported: any file at all might be the input of such a name
    distinctive("*#@", [&[], &[".a"]]),
    // 1_in and 1_out
    doubtful("*_@", WORDS),
    // 1in.txt and 1out.txt. test1in.txt and test1out.txt
    doubtful("#@$", WORDS),
    doubtful("*#@$", WORDS),
    // input_big.txt and output_big.txt. sum_input_big.txt and sum_output_big.txt
    doubtful("@_~$", WORDS),
    doubtful("*_@_~$", WORDS),
    // input1.dat and output1.dat
    doubtful("@?%.dat", WORDS),
    // 1.i and 1.o
    doubtful("#.@", [&["i"], &["o"]]),
    // 1.dat and 1.sol. 1.stdin and 1.stdout
    doubtful("*.@", [&["dat", "stdin"], &["sol", "stdout"]]),
];

/// Folders that give a role to the files below them, as AtCoder's do.
const FOLDERS: [[&str; 2]; 7] = [
    ["in", "out"],
    ["input", "output"],
    ["inputs", "outputs"],
    ["in", "ans"],
    ["input", "answer"],
    ["inputs", "answers"],
    ["input", "expected"],
];

pub const ROLES: [FileRole; 2] = [FileRole::Input, FileRole::Expected];

const fn distinctive(pattern: &'static str, words: [&'static [&'static str]; 2]) -> Layout {
    Layout { pattern, words, is_distinctive: true }
}

const fn doubtful(pattern: &'static str, words: [&'static [&'static str]; 2]) -> Layout {
    Layout { pattern, words, is_distinctive: false }
}

/// What a file's own name says.
pub struct Named {
    /// The name of its case. Empty if its folder gives that.
    pub stem: String,
    pub role: FileRole,
    /// The index of its layout.
    pub layout: usize,
    pub is_distinctive: bool,
}

pub fn by_name(file: &str) -> Option<Named> {
    LAYOUTS.iter().enumerate().find_map(|(index, layout)| {
        ROLES.into_iter().zip(layout.words).find_map(|(role, words)| {
            let stem = fit(layout.pattern, file, words)?;
            Some(Named { stem, role, layout: index, is_distinctive: layout.is_distinctive })
        })
    })
}

pub fn by_folder(folder: &str) -> Option<FileRole> {
    let mut names = FOLDERS.iter().flat_map(|pair| ROLES.into_iter().zip(pair));
    names.find(|(_, name)| name.eq_ignore_ascii_case(folder)).map(|(role, _)| role)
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
    has_own_layout(input) || folder_of_answers(input).is_some()
}

/// Where the expected output belongs, for an input that [`stands_alone`].
pub fn home_of_expected(case: &Case) -> PathBuf {
    let input = &case.input;
    match folder_of_answers(input).zip(input.file_name()).filter(|_| !has_own_layout(input)) {
        Some((folder, file)) => folder.join(file),
        None if input.extension().is_some_and(|e| e.eq_ignore_ascii_case("inp")) => {
            input.with_extension("cor")
        }
        None => input.with_extension("out"),
    }
}

fn has_own_layout(path: &Path) -> bool {
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    by_name(&file).is_some_and(|named| named.layout == OWN)
}

fn folder_of_answers(input: &Path) -> Option<PathBuf> {
    let folder = input.parent()?;
    let name = folder.file_name()?;
    let [_, answers] = FOLDERS.iter().find(|[inputs, _]| name.eq_ignore_ascii_case(inputs))?;
    Some(folder.with_file_name(answers))
}

pub fn without_txt(file: &str) -> &str {
    strip_end(file, ".txt").unwrap_or(file)
}

/// Matches from the end, and returns the parts that name the case, joined by a dash.
fn fit(pattern: &str, name: &str, words: &[&str]) -> Option<String> {
    let Some(last) = pattern.len().checked_sub(1) else { return name.is_empty().then(String::new) };
    let (rest, symbol) = pattern.split_at(last);
    let then = |start: &str| fit(rest, start, words);
    let part_from = |at: usize| {
        let stem = then(&name[..at])?;
        let dash = if stem.is_empty() { "" } else { "-" };
        Some(format!("{stem}{dash}{}", &name[at..]))
    };
    let number = |digits_end: &str| {
        let at = digits_end.trim_end_matches(|c: char| c.is_ascii_digit()).len();
        part_from(at).filter(|_| at < digits_end.len())
    };
    match symbol {
        "*" => (!name.is_empty()).then(|| name.to_owned()),
        "~" => name.char_indices().rev().take_while(|c| c.1 != '.').find_map(|c| part_from(c.0)),
        "#" => number(name),
        "%" => number(name.trim_end_matches(|c: char| c.is_ascii_alphabetic())),
        "@" => words.iter().find_map(|word| then(strip_end(name, word)?)),
        "_" => then(name.strip_suffix(SEPARATORS)?),
        "?" => then(name.strip_suffix(SEPARATORS).unwrap_or(name)),
        "$" => then(without_txt(name)),
        literal => then(strip_end(name, literal)?),
    }
}

fn strip_end<'a>(name: &'a str, end: &str) -> Option<&'a str> {
    let (start, last) = name.split_at_checked(name.len().checked_sub(end.len())?)?;
    last.eq_ignore_ascii_case(end).then_some(start)
}
