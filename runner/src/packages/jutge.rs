//! A problem of Jutge.org, as its standard driver reads it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{LoadedPackage, PackageFiles};
use crate::base::text::visible;
use crate::base::units::Bytes;
use crate::load::settings::Flags;
use crate::model::{
    Aggregation, Arithmetic, Case, Code, Comparison, Declared, Group, Mode, Package, Problem,
    Protocol, Separators, Settings, Solution, Source,
};
use crate::packages::yaml::Node;

const HANDLER: &str = "handler.yml";
const KEYS: &str = "handler source_modifier checker presentation_error epsilon relative separator \
                    separator1 separator2 starting ending external_program external_timeout \
                    solution compilers time_factor time_constant func_name invisible_main \
                    hide_html pylibs";
/// The values of `solution`, and the file that each stands for.
const AUTHOR_FILES: [(&str, &str); 7] = [
    ("C++", "solution.cc"),
    ("C", "solution.c"),
    ("Python3", "solution.py"),
    ("Java", "solution.java"),
    ("Rust", "solution.rs"),
    ("Haskell", "solution.hs"),
    ("Clojure", "solution.clj"),
];
/// The extensions of Jutge's languages. A `solution.exe` or `solution.o` is left from a build.
const EXTENSIONS: &str = "cc c py java rs go js kt R ada bas bf clj codon cr cs d erl f hs jl lisp \
                          lua m nim pas php pl rb scm ts v ws zig";

pub fn load(files: &mut PackageFiles, flags: &Flags) -> Result<LoadedPackage> {
    let handler = files.yaml(HANDLER)?;
    refuse_what_is_unsupported(&handler, flags)?;
    files.report_unknown_keys(&handler, &Vec::from_iter(KEYS.split_whitespace()))?;
    for restriction in ["compilers", "pylibs"].iter().filter_map(|key| handler.get(key)) {
        files.remarks.warnings.push(restriction.error("is not enforced").to_string());
    }
    let names = files.list("")?;
    let settings = settings(&handler, files)?;
    let solutions = solutions(&names, files)?;
    let lacks_answer = |stem: &str| !files.has(&format!("{stem}.cor"));
    let needs_author = names.iter().filter_map(|name| name.strip_suffix(".inp")).any(lacks_answer);
    let author = if needs_author { author(&handler, &solutions)? } else { None };
    let cases = cases(&names, &settings, author.is_some(), files)?;
    let groups = groups(files, &cases)?;
    Ok(LoadedPackage {
        format: Some("Jutge".to_owned()),
        problem: Problem { settings, cases, solutions, groups, ..Problem::default() },
        package: Package { author, ..Package::default() },
        ..LoadedPackage::default()
    })
}

fn solutions(names: &[String], files: &PackageFiles) -> Result<Vec<Solution>> {
    let possible = EXTENSIONS.split_whitespace().map(|extension| format!("solution.{extension}"));
    let mut solutions = Vec::new();
    for name in possible.filter(|name| names.contains(name)) {
        let source = Source::Code(Code::at(files.file(&name)?));
        solutions.push(Solution { name, source, declared: Declared::of_label("accepted") });
    }
    Ok(solutions)
}

/// The solution that gives the answers: the one in the language of `solution`. Without that key
/// it is the first, which is in C++ if any is.
fn author(handler: &Node, solutions: &[Solution]) -> Result<Option<Solution>> {
    let Some(key) = handler.get("solution") else { return Ok(solutions.first().cloned()) };
    let file = key.choice(&AUTHOR_FILES)?;
    match solutions.iter().find(|solution| solution.name == file) {
        Some(named) => Ok(Some(named.clone())),
        None => Err(key.error(format!("asks for {file} to make the answers, but there is none"))),
    }
}

/// The samples come first. If it `has_author`, a missing answer is made before the grading.
fn cases(
    names: &[String],
    settings: &Settings,
    has_author: bool,
    files: &mut PackageFiles,
) -> Result<Vec<Case>> {
    let mut stems: Vec<&str> = names.iter().filter_map(|name| name.strip_suffix(".inp")).collect();
    stems.sort_by_key(|stem| (!stem.starts_with("sample"), *stem));
    for name in names {
        match name.rsplit_once('.') {
            Some((stem, "cor")) if !stems.contains(&stem) => {
                files.report(anyhow!("{}: it has no {}.inp", files.show(name), visible(stem)));
            }
            // Such as `big.JDK.ops`, which is for one compiler.
            Some((stem, "ops")) if !stems.contains(&stem) => {
                files.warn(name, "it is not read, as it has the name of no case");
            }
            _ => {}
        }
    }
    let mut cases = Vec::new();
    for stem in stems {
        let answer = format!("{stem}.cor");
        let expected = match files.has(&answer) {
            true => Some(files.file(&answer)?),
            false if has_author => Some(files.stand_in(&answer)?),
            false => None,
        };
        cases.push(Case {
            settings: own_limits(&format!("{stem}.ops"), settings, files)?.map(Arc::new),
            ..Case::new(stem.to_owned(), files.file(&format!("{stem}.inp"))?, expected)
        });
    }
    Ok(cases)
}

fn refuse_what_is_unsupported(handler: &Node, flags: &Flags) -> Result<()> {
    for (key, supported) in [("handler", "std"), ("source_modifier", "none")] {
        if let Some(node) = handler.get(key)
            && node.text()? != supported
        {
            bail!(node.error(format!("is {:?}, and only {supported} is supported", node.text()?)));
        }
    }
    // These do not run a program, but call its functions from the case's text.
    for node in ["compilers", "solution"].iter().filter_map(|key| handler.get(key)) {
        let name = node.text()?;
        ensure!(
            !name.starts_with("Run"),
            node.error(format!("is {name:?}, which is not supported"))
        );
    }
    let timing = handler.get("time_factor").or(handler.get("time_constant"));
    match timing.filter(|_| !flags.has("time-limit")) {
        Some(node) => Err(node.error("is not supported; give a --time-limit in its place")),
        None => Ok(()),
    }
}

fn settings(handler: &Node, files: &PackageFiles) -> Result<Settings> {
    let mut settings = Settings::default();
    settings.comparison.mode = Mode::Text;
    let Some(checker) = handler.get("checker") else { return Ok(settings) };
    let option = |key| handler.get(key).ok_or_else(|| checker.error(format!("needs `{key}` too")));
    let text = |key| option(key)?.text().map(str::to_owned);
    let separator = |key| {
        ensure!(!text(key)?.is_empty(), option(key)?.error("is empty"));
        text(key)
    };
    let rules = &mut settings.comparison;
    match checker.text()? {
        "std" => {}
        "loosy" => {
            rules.mode = Mode::Tokens;
            rules.ignore_case = true;
        }
        "epsilon" => {
            let epsilon = option("epsilon")?.number()?;
            let is_relative = handler.get("relative").map_or(Ok(false), Node::boolean)?;
            let is_sensible = epsilon >= 0.0 && (epsilon < 1.0 || !is_relative);
            ensure!(is_sensible, option("epsilon")?.unexpected("a tolerance such as 0.0001"));
            *rules = Comparison {
                mode: Mode::LineTokens,
                arithmetic: Arithmetic::Double,
                absolute: (!is_relative).then_some(epsilon),
                // Jutge allows |a - b| ≤ ε |a + b|, which is at most this share of the answer.
                relative: is_relative.then_some(2.0 * epsilon / (1.0 - epsilon)),
                ..Comparison::default()
            };
        }
        "elastic" | "elastic1" => {
            rules.mode = Mode::AnyOrder;
            rules.separators.outer = separator("separator")?;
        }
        "elastic2" => {
            rules.mode = Mode::AnyOrder;
            rules.separators = Separators {
                outer: separator("separator1")?,
                inner: separator("separator2")?,
                start: text("starting")?,
                end: text("ending")?,
            };
        }
        "external" => {
            let program = files.file(&text("external_program")?)?;
            settings.checker = Some(Source::Code(Code::at(program)));
            settings.protocol = Protocol::Jutge;
            if let Some(timeout) = handler.get("external_timeout") {
                let time = Duration::try_from_secs_f64(timeout.number()?.min(1e6));
                settings.tool_time_limit = time.map_err(|_| timeout.unexpected("seconds"))?;
            }
        }
        _ => bail!(checker.unexpected("std, loosy, epsilon, elastic, elastic2 or external")),
    }
    Ok(settings)
}

/// Reads options such as `--maxtime=8 --maxmem=512:64`, in seconds and MiB.
fn own_limits(path: &str, usual: &Settings, files: &PackageFiles) -> Result<Option<Settings>> {
    if !files.has(path) {
        return Ok(None);
    }
    let mut settings = usual.clone();
    for option in files.text(path)?.split_whitespace() {
        let (name, value) = option.split_once('=').unwrap_or((option, ""));
        let number = value.split(':').next().and_then(|first| first.parse::<f64>().ok());
        let number = number.filter(|number| (0.001..=1e6).contains(number));
        let number =
            number.with_context(|| format!("{}: {option:?} needs a number", files.show(path)));
        let size = |mib: f64| Bytes((mib * f64::from(1 << 20)) as u64);
        match name {
            "--maxtime" => settings.time_limit = Duration::from_secs_f64(number?),
            "--maxmem" => settings.memory_limit = size(number?),
            // It only lets the author's solution write more, and our limit is higher.
            "--maxoutput" => settings.output_limit = size(number?).max(usual.output_limit),
            _ => bail!("{}: {name:?} is not supported", files.show(path)),
        }
    }
    Ok(Some(settings))
}

/// Each part of scores.yml gives all or nothing, for the cases whose names have its prefix.
fn groups(files: &mut PackageFiles, cases: &[Case]) -> Result<Option<Group>> {
    let mut parts = Vec::new();
    for part in files.yaml("scores.yml")?.items() {
        files.report_unknown_keys(part, &["part", "prefix", "points"])?;
        let field = |key| part.get(key).ok_or_else(|| part.error(format!("has no `{key}`")));
        let prefix = field("prefix")?.text()?;
        let points = field("points")?.number()?;
        let name = part.get("part").map_or(Ok(prefix), Node::text)?;
        let group =
            Group::subtask(name, points, cases.iter().filter(|case| case.name.starts_with(prefix)));
        ensure!(!group.members.is_empty(), field("prefix")?.error("starts the name of no case"));
        parts.push(Group { aggregation: Aggregation::PassFail, ..group });
    }
    Ok(Group::of_parts(parts))
}
