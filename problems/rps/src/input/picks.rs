//! The functions that students pick for scheme 2: lines of `LOGIN FUNCTION`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::suggest;
use super::text::{self, quote};
use crate::login::fold;

/// Each student's entries, by login. A student whose file was rejected has none.
pub type Entries<'a> = BTreeMap<&'a str, Vec<&'a str>>;

/// The picked function, by login.
pub type Picks = BTreeMap<String, String>;

pub fn read(path: &Path, entries: &Entries) -> Result<Picks> {
    let text = text::read_file(path).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        !text.trim().is_empty(),
        "{} is empty; expected lines of LOGIN FUNCTION",
        path.display()
    );
    let mut picks = Picks::new();
    for (index, (number, line)) in text::lines(&text).enumerate() {
        let is_heading = index == 0 && fold(line) == "loginfunction";
        if !is_heading {
            add(&mut picks, line, entries)
                .with_context(|| format!("{}: line {number}", path.display()))?;
        }
    }
    Ok(picks)
}

/// A login may have spaces in it, and a spreadsheet may have written the line.
fn add(picks: &mut Picks, line: &str, entries: &Entries) -> Result<()> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
    let comment = line.match_indices('#').find(|&(at, _)| line[..at].ends_with(is_gap));
    let line = comment.map_or(line, |(at, _)| &line[..at]).trim_matches(is_gap);
    if line.is_empty() {
        return Ok(());
    }
    let Some((login, function)) = line.rsplit_once(is_gap) else {
        bail!("found {}, expected LOGIN FUNCTION", quote(line));
    };
    let login = identify(login.trim_matches(is_gap), entries.keys().copied(), "a student's login")?;
    if entries[login].is_empty() {
        return Ok(());
    }
    let function =
        identify(function, entries[login].iter().copied(), &format!("an entry of {login}"))?;
    match picks.insert(login.into(), function.into()) {
        Some(earlier) if earlier != function => bail!("{login} has already picked {earlier}"),
        _ => Ok(()),
    }
}

/// The known name that is spelled like `found`, else the only one that differs in case or punctuation.
fn identify<'a>(
    found: &str,
    known: impl Iterator<Item = &'a str> + Clone,
    expected: &str,
) -> Result<&'a str> {
    let alike: Vec<_> = known.clone().filter(|name| fold(name) == fold(found)).collect();
    match (alike.iter().find(|&&name| name == found), &alike[..]) {
        (Some(name), _) | (None, [name]) => Ok(name),
        (None, []) => {
            bail!("found {}, expected {expected}; {}", quote(found), suggest(found, known))
        }
        (None, _) => bail!("{} could be {}", quote(found), alike.join(" or ")),
    }
}
