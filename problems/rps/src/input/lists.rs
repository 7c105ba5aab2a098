//! The teacher's lists of functions: `--picks`, with lines of `LOGIN FUNCTION`, and `--entries`,
//! with lines of `LOGIN FUNCTION…`. A login may have spaces in it, and a spreadsheet may have
//! written the line.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::suggest;
use super::text::{self, quote};
use crate::login::fold;

/// The functions that a list may name, by login. A student whose file was rejected has none.
pub type Choices<'a> = BTreeMap<&'a str, Vec<&'a str>>;

/// The picked function, by login.
pub type Picks = BTreeMap<String, String>;

/// The entries, by login.
pub type Entries = BTreeMap<String, Vec<String>>;

/// The first words of a line that only names the columns.
const HEADINGS: [&str; 6] = [
    "loginfunction",
    "loginentr",
    "ownerfunction",
    "loginfuncion",
    "usuariofuncion",
    "alumnofuncion",
];

pub fn read_picks(path: &Path, choices: &Choices) -> Result<Picks> {
    let mut picks = Picks::new();
    for_each_line(path, |words| {
        let [login @ .., function] = words else { return Ok(()) };
        ensure!(!login.is_empty(), "found {}, expected LOGIN FUNCTION", quote(function));
        let login = identify_login(login, choices)?;
        if choices[login].is_empty() {
            return Ok(());
        }
        let function = identify(function, &choices[login], &format!("an entry of {login}"))?;
        match picks.insert(login.into(), function.into()) {
            Some(earlier) if earlier != function => bail!("{login} has already picked {earlier}"),
            _ => Ok(()),
        }
    })?;
    Ok(picks)
}

pub fn read_entries(path: &Path, choices: &Choices) -> Result<Entries> {
    let mut entries = Entries::new();
    for_each_line(path, |words| {
        ensure!(words.len() > 1, "found {}, expected LOGIN FUNCTION…", quote(words[0]));
        let is_login = |&count: &usize| identify_login(&words[..count], choices).is_ok();
        let (login, functions) = words.split_at((1..words.len()).rfind(is_login).unwrap_or(1));
        let login = identify_login(login, choices)?;
        let expected = format!("a non-static int (int) function of {login}");
        for function in functions.iter().filter(|_| !choices[login].is_empty()) {
            let function = identify(function, &choices[login], &expected)?;
            entries.entry(login.into()).or_default().push(function.into());
        }
        Ok(())
    })?;
    Ok(entries)
}

/// Calls `read` with the words of each line that has some, less its comment.
fn for_each_line(path: &Path, mut read: impl FnMut(&[&str]) -> Result<()>) -> Result<()> {
    let name = path.display();
    let text = text::read_file(path).map_err(|why| anyhow!("cannot read {name}: {}", why.en))?;
    ensure!(!text.trim().is_empty(), "{name} is empty; expected lines of LOGIN FUNCTION");
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
    let lines = text::lines(&text).filter(|(_, line)| !line.starts_with("sep="));
    for (index, (number, line)) in lines.enumerate() {
        let words = line.split(is_gap).filter(|word| !word.is_empty());
        let words: Vec<_> = words.take_while(|word| !word.starts_with('#')).collect();
        let is_heading = index == 0 && HEADINGS.iter().any(|start| fold(line).starts_with(start));
        if !is_heading && !words.is_empty() {
            read(&words).with_context(|| format!("{name}: line {number}"))?;
        }
    }
    Ok(())
}

fn identify_login<'a>(words: &[&str], choices: &Choices<'a>) -> Result<&'a str> {
    identify(&words.join(" "), &Vec::from_iter(choices.keys().copied()), "a student's login")
}

/// The known name that is spelled like `found`, else the only one that differs in case or
/// punctuation.
fn identify<'a>(found: &str, known: &[&'a str], expected: &str) -> Result<&'a str> {
    let alike: Vec<_> = known.iter().copied().filter(|name| fold(name) == fold(found)).collect();
    match (alike.iter().find(|&&name| name == found), &alike[..]) {
        (Some(name), _) | (None, [name]) => Ok(name),
        (None, []) => {
            let hint = suggest(found, known.iter().copied()).en;
            bail!("found {}, expected {expected}; {hint}", quote(found))
        }
        (None, _) => bail!("{} could be {}", quote(found), alike.join(" or ")),
    }
}
