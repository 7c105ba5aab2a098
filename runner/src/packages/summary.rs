//! The line that says what was taken from a package.

use walkdir::WalkDir;

use super::LoadedPackage;
use crate::base::text::counted;
use crate::base::units::Time;
use crate::model::{Comparison, Group, Mode, Points, Problem, Settings, Source};

/// `None` for plain cases.
pub fn of(name: &str, loaded: &LoadedPackage) -> Option<String> {
    let LoadedPackage { format, problem, package, .. } = loaded;
    let settings = &problem.settings;
    let mut parts = vec![format!("{name}: {} package", format.as_ref()?)];
    parts.push(counted(problem.cases.len(), "case"));
    parts.push(match package.time_rule {
        Some(_) => "time limit from its solutions".to_owned(),
        None => Time(settings.time_limit).to_string(),
    });
    parts.push(settings.memory_limit.to_string());
    parts.extend(settings.input_file.iter().map(|file| format!("input from {file}")));
    parts.extend(settings.output_file.iter().map(|file| format!("output to {file}")));
    parts.extend(of_cases(problem));
    parts.extend(problem.groups.as_ref().map(points));
    parts.extend(package.grader.as_ref().map(|grader| format!("grader {}", file_name(grader))));
    if loaded.wants_pypy && has_python(loaded) {
        parts.push(python(settings));
    }
    Some(parts.join(", "))
}

/// How the last case is judged, since samples often differ, and how many cases differ from it.
fn of_cases(problem: &Problem) -> Vec<String> {
    let settings = &problem.settings;
    let each: Vec<&Settings> =
        problem.cases.iter().map(|case| case.settings.as_deref().unwrap_or(settings)).collect();
    let usual = judging(each.last().unwrap_or(&settings));
    let differs = |own: &Settings| {
        judging(own) != usual
            || own.time_limit != settings.time_limit
            || own.memory_limit != settings.memory_limit
    };
    match each.iter().filter(|own| differs(own)).count() {
        0 => vec![usual],
        count => vec![usual, format!("other settings for {}", counted(count, "case"))],
    }
}

fn points(root: &Group) -> String {
    let points = root.max_score.map_or("scored".into(), |max| format!("{} points", Points(max)));
    match root.subtasks().len() {
        0 | 1 => points,
        count => format!("{points} in {count} groups"),
    }
}

fn has_python(LoadedPackage { problem, package, .. }: &LoadedPackage) -> bool {
    let sources = problem.sources().chain(package.sources());
    let mut files = sources.filter_map(Source::file).flat_map(WalkDir::new).flatten();
    files.any(|file| file.path().extension().is_some_and(|e| e == "py" || e == "py3"))
}

/// Says which interpreter runs Python, since that decides whether a limit can be met.
fn python(settings: &Settings) -> String {
    let mut rows =
        settings.languages.iter().rev().filter(|row| row.name.eq_ignore_ascii_case("python"));
    match rows.find_map(|row| row.run.as_ref()?.words().first()) {
        Some(interpreter) => format!("Python by {interpreter}"),
        None => "Python by CPython".to_owned(),
    }
}

fn judging(settings: &Settings) -> String {
    let mut tools = Vec::new();
    for (role, tool) in [("interactor", &settings.interactor), ("checker", &settings.checker)] {
        tools.extend(tool.as_ref().map(|source| format!("{role} {}", file_name(source))));
    }
    if tools.is_empty() {
        return comparison(&settings.comparison);
    }
    let mut words = vec![tools.join(", ")];
    words.extend(settings.checker_args.iter().cloned());
    words.join(" ")
}

fn file_name(source: &Source) -> String {
    let path = match source {
        Source::Code(code) => code.path.as_path(),
        Source::Command(line) | Source::Target(_, line) => line.words[0].as_ref(),
    };
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn comparison(rules: &Comparison) -> String {
    let mode = match rules.mode {
        Mode::Lines => "lines",
        Mode::Tokens => "tokens",
        Mode::Exact | Mode::Text => "exact text",
        Mode::SpacedTokens => "tokens and spacing",
        Mode::LineTokens => "tokens by line",
        Mode::AnyOrder => "any order",
    };
    let case = if rules.ignore_case { " in any letter case" } else { "" };
    let tolerance = match (rules.absolute, rules.relative) {
        (None, None) => String::new(),
        (Some(absolute), None) => format!(" within {absolute:e} absolute"),
        (None, Some(relative)) => format!(" within {relative:.1e} relative"),
        (Some(absolute), Some(relative)) if absolute == relative => format!(" within {absolute:e}"),
        (Some(absolute), Some(relative)) => {
            format!(" within {absolute:e} absolute or {relative:e} relative")
        }
    };
    format!("{mode}{case}{tolerance}")
}
