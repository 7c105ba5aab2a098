//! The one table of settings. Each row is both a manifest key and a flag.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;

use crate::base::units::Time;
use crate::model::{CommandLine, Mode, Settings};

#[derive(Debug)]
pub struct Key {
    pub name: &'static str,
    /// The value's name in `--help`.
    pub value: &'static str,
    pub help: &'static str,
    /// Stores a value, whose relative paths start from the given folder.
    pub set: fn(&mut Settings, &str, &Path) -> Result<()>,
}

/// The value name of a key whose flag may stand alone.
pub const BOOL: &str = "BOOL";

/// Within a layer keys apply in this order, so the specific ones follow the general ones.
pub static KEYS: [Key; 18] = [
    Key {
        name: "time-limit",
        value: "TIME",
        help: "CPU time for a case; wall time is capped at 3 × this + 1 s [default: 2s]",
        set: |s, text, _| text.parse().map(|Time(time)| s.time_limit = time),
    },
    Key {
        name: "memory-limit",
        value: "SIZE",
        help: "Peak resident memory; the stack may grow as large [default: 256MiB]",
        set: |s, text, _| text.parse().map(|size| s.memory_limit = size),
    },
    Key {
        name: "output-limit",
        value: "SIZE",
        help: "Bytes written [default: 256MiB]",
        set: |s, text, _| text.parse().map(|size| s.output_limit = size),
    },
    Key {
        name: "input-file",
        value: "NAME",
        help: "Give the input as this file in the working folder, with stdin empty",
        set: |s, text, _| file_name(text).map(|name| s.input_file = name),
    },
    Key {
        name: "output-file",
        value: "NAME",
        help: "Take the output from this file in the working folder",
        set: |s, text, _| file_name(text).map(|name| s.output_file = name),
    },
    Key {
        name: "compare",
        value: "MODE",
        help: "lines (ignores trailing spacing), tokens (ignores all spacing) or exact \
               [default: lines]",
        set: |s, text, _| {
            s.comparison.mode = choice(text)?;
            if s.comparison.mode != Mode::Tokens {
                (s.comparison.absolute, s.comparison.relative) = (None, None);
            }
            Ok(())
        },
    },
    Key {
        name: "ignore-case",
        value: BOOL,
        help: "Ignore ASCII letter case",
        set: |s, text, _| boolean(text).map(|ignore| s.comparison.ignore_case = ignore),
    },
    Key {
        name: "float-tolerance",
        value: "ERROR",
        help: "Accept numbers within this absolute or relative error; implies tokens",
        set: |s, text, _| {
            s.comparison.absolute = tolerance(s, text)?;
            s.comparison.relative = s.comparison.absolute;
            Ok(())
        },
    },
    Key {
        name: "float-abs-tolerance",
        value: "ERROR",
        help: "Accept numbers within this absolute error; implies tokens",
        set: |s, text, _| tolerance(s, text).map(|error| s.comparison.absolute = error),
    },
    Key {
        name: "float-rel-tolerance",
        value: "ERROR",
        help: "Accept numbers within this relative error; implies tokens",
        set: |s, text, _| tolerance(s, text).map(|error| s.comparison.relative = error),
    },
    Key {
        name: "checker",
        value: "PROGRAM",
        help: "Decides whether an output is right: a target of the crate, or a command",
        set: |s, text, base| command(text, base).map(|line| s.checker = line),
    },
    Key {
        name: "interactor",
        value: "PROGRAM",
        help: "Talks to the solution on its stdin and stdout",
        set: |s, text, base| command(text, base).map(|line| s.interactor = line),
    },
    Key {
        name: "protocol",
        value: "NAME",
        help: "How a checker or interactor is called: testlib or kattis [default: testlib]",
        set: |s, text, _| choice(text).map(|protocol| s.protocol = protocol),
    },
    Key {
        name: "checker-args",
        value: "WORDS",
        help: "Arguments that follow the protocol's own, such as Kattis validator flags",
        set: |s, text, _| words(text).map(|words| s.checker_args = words),
    },
    Key {
        name: "generator",
        value: "PROGRAM",
        help: "For stress: prints an input when called with SEED SIZE",
        set: |s, text, base| command(text, base).map(|line| s.generator = line),
    },
    Key {
        name: "reference",
        value: "PROGRAM",
        help: "For stress: a solution known to be right",
        set: |s, text, base| command(text, base).map(|line| s.reference = line),
    },
    Key {
        name: "tool-time-limit",
        value: "TIME",
        help: "Time for a checker, interactor, generator or reference [default: 10s]",
        set: |s, text, _| text.parse().map(|Time(time)| s.tool_time_limit = time),
    },
    Key {
        name: "url",
        value: "URL",
        help: "The statement, linked from the HTML report",
        set: |s, text, _| {
            s.url = Some(text.trim().to_owned()).filter(|url| !url.is_empty());
            Ok(())
        },
    },
];

fn choice<T: ValueEnum>(text: &str) -> Result<T> {
    T::from_str(text.trim(), true).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names: Vec<_> = values.map(|value| value.get_name().to_owned()).collect();
        anyhow!("expected one of {}", names.join(", "))
    })
}

fn boolean(text: &str) -> Result<bool> {
    text.trim().to_lowercase().parse().ok().context("expected true or false")
}

/// Parses a tolerance, and switches to the comparison that it implies.
fn tolerance(settings: &mut Settings, text: &str) -> Result<Option<f64>> {
    settings.comparison.mode = Mode::Tokens;
    match text.trim().parse() {
        Ok(error) if (0.0..1.0).contains(&error) => Ok(Some(error)),
        _ => bail!("expected a tolerance that is at least 0 and below 1, such as 1e-6"),
    }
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
fn command(text: &str, base: &Path) -> Result<Option<CommandLine>> {
    let words = if base.join(text).is_file() { vec![text.to_owned()] } else { words(text)? };
    Ok((!words.is_empty()).then(|| CommandLine { words, base: base.to_owned() }))
}

fn words(text: &str) -> Result<Vec<String>> {
    shlex::split(text).context("a quote is not closed")
}
