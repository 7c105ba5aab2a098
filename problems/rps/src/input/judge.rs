//! The judge format: `GAMES SEED SCHEME`, then `OWNER PLAYER` for each entry.

use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::source::PlayerSpec;
use super::text::{self, quote};
use crate::settings::{MAX_GAMES, Scheme, Series, Terms};

const MAX_ENTRIES: usize = 1000;

pub struct JudgeInput {
    pub terms: Terms,
    pub entries: Vec<EntryLine>,
}

/// One line of `OWNER PLAYER`.
pub struct EntryLine {
    pub line: usize,
    /// `None` for the house.
    pub owner: Option<String>,
    pub spec: PlayerSpec,
}

pub fn read(input: impl Read) -> Result<JudgeInput> {
    let text =
        text::read(input).map_err(|why| anyhow!("line 1: cannot read the input: {}", why.en))?;
    let mut lines = text::lines(&text);
    let (first, header) =
        lines.next().context("line 1: found nothing, expected GAMES SEED SCHEME")?;
    let terms = parse_header(header).with_context(|| format!("line {first}"))?;
    let mut entries: Vec<EntryLine> = Vec::new();
    for (line, text) in lines {
        ensure!(
            entries.len() < MAX_ENTRIES,
            "line {line}: found another entry, expected at most {MAX_ENTRIES}"
        );
        let Some((owner, player)) = text.split_once(char::is_whitespace) else {
            bail!("line {line}: found {}, expected OWNER PLAYER", quote(text));
        };
        let spec = PlayerSpec::parse(player.trim_start(), &[])
            .map_err(|why| anyhow!("line {line}: {}", why.en))?;
        // As in a class folder, letter case does not make another student.
        let mut known = entries.iter().filter_map(|entry| entry.owner.as_deref());
        let owner =
            known.find(|known| known.to_lowercase() == owner.to_lowercase()).unwrap_or(owner);
        entries.push(EntryLine { line, owner: (owner != "-").then(|| owner.to_owned()), spec });
    }
    ensure!(!entries.is_empty(), "line {}: found nothing, expected OWNER PLAYER", first + 1);
    Ok(JudgeInput { terms, entries })
}

fn parse_header(line: &str) -> Result<Terms> {
    let [games, seed, scheme] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        bail!("found {}, expected GAMES SEED SCHEME", quote(line));
    };
    let wrong = |found, expected: &str| format!("found {}, expected {expected}", quote(found));
    let count = games.parse().ok().filter(|count| (1..=MAX_GAMES).contains(count));
    let series = Series {
        games: count
            .with_context(|| wrong(games, &format!("a number of games from 1 to {MAX_GAMES}")))?,
        seed: seed
            .parse()
            .ok()
            .with_context(|| wrong(seed, &format!("a seed from 0 to {}", u64::MAX)))?,
        ..Series::DEFAULT
    };
    let scheme = Scheme::from_number(scheme).with_context(|| wrong(scheme, "scheme 1 or 2"))?;
    Ok(Terms { series, scheme, seeds: None })
}
