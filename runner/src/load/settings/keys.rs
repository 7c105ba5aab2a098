//! The one table of settings. Each row is a manifest key and, unless it is a table, a flag.

use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};

use self::Setter::{Table, Text, Words};
use super::comparison::{MODES, absolute, relative, separator, switch};
use super::language;
use super::value::Value;
use crate::base::units::Time;
use crate::model::{Arithmetic, CommandLine, Objective, Protocol, Settings, Site, Source};

#[derive(Debug)]
pub struct Key {
    pub name: &'static str,
    /// The value's name in `--help`.
    pub value: &'static str,
    pub help: &'static str,
    pub set: Setter,
}

/// Stores a value, whose relative paths start from the given folder.
#[derive(Clone, Copy, Debug)]
pub enum Setter {
    Text(fn(&mut Settings, &str, &Path) -> Result<()>),
    /// For a list, or a string that is split as a shell would.
    Words(fn(&mut Settings, Vec<String>) -> Result<()>),
    /// Called for each entry of a table, with its name.
    Table(fn(&mut Settings, &str, &Value, &Path) -> Result<()>),
}

/// The keys that are flags too.
pub fn flags() -> impl Iterator<Item = &'static Key> {
    KEYS.iter().filter(|key| !matches!(key.set, Table(_)))
}

/// The value name of a key whose flag may stand alone.
pub const BOOL: &str = "BOOL";

/// Within a layer keys apply in this order, so the specific ones follow the general ones.
pub static KEYS: &[Key] = &[
    Key {
        name: "time-limit",
        value: "TIME",
        help: "CPU time for a case; wall time is capped at 3 × this + 1 s [default: 2s]",
        set: Text(|s, text, _| text.parse().map(|Time(time)| s.time_limit = time)),
    },
    Key {
        name: "memory-limit",
        value: "SIZE",
        help: "Peak resident memory; the stack may grow as large [default: 256MiB]",
        set: Text(|s, text, _| text.parse().map(|size| s.memory_limit = size)),
    },
    Key {
        name: "output-limit",
        value: "SIZE",
        help: "Bytes written [default: 256MiB]",
        set: Text(|s, text, _| text.parse().map(|size| s.output_limit = size)),
    },
    Key {
        name: "input-file",
        value: "NAME",
        help: "Give the input as this file in the working folder, with stdin empty",
        set: Text(|s, text, _| file_name(text).map(|name| s.input_file = name)),
    },
    Key {
        name: "output-file",
        value: "NAME",
        help: "Take the output from this file in the working folder",
        set: Text(|s, text, _| file_name(text).map(|name| s.output_file = name)),
    },
    Key {
        name: "compare",
        value: "MODE",
        help: "lines (ignores trailing spacing), tokens (ignores all spacing), exact, line-tokens, \
               spaced-tokens, text or any-order [default: lines]",
        set: Text(|s, text, _| choice(text, &MODES).map(|mode| switch(&mut s.comparison, mode))),
    },
    Key {
        name: "separator",
        value: "TEXT",
        help: "For any-order: what stands between items [default: \\n]",
        set: Text(|s, text, _| {
            s.comparison.separators.outer = separator(&s.comparison, text)?;
            ensure!(!text.is_empty(), "a separator cannot be empty");
            Ok(())
        }),
    },
    Key {
        name: "inner-separator",
        value: "TEXT",
        help: "For any-order: what stands between an item's parts, which may then be in any order",
        set: Text(|s, text, _| {
            separator(&s.comparison, text).map(|text| s.comparison.separators.inner = text)
        }),
    },
    Key {
        name: "item-start",
        value: "TEXT",
        help: "For any-order: what stands before an item's parts",
        set: Text(|s, text, _| {
            separator(&s.comparison, text).map(|text| s.comparison.separators.start = text)
        }),
    },
    Key {
        name: "item-end",
        value: "TEXT",
        help: "For any-order: what stands after an item's parts",
        set: Text(|s, text, _| {
            separator(&s.comparison, text).map(|text| s.comparison.separators.end = text)
        }),
    },
    Key {
        name: "ignore-case",
        value: BOOL,
        help: "Ignore ASCII letter case",
        set: Text(|s, text, _| boolean(text).map(|ignore| s.comparison.ignore_case = ignore)),
    },
    Key {
        name: "float-tolerance",
        value: "ERROR",
        help: "Accept numbers within this absolute or relative error; implies tokens",
        set: Text(|s, text, _| {
            s.comparison.absolute = relative(&mut s.comparison, text)?;
            s.comparison.relative = s.comparison.absolute;
            Ok(())
        }),
    },
    Key {
        name: "float-abs-tolerance",
        value: "ERROR",
        help: "Accept numbers within this absolute error; implies tokens",
        set: Text(|s, text, _| {
            absolute(&mut s.comparison, text).map(|error| s.comparison.absolute = error)
        }),
    },
    Key {
        name: "float-rel-tolerance",
        value: "ERROR",
        help: "Accept numbers within this relative error; implies tokens",
        set: Text(|s, text, _| {
            relative(&mut s.comparison, text).map(|error| s.comparison.relative = error)
        }),
    },
    Key {
        name: "float-arithmetic",
        value: "KIND",
        help: "exact, or double to round numbers as most judges do [default: exact]",
        set: Text(|s, text, _| {
            let kinds = [("exact", Arithmetic::Exact), ("double", Arithmetic::Double)];
            choice(text, &kinds).map(|kind| s.comparison.arithmetic = kind)
        }),
    },
    Key {
        name: "checker",
        value: "PROGRAM",
        help: "Decides whether an output is right: a target of the crate, or a command",
        set: Text(|s, text, base| command(text, base).map(|line| s.checker = line)),
    },
    Key {
        name: "interactive",
        value: BOOL,
        help: "The problem cannot be graded without an interactor",
        set: Text(|s, text, _| boolean(text).map(|interactive| s.interactive = interactive)),
    },
    Key {
        name: "interactor",
        value: "PROGRAM",
        help: "Talks to the solution on its stdin and stdout",
        set: Text(|s, text, base| command(text, base).map(|line| s.interactor = line)),
    },
    Key {
        name: "protocol",
        value: "NAME",
        help: "How a checker or interactor is called: testlib, kattis, jutge or atcoder \
               [default: testlib]",
        set: Text(|s, text, _| {
            let protocols = [
                ("testlib", Protocol::Testlib),
                ("kattis", Protocol::Kattis),
                ("jutge", Protocol::Jutge),
                ("atcoder", Protocol::AtCoder),
            ];
            choice(text, &protocols).map(|protocol| s.protocol = protocol)
        }),
    },
    Key {
        name: "checker-args",
        value: "WORDS",
        help: "Arguments that follow the protocol's own, such as Kattis validator flags",
        set: Words(|s, words| {
            s.checker_args = words;
            Ok(())
        }),
    },
    Key {
        name: "checker-needs-answer",
        value: BOOL,
        help: "If false, a case needs no expected file [default: true]",
        set: Text(|s, text, _| boolean(text).map(|needs| s.checker_needs_answer = needs)),
    },
    Key {
        name: "full-score",
        value: "POINTS",
        help: "The points from a testlib checker that are full marks [default: 100]",
        set: Text(|s, text, _| {
            let points = text.trim().parse().ok().filter(|p: &f64| p.is_finite() && *p > 0.0);
            points.context("expected a number above 0").map(|points| s.full_score = points)
        }),
    },
    Key {
        name: "passes",
        value: "N",
        help: "The most runs of a multi-pass case [default: 2]",
        set: Text(|s, text, _| {
            let passes = text.trim().parse().ok().filter(|passes| *passes > 0);
            passes.context("expected a whole number from 1 up").map(|passes| s.passes = passes)
        }),
    },
    Key {
        name: "generator",
        value: "PROGRAM",
        help: "For stress: prints an input when called with SEED SIZE",
        set: Text(|s, text, base| command(text, base).map(|line| s.generator = line)),
    },
    Key {
        name: "reference",
        value: "PROGRAM",
        help: "For stress: a solution known to be right",
        set: Text(|s, text, base| command(text, base).map(|line| s.reference = line)),
    },
    Key {
        name: "input-validator",
        value: "PROGRAM",
        help: "For verify: reads an input on stdin, and exits with 0 or 42 if it is valid",
        set: Text(|s, text, base| command(text, base).map(|line| s.input_validator = line)),
    },
    Key {
        name: "groups",
        value: "TABLE",
        help: "The points of each subfolder of the cases",
        set: Table(|s, folder, points, _| {
            let points = points.as_text()?.trim().parse().ok();
            let points = points.filter(|points: &f64| points.is_finite() && *points >= 0.0);
            let folder = folder.trim_matches('/').to_owned();
            s.groups.retain(|group| group.0 != folder);
            s.groups.push((folder, points.context("expected a number of points, from 0 up")?));
            Ok(())
        }),
    },
    Key {
        name: "objective",
        value: "WAY",
        help: "max or min: the checker's score is what counts, as in a heuristic contest",
        set: Text(|s, text, _| {
            let ways = [("max", Objective::Max), ("min", Objective::Min)];
            s.objective = (!text.is_empty()).then(|| choice(text, &ways)).transpose()?;
            Ok(())
        }),
    },
    Key {
        name: "platforms",
        value: "NAMES",
        help: "Skip the problem except on these: linux, macos, windows [default: all]",
        set: Words(|s, words| {
            let known = ["linux", "macos", "windows"].map(|name| (name, name));
            let names = words.iter().map(|word| choice(word, &known).map(str::to_owned));
            names.collect::<Result<_>>().map(|names| s.platforms = names)
        }),
    },
    Key {
        name: "tool-time-limit",
        value: "TIME",
        help: "Time for a checker, interactor, generator or reference [default: 10s]",
        set: Text(|s, text, _| text.parse().map(|Time(time)| s.tool_time_limit = time)),
    },
    Key {
        name: "compile-time-limit",
        value: "TIME",
        help: "Time to compile one source file or folder [default: 30s]",
        set: Text(|s, text, _| text.parse().map(|Time(time)| s.compile_time_limit = time)),
    },
    Key {
        name: "languages",
        value: "TABLE",
        help: "The extensions of each language, and its commands to compile and to run",
        set: Table(|s, name, table, base| {
            language::read(name, table, base).map(|language| s.languages.push(language))
        }),
    },
    Key {
        name: "sandbox",
        value: BOOL,
        help: "Confine the programs [default: a package's own, and each of several sources]",
        set: Text(|s, text, _| boolean(text).map(|sandbox| s.sandbox = Some(sandbox))),
    },
    Key {
        name: "url",
        value: "URL",
        help: "The statement, linked from the HTML report",
        set: Text(|s, text, _| {
            s.url = Some(text.trim().to_owned()).filter(|url| !url.is_empty());
            Ok(())
        }),
    },
    Key {
        name: "site",
        value: "SITE",
        help: "For bundle: atcoder, codeforces, jutge, kattis, dmoj or cses [default: from the URL]",
        set: Text(|s, text, _| {
            let site = (!text.is_empty()).then(|| Site::named(text)).transpose();
            site.map(|site| s.site = site).map_err(Error::msg)
        }),
    },
    Key {
        name: "external-crates",
        value: "CRATES",
        help: "For bundle: those that the judge provides, as NAME or NAME@VERSION \
               [default: the site's]",
        set: Words(|s, words| {
            let names = words.iter().flat_map(|word| word.split_terminator(','));
            let crates = names.map(str::parse).collect::<Result<_, String>>();
            crates.map(|crates| s.external_crates = Some(crates)).map_err(Error::msg)
        }),
    },
    Key {
        name: "source-limit",
        value: "SIZE",
        help: "For bundle: the size of a submission [default: the site's]",
        set: Text(|s, text, _| {
            let unit = if text.trim().parse::<u64>().is_ok() { "B" } else { "" };
            format!("{text}{unit}").parse().map(|size| s.source_limit = Some(size))
        }),
    },
    Key {
        name: "template",
        value: "DIR",
        help: "For new and listen: the folder to copy",
        set: Text(|s, text, base| {
            s.template = (!text.trim().is_empty()).then(|| base.join(text.trim()));
            Ok(())
        }),
    },
    Key {
        name: "name-pattern",
        value: "PATTERN",
        help: "For listen: a problem's name, from {id} and {title} [default: {title}]",
        set: Text(|s, text, _| name_pattern(text).map(|pattern| s.name_pattern = pattern)),
    },
];

fn name_pattern(text: &str) -> Result<String> {
    let pattern = text.trim().to_lowercase();
    let rest = pattern.replace("{id}", "-").replace("{title}", "-");
    ensure!(
        rest != pattern && rest.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)),
        "expected {{id}} or {{title}}, with nothing beside them but letters, digits, - and _"
    );
    Ok(pattern)
}

fn choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(text.trim()));
    found.map(|choice| choice.1).ok_or_else(|| {
        anyhow!("expected one of {}", Vec::from_iter(choices.iter().map(|c| c.0)).join(", "))
    })
}

fn boolean(text: &str) -> Result<bool> {
    text.trim().to_lowercase().parse().ok().context("expected true or false")
}

/// An empty value unsets what an earlier layer gave.
fn file_name(text: &str) -> Result<Option<String>> {
    let name = text.trim();
    ensure!(
        !name.contains(['/', '\0']) && name != "." && name != "..",
        "expected a file name with no folder in it"
    );
    Ok((!name.is_empty()).then(|| name.to_owned()))
}

/// An empty value unsets what an earlier layer gave.
fn command(text: &str, base: &Path) -> Result<Option<Source>> {
    let is_path = !text.trim().is_empty() && base.join(text).exists();
    let words = if is_path { vec![text.to_owned()] } else { Value::text(text).as_words()? };
    Ok((!words.is_empty()).then(|| Source::Command(CommandLine::new(words, base.to_owned()))))
}
