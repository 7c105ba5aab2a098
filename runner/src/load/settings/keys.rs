//! The one table of settings. Each row is a manifest key and, unless it is a table, a flag.

use std::path::Path;

use anyhow::{Context, Error, Result, ensure};

use self::Setter::{Table, Text, Words};
use super::comparison::{MODES, absolute, relative, separator, switch};
use super::language;
use super::parse::{boolean, cases_dir, choice, command, file_name, name_pattern, path};
use super::value::Value;
use crate::base::units::Time;
use crate::model::{Arithmetic, CommandLine, Objective, Protocol, Settings, Site};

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
    Words(fn(&mut Settings, Vec<String>, &Path) -> Result<()>),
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
        name: "solution",
        value: "SOURCE",
        help: "The source to use, in any known language [default: the problem's own]",
        set: Text(|settings, text, base| {
            settings.solution = path(text, base);
            Ok(())
        }),
    },
    Key {
        name: "cases-dir",
        value: "PATTERN",
        help: "Where a problem's cases are, from the workspace's root [default: cases/{name}]",
        set: Text(|settings, text, _| cases_dir(text).map(|pattern| settings.cases_dir = pattern)),
    },
    Key {
        name: "checked",
        value: BOOL,
        help: "Build with overflow checks and backtraces, or C and C++ with sanitizers",
        set: Text(|settings, text, _| boolean(text).map(|checked| settings.checked = checked)),
    },
    Key {
        name: "lazy",
        value: BOOL,
        help: "Stop each solution at its first failing case; where there are points, only that \
               group stops",
        set: Text(|settings, text, _| boolean(text).map(|lazy| settings.lazy = lazy)),
    },
    Key {
        name: "compile-flags",
        value: "WORDS",
        help: "Added to a C or C++ solution's compile command, such as '-std=c++23 -DLOCAL -I lib'",
        set: Words(|settings, words, base| {
            settings.compile_flags = language::anchored(&words, base);
            Ok(())
        }),
    },
    Key {
        name: "time-limit",
        value: "TIME",
        help: "CPU time for a case; wall time is capped at 3 × this + 1 s [default: 2s]",
        set: Text(|settings, text, _| text.parse().map(|Time(time)| settings.time_limit = time)),
    },
    Key {
        name: "memory-limit",
        value: "SIZE",
        help: "Peak resident memory; the stack may grow as large [default: 256MiB]",
        set: Text(|settings, text, _| text.parse().map(|size| settings.memory_limit = size)),
    },
    Key {
        name: "output-limit",
        value: "SIZE",
        help: "Bytes written [default: 256MiB]",
        set: Text(|settings, text, _| text.parse().map(|size| settings.output_limit = size)),
    },
    Key {
        name: "input-file",
        value: "NAME",
        help: "Give the input as this file in the working folder, with stdin empty",
        set: Text(|settings, text, _| file_name(text).map(|name| settings.input_file = name)),
    },
    Key {
        name: "output-file",
        value: "NAME",
        help: "Take the output from this file in the working folder",
        set: Text(|settings, text, _| file_name(text).map(|name| settings.output_file = name)),
    },
    Key {
        name: "compare",
        value: "MODE",
        help: "lines (ignores trailing spacing), tokens (ignores all spacing), exact, line-tokens, \
               spaced-tokens, text or any-order [default: lines]",
        set: Text(|settings, text, _| {
            choice(text, &MODES).map(|mode| switch(&mut settings.comparison, mode))
        }),
    },
    Key {
        name: "separator",
        value: "TEXT",
        help: "For any-order: what stands between items [default: \\n]",
        set: Text(|settings, text, _| {
            settings.comparison.separators.outer = separator(&settings.comparison, text)?;
            ensure!(!text.is_empty(), "a separator cannot be empty");
            Ok(())
        }),
    },
    Key {
        name: "inner-separator",
        value: "TEXT",
        help: "For any-order: what stands between an item's parts, which may then be in any order",
        set: Text(|settings, text, _| {
            separator(&settings.comparison, text)
                .map(|text| settings.comparison.separators.inner = text)
        }),
    },
    Key {
        name: "item-start",
        value: "TEXT",
        help: "For any-order: what stands before an item's parts",
        set: Text(|settings, text, _| {
            separator(&settings.comparison, text)
                .map(|text| settings.comparison.separators.start = text)
        }),
    },
    Key {
        name: "item-end",
        value: "TEXT",
        help: "For any-order: what stands after an item's parts",
        set: Text(|settings, text, _| {
            separator(&settings.comparison, text)
                .map(|text| settings.comparison.separators.end = text)
        }),
    },
    Key {
        name: "ignore-case",
        value: BOOL,
        help: "Ignore ASCII letter case",
        set: Text(|settings, text, _| {
            boolean(text).map(|ignore| settings.comparison.ignore_case = ignore)
        }),
    },
    Key {
        name: "float-tolerance",
        value: "ERROR",
        help: "Accept numbers within this absolute or relative error; implies tokens",
        set: Text(|settings, text, _| {
            settings.comparison.absolute = relative(&mut settings.comparison, text)?;
            settings.comparison.relative = settings.comparison.absolute;
            Ok(())
        }),
    },
    Key {
        name: "float-abs-tolerance",
        value: "ERROR",
        help: "Accept numbers within this absolute error; implies tokens",
        set: Text(|settings, text, _| {
            absolute(&mut settings.comparison, text)
                .map(|error| settings.comparison.absolute = error)
        }),
    },
    Key {
        name: "float-rel-tolerance",
        value: "ERROR",
        help: "Accept numbers within this relative error; implies tokens",
        set: Text(|settings, text, _| {
            relative(&mut settings.comparison, text)
                .map(|error| settings.comparison.relative = error)
        }),
    },
    Key {
        name: "float-arithmetic",
        value: "KIND",
        help: "exact, or double to round numbers as most judges do [default: exact]",
        set: Text(|settings, text, _| {
            let kinds = [("exact", Arithmetic::Exact), ("double", Arithmetic::Double)];
            choice(text, &kinds).map(|kind| settings.comparison.arithmetic = kind)
        }),
    },
    Key {
        name: "checker",
        value: "PROGRAM",
        help: "Decides whether an output is right: a target of the crate, or a command",
        set: Text(|settings, text, base| command(text, base).map(|line| settings.checker = line)),
    },
    Key {
        name: "interactive",
        value: BOOL,
        help: "The problem cannot be graded without an interactor",
        set: Text(|settings, text, _| {
            boolean(text).map(|interactive| settings.interactive = interactive)
        }),
    },
    Key {
        name: "interactor",
        value: "PROGRAM",
        help: "Talks to the solution on its stdin and stdout",
        set: Text(|settings, text, base| {
            command(text, base).map(|line| settings.interactor = line)
        }),
    },
    Key {
        name: "protocol",
        value: "NAME",
        help: "How a checker or interactor is called: testlib, kattis, jutge or atcoder \
               [default: testlib]",
        set: Text(|settings, text, _| {
            let protocols = Protocol::ALL.map(|protocol| (protocol.name(), protocol));
            choice(text, &protocols).map(|protocol| settings.protocol = protocol)
        }),
    },
    Key {
        name: "checker-args",
        value: "WORDS",
        help: "Arguments that follow the protocol's own, such as Kattis validator flags",
        set: Words(|settings, words, _| {
            settings.checker_args = words;
            Ok(())
        }),
    },
    Key {
        name: "checker-needs-answer",
        value: BOOL,
        help: "If false, a case needs no expected file [default: true]",
        set: Text(|settings, text, _| {
            boolean(text).map(|needs| settings.checker_needs_answer = needs)
        }),
    },
    Key {
        name: "full-score",
        value: "POINTS",
        help: "The points from a testlib checker that are full marks [default: 100]",
        set: Text(|settings, text, _| {
            let points = text.trim().parse().ok().filter(|p: &f64| p.is_finite() && *p > 0.0);
            points.context("expected a number above 0").map(|points| settings.full_score = points)
        }),
    },
    Key {
        name: "passes",
        value: "N",
        help: "The most runs of a multi-pass case [default: 2]",
        set: Text(|settings, text, _| {
            let passes = text.trim().parse().ok().filter(|passes| *passes > 0);
            passes
                .context("expected a whole number from 1 up")
                .map(|passes| settings.passes = passes)
        }),
    },
    Key {
        name: "generator",
        value: "PROGRAM",
        help: "For stress: prints an input when called with SEED SIZE",
        set: Text(|settings, text, base| command(text, base).map(|line| settings.generator = line)),
    },
    Key {
        name: "reference",
        value: "PROGRAM",
        help: "For stress: a solution known to be right",
        set: Text(|settings, text, base| command(text, base).map(|line| settings.reference = line)),
    },
    Key {
        name: "input-validator",
        value: "PROGRAM",
        help: "For verify: reads an input on stdin, and exits with 0 or 42 if it is valid",
        set: Text(|settings, text, base| {
            command(text, base).map(|line| settings.input_validator = line)
        }),
    },
    Key {
        name: "groups",
        value: "TABLE",
        help: "The points of each subfolder of the cases",
        set: Table(|settings, folder, points, _| {
            let points = points.as_text()?.trim().parse().ok();
            let points = points.filter(|points: &f64| points.is_finite() && *points >= 0.0);
            let folder = folder.trim_matches('/').to_owned();
            settings.groups.retain(|group| group.0 != folder);
            settings
                .groups
                .push((folder, points.context("expected a number of points, from 0 up")?));
            Ok(())
        }),
    },
    Key {
        name: "objective",
        value: "WAY",
        help: "max or min: the checker's score is what counts, as in a heuristic contest",
        set: Text(|settings, text, _| {
            let ways = [("max", Objective::Max), ("min", Objective::Min)];
            settings.objective = (!text.is_empty()).then(|| choice(text, &ways)).transpose()?;
            Ok(())
        }),
    },
    Key {
        name: "platforms",
        value: "NAMES",
        help: "Skip the problem except on these: linux, macos, windows [default: all]",
        set: Words(|settings, words, _| {
            let known = ["linux", "macos", "windows"].map(|name| (name, name));
            let names = words.iter().map(|word| choice(word, &known).map(str::to_owned));
            names.collect::<Result<_>>().map(|names| settings.platforms = names)
        }),
    },
    Key {
        name: "tool-time-limit",
        value: "TIME",
        help: "Time for a checker, interactor, generator or reference [default: 10s]",
        set: Text(|settings, text, _| {
            text.parse().map(|Time(time)| settings.tool_time_limit = time)
        }),
    },
    Key {
        name: "compile-time-limit",
        value: "TIME",
        help: "Time to compile one source file or folder [default: 30s]",
        set: Text(|settings, text, _| {
            text.parse().map(|Time(time)| settings.compile_time_limit = time)
        }),
    },
    Key {
        name: "languages",
        value: "TABLE",
        help: "The extensions of each language, and its commands to compile and to run",
        set: Table(|settings, name, table, base| {
            language::read(name, table, base).map(|language| settings.languages.push(language))
        }),
    },
    Key {
        name: "sandbox",
        value: BOOL,
        help: "Confine the programs [default: a package's own, and each of several sources]",
        set: Text(|settings, text, _| {
            boolean(text).map(|sandbox| settings.sandbox = Some(sandbox))
        }),
    },
    Key {
        name: "url",
        value: "URL",
        help: "The statement, linked from the HTML report",
        set: Text(|settings, text, _| {
            settings.url = Some(text.trim().to_owned()).filter(|url| !url.is_empty());
            Ok(())
        }),
    },
    Key {
        name: "site",
        value: "SITE",
        help: "The judge: atcoder, codeforces, jutge, kattis, dmoj or cses [default: from the URL]",
        set: Text(|settings, text, _| {
            let site = (!text.is_empty()).then(|| Site::named(text)).transpose();
            site.map(|site| settings.site = site).map_err(Error::msg)
        }),
    },
    Key {
        name: "external-crates",
        value: "CRATES",
        help: "For bundle: those that the judge provides, as NAME or NAME@VERSION \
               [default: the site's]",
        set: Words(|settings, words, _| {
            let names = words.iter().flat_map(|word| word.split_terminator(','));
            let crates = names.map(str::parse).collect::<Result<_, String>>();
            crates.map(|crates| settings.external_crates = Some(crates)).map_err(Error::msg)
        }),
    },
    Key {
        name: "source-limit",
        value: "SIZE",
        help: "For bundle: the size of a submission [default: the site's]",
        set: Text(|settings, text, _| {
            let unit = if text.trim().parse::<u64>().is_ok() { "B" } else { "" };
            format!("{text}{unit}").parse().map(|size| settings.source_limit = Some(size))
        }),
    },
    Key {
        name: "submit-command",
        value: "WORDS",
        help: "For submit: what hands the file in, with {file} and {url} filled in",
        set: Words(|settings, words, base| {
            let is_given = !words.is_empty();
            settings.submit_command = is_given.then(|| CommandLine::new(words, base.to_owned()));
            Ok(())
        }),
    },
    Key {
        name: "template",
        value: "DIR",
        help: "For new and listen: the folder to copy",
        set: Text(|settings, text, base| {
            settings.template = path(text, base);
            Ok(())
        }),
    },
    Key {
        name: "name-pattern",
        value: "PATTERN",
        help: "For listen: a problem's name, from {id} and {title} [default: {title}]",
        set: Text(|settings, text, _| {
            name_pattern(text).map(|pattern| settings.name_pattern = pattern)
        }),
    },
];
