//! DOMjudge's own files in a package: domjudge-problem.ini and .timelimit.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::metadata::SENSIBLE_LIMITS;
use crate::base::text::visible;
use crate::load::settings::Flags;
use crate::model::Settings;
use crate::packages::{PackageFiles, chooses_comparison};

pub const INI_FILE: &str = "domjudge-problem.ini";
pub const TIME_LIMIT_FILE: &str = ".timelimit";

const KEYS: &str = "timelimit special_compare special_run name short-name shortname probid \
                    externalid cid color points allow_submit allow_judge";

/// The lines `key = value` of domjudge-problem.ini, which need not exist.
#[derive(Default)]
pub struct ProblemIni(Vec<IniEntry>);

struct IniEntry {
    key: String,
    value: String,
    /// `FILE:LINE`
    place: String,
}

impl ProblemIni {
    pub fn read(files: &mut PackageFiles) -> Result<Self> {
        if !files.has(INI_FILE) {
            return Ok(Self::default());
        }
        let entries = parse(&files.text(INI_FILE)?, &files.show(INI_FILE))?;
        for IniEntry { key, place, .. } in &entries {
            if KEYS.split_whitespace().any(|known| known == key) {
                continue;
            }
            let remark = format!("{place}: `{}` is not a known key", visible(key));
            if key.starts_with("special") {
                // Such as `special_compare_args`, which changes verdicts.
                files.report(anyhow!(remark));
            } else {
                // DOMjudge skips a key that it does not know, so juries keep notes in such keys.
                files.remarks.warnings.push(remark);
            }
        }
        Ok(Self(entries))
    }

    /// Of two lines with one key, the later counts.
    fn get(&self, key: &str) -> Option<&IniEntry> {
        self.0.iter().rfind(|entry| entry.key == key).filter(|entry| !entry.value.is_empty())
    }

    pub fn time_limit(&self) -> Result<Option<Duration>> {
        self.get("timelimit").map(|entry| seconds(&entry.value, &entry.place)).transpose()
    }

    /// `special_run` and `special_compare` name programs on a DOMjudge server. Something must stand
    /// in for them: the package's `own` validator, or what the user has `chosen`.
    pub fn refuse_missing_programs(
        &self,
        own: &Settings,
        chosen: &Settings,
        flags: &Flags,
    ) -> Result<()> {
        let has_interactor = own.interactor.is_some() || chosen.interactor.is_some();
        let has_checker = own.checker.is_some() || chosen.checker.is_some();
        if !has_interactor {
            self.refuse("special_run", "run", "--interactor")?;
        }
        if !has_interactor && !has_checker && !chooses_comparison(flags) {
            self.refuse("special_compare", "compare", "--checker")?;
        }
        Ok(())
    }

    /// Refuses any program at `key` but the one that DOMjudge uses by default.
    fn refuse(&self, key: &str, default: &str, flag: &str) -> Result<()> {
        match self.get(key) {
            Some(IniEntry { value, place, .. }) if value != default => bail!(
                "{place}: `{key}` names \"{}\", a program that is on DOMjudge's server and not in \
                 the package; give it with {flag} FILE --protocol kattis",
                visible(value)
            ),
            _ => Ok(()),
        }
    }
}

/// The number of seconds in .timelimit, if there is one.
pub fn time_limit_file(files: &PackageFiles) -> Result<Option<Duration>> {
    if !files.has(TIME_LIMIT_FILE) {
        return Ok(None);
    }
    let text = files.text(TIME_LIMIT_FILE)?;
    let line = text.lines().find(|line| !line.trim().is_empty());
    line.map(|line| seconds(line, &files.show(TIME_LIMIT_FILE))).transpose()
}

fn seconds(text: &str, place: &str) -> Result<Duration> {
    match text.trim().trim_matches(['"', '\'']).parse() {
        Ok(seconds) if SENSIBLE_LIMITS.contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => bail!("{place}: expected a time limit in seconds"),
    }
}

/// Reads the text as PHP does for DOMjudge. The INI crates keep no line numbers for a message.
fn parse(text: &str, file: &str) -> Result<Vec<IniEntry>> {
    let mut entries = Vec::new();
    // A lone carriage return ends a line too.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = text.lines().map(str::trim).zip(1..);
    while let Some((line, number)) = lines.next() {
        if line.is_empty() || line.starts_with([';', '#', '[']) {
            continue;
        }
        let place = format!("{file}:{number}");
        // A line without `=` is a key without a value, which is then reported as not known.
        let (key, rest) = line.split_once('=').unwrap_or((line, ""));
        let rest = rest.trim_start();
        let value = match rest.chars().next() {
            Some(quote @ ('"' | '\'')) => {
                let mut quoted = rest[1..].to_owned();
                let mut last_line = &rest[1..];
                while !last_line.contains(quote) {
                    let unclosed = || format!("{place}: this quote is not closed");
                    (last_line, _) = lines.next().with_context(unclosed)?;
                    quoted = quoted + "\n" + last_line;
                }
                before(quote, &quoted)
            }
            _ => before(';', rest),
        };
        entries.push(IniEntry { key: key.trim().to_lowercase(), value, place });
    }
    Ok(entries)
}

fn before(end: char, text: &str) -> String {
    text.split(end).next().unwrap_or(text).trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sections_comments_and_quotes_are_not_part_of_a_value() {
        let text =
            "[DOMjudge]\r\n; note\r\nname = \"a;\r\nb\"\r\n\r\n TimeLimit='2' ; s\rcolor=#F00";
        let entries = parse(text, "p.ini").unwrap();
        let found: Vec<_> = entries.iter().map(|e| [&*e.place, &*e.key, &*e.value]).collect();
        let expected = [
            ["p.ini:3", "name", "a;\nb"],
            ["p.ini:6", "timelimit", "2"],
            ["p.ini:7", "color", "#F00"],
        ];
        assert_eq!(found, expected);
    }
}
