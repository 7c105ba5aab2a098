//! The teacher's lists. `--picks` has lines of `LOGIN FUNCTION`, and `--entries` has lines of
//! `LOGIN FUNCTION…` or `LOGIN FILE.c`. A login or a file may have spaces in it, and a spreadsheet
//! may have written the line.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use deunicode::deunicode;

use super::names::FileKind;
use super::suggest;
use super::text::{self, quote};
use crate::language::{Message, message};
use crate::login::fold;

/// Someone whom a list may name.
pub struct Listable<'a> {
    pub owner: &'a str,
    pub aliases: &'a [String],
    /// The functions that the list may give them. There are none if their file was rejected.
    pub functions: Vec<&'a str>,
}

/// The picked function, by owner.
pub type Picks = BTreeMap<String, String>;

/// The entries, by owner.
pub type Entries = BTreeMap<String, Vec<String>>;

/// The teacher's word that a file is a student's, and is the one that plays for them.
#[derive(Clone)]
pub struct FileDecision {
    pub login: String,
    /// Its path within the class.
    pub file: String,
}

/// How a line that only names the columns begins, folded.
const HEADINGS: [&str; 8] = [
    "loginfunction",
    "loginentr",
    "loginfile",
    "ownerfunction",
    "loginfuncion",
    "loginarchivo",
    "usuariofuncion",
    "alumnofuncion",
];

pub struct List {
    path: PathBuf,
    lines: Vec<Line>,
}

struct Line {
    number: usize,
    /// Never empty.
    words: Vec<String>,
}

impl List {
    pub fn read(path: &Path) -> Result<Self, Message> {
        let name = path.display();
        let text = text::read_file(path).map_err(|why| {
            message!("cannot read {name}: {}", "no se puede leer {name}: {}", why)
        })?;
        if text.trim().is_empty() {
            return Err(message!(
                "{name} is empty; expected lines of LOGIN FUNCTION",
                "{name} está vacío; se esperaban líneas con LOGIN FUNCIÓN"
            ));
        }
        let mut lines = Vec::new();
        for (number, line) in text::lines(&text).filter(|(_, line)| !line.starts_with("sep=")) {
            let words: Vec<_> = split(without_comment(line)).map(str::to_owned).collect();
            let is_heading =
                lines.is_empty() && HEADINGS.iter().any(|start| fold(line).starts_with(start));
            if !is_heading && !words.is_empty() {
                lines.push(Line { number, words });
            }
        }
        Ok(Self { path: path.into(), lines })
    }

    pub fn picks(&self, students: &[Listable]) -> Result<Picks, Message> {
        let mut picks = Picks::new();
        self.for_each_line(|words| {
            let [login @ .., function] = words else { return Ok(()) };
            if login.is_empty() {
                return Err(lacks_a_word(function));
            }
            let Listable { owner, functions, .. } = find_student(login, students)?;
            if functions.is_empty() {
                return Ok(());
            }
            let expected = message!("an entry of {owner}", "una función participante de {owner}");
            let function = identify(function, functions, &expected)?;
            match picks.insert(owner.to_string(), function.into()) {
                Some(earlier) if earlier != function => Err(message!(
                    "{owner} has already picked {earlier}",
                    "{owner} ya había elegido {earlier}"
                )),
                _ => Ok(()),
            }
        })?;
        Ok(picks)
    }

    /// The lines that name functions.
    pub fn entries(&self, students: &[Listable]) -> Result<Entries, Message> {
        let mut entries = Entries::new();
        self.for_each_line(|words| {
            if names_a_file(words) {
                return Ok(());
            }
            if let [word] = words {
                return Err(lacks_a_word(word));
            }
            let is_login = |&count: &usize| find_student(&words[..count], students).is_ok();
            let (login, listed) = words.split_at((1..words.len()).rfind(is_login).unwrap_or(1));
            let Listable { owner, functions, .. } = find_student(login, students)?;
            if functions.is_empty() {
                return Ok(());
            }
            let expected = message!(
                "a non-static int (int) function of {owner}",
                "una función int (int) de {owner} que no sea static"
            );
            for function in listed {
                let function = identify(function, functions, &expected)?;
                entries.entry(owner.to_string()).or_default().push(function.into());
            }
            Ok(())
        })?;
        Ok(entries)
    }

    /// The lines that name a file. `files` are the paths of the class's sources.
    pub fn file_decisions(&self, files: &[&str]) -> Result<Vec<FileDecision>, Message> {
        let mut decisions: Vec<FileDecision> = Vec::new();
        self.for_each_line(|words| {
            if !names_a_file(words) {
                return Ok(());
            }
            let decision = FileDecision::parse(words, files)?;
            // A line may be repeated, but a login gets one file and a file gets one login.
            let clash = decisions.iter().find(|earlier| {
                let same_login = fold(&earlier.login) == fold(&decision.login);
                let same_file = earlier.file == decision.file;
                (same_login && !same_file) || (same_file && !same_login)
            });
            if let Some(FileDecision { login, file }) = clash {
                return Err(message!(
                    "an earlier line gives {file} to {login}",
                    "una línea anterior ya le asigna {file} a {login}"
                ));
            }
            decisions.push(decision);
            Ok(())
        })?;
        Ok(decisions)
    }

    /// Calls `read` with each line's words, and adds the file and the line to its error.
    fn for_each_line(
        &self,
        mut read: impl FnMut(&[String]) -> Result<(), Message>,
    ) -> Result<(), Message> {
        for Line { number, words } in &self.lines {
            read(words)
                .map_err(|why| why.at_line(Some(*number as u32)).about(self.path.display()))?;
        }
        Ok(())
    }
}

impl FileDecision {
    /// The line of `--entries` that makes this decision, quoted for a message.
    pub fn line(login: &str, file: &str) -> String {
        let quotes = if split(file).count() > 1 { "\"" } else { "" };
        format!("`{login} {quotes}{file}{quotes}`")
    }

    /// The file is the longest end of the line that is a source's path, or the end of one.
    fn parse(words: &[String], files: &[&str]) -> Result<Self, Message> {
        for login_words in 1..words.len() {
            let typed = words[login_words..].join(" ");
            let found = files_called(&typed, files);
            match found[..] {
                [] => {}
                [file] => {
                    return Ok(Self { login: words[..login_words].join(" "), file: file.into() });
                }
                _ => return Err(ambiguous(&typed, &found)),
            }
        }
        if let [word] = words {
            return Err(lacks_a_word(word));
        }
        let expected = message!("a C file of the class", "un archivo de C de las entregas");
        Err(unknown(&words[1..].join(" "), files, &expected))
    }
}

/// The files that fit `typed` best: by the whole path, or else by its end, or else by its end with
/// no accents. A Mac writes an accent as a character of its own, which nobody types.
fn files_called<'a>(typed: &str, files: &[&'a str]) -> Vec<&'a str> {
    let select = |fits: &dyn Fn(&str) -> bool| {
        let as_typed = |file: &str| split(file).collect::<Vec<_>>().join(" ");
        Vec::from_iter(files.iter().copied().filter(|file| fits(&format!("/{}", as_typed(file)))))
    };
    let typed = format!("/{typed}");
    let best_first = [
        select(&|path| path == typed),
        select(&|path| path.ends_with(&typed)),
        select(&|path| deunicode(path).ends_with(&deunicode(&typed))),
    ];
    best_first.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}

fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// A comment starts with a word that begins with `#`, outside quotes.
fn without_comment(line: &str) -> &str {
    let mut before_each_sign = line.match_indices('#').map(|(index, _)| &line[..index]);
    let is_outside_quotes = |before: &str| before.matches('"').count().is_multiple_of(2);
    before_each_sign
        .find(|before| before.ends_with(is_gap) && is_outside_quotes(before))
        .unwrap_or(line)
}

fn names_a_file(words: &[String]) -> bool {
    words.last().is_some_and(|word| FileKind::of(word).is_source())
}

/// The student who is graded under this name, or else the only one who also goes by it.
fn find_student<'s, 'a>(
    words: &[String],
    students: &'s [Listable<'a>],
) -> Result<&'s Listable<'a>, Message> {
    let name = words.join(" ");
    let is_name = |known: &str| fold(known) == fold(&name);
    let owners: Vec<_> = students.iter().map(|student| student.owner).collect();
    if !owners.iter().any(|owner| is_name(owner)) {
        let has_alias = |student: &&Listable| student.aliases.iter().any(|alias| is_name(alias));
        let found: Vec<_> = students.iter().filter(has_alias).collect();
        match found[..] {
            [] => {}
            [student] => return Ok(student),
            _ => return Err(ambiguous(&name, &Vec::from_iter(found.iter().map(|s| s.owner)))),
        }
    }
    let expected = message!("a student's login", "el login de un estudiante");
    let owner = identify(&name, &owners, &expected)?;
    Ok(students.iter().find(|student| student.owner == owner).expect("it is one of the owners"))
}

/// The known name that is spelled like `found`, else the only one that differs in case or
/// punctuation.
fn identify<'a>(found: &str, known: &[&'a str], expected: &Message) -> Result<&'a str, Message> {
    if let Some(name) = known.iter().find(|&&name| name == found) {
        return Ok(name);
    }
    let alike: Vec<_> = known.iter().copied().filter(|name| fold(name) == fold(found)).collect();
    match alike[..] {
        [] => Err(unknown(found, known, expected)),
        [name] => Ok(name),
        _ => Err(ambiguous(found, &alike)),
    }
}

fn unknown(found: &str, known: &[&str], expected: &Message) -> Message {
    let hint = suggest(found, known.iter().copied());
    let found = quote(found);
    let error = message!("found {found}, expected {}", "dice {found}, y se esperaba {}", expected);
    Message::join(&[error, hint], "; ")
}

fn ambiguous(found: &str, meanings: &[&str]) -> Message {
    let found = quote(found);
    message!("{found} could be {}", "{found} puede ser {}", Message::either(meanings))
}

fn lacks_a_word(only_word: &str) -> Message {
    let found = quote(only_word);
    message!("found {found}, expected LOGIN FUNCTION", "dice {found}, y se esperaba LOGIN FUNCIÓN")
}
