//! The line that says what was taken from a package.

use crate::base::text::counted;
use crate::base::units::Time;
use crate::model::{Comparison, Mode, Package, Points, Problem, Settings, Source};

pub fn of(problem: &Problem, package: &Package) -> String {
    let Problem { settings, cases, groups, .. } = problem;
    let mut parts = vec![counted(cases.len(), "case")];
    parts.push(match package.time_rule {
        Some(_) => "time limit from its solutions".to_owned(),
        None => Time(settings.time_limit).to_string(),
    });
    parts.push(settings.memory_limit.to_string());
    parts.extend(settings.input_file.iter().map(|file| format!("input from {file}")));
    parts.extend(settings.output_file.iter().map(|file| format!("output to {file}")));

    let own = || cases.iter().map(|case| case.settings.as_deref().unwrap_or(settings));
    let usual = own().next_back().unwrap_or(settings);
    parts.push(judging(usual));
    let differs = |own: &&Settings| {
        let limits = |settings: &Settings| (settings.time_limit, settings.memory_limit);
        judging(own) != judging(usual) || limits(own) != limits(settings)
    };
    match own().filter(differs).count() {
        0 => {}
        count => parts.push(format!("other settings for {}", counted(count, "case"))),
    }
    if let Some(root) = groups {
        let points =
            root.max_score.map_or("scored".into(), |max| format!("{} points", Points(max)));
        parts.push(match root.subtasks().len() {
            0 | 1 => points,
            count => format!("{points} in {count} groups"),
        });
    }
    parts.join(", ")
}

fn judging(settings: &Settings) -> String {
    let tools = [("interactor", &settings.interactor), ("checker", &settings.checker)];
    let tools = tools.map(|(role, source)| Some(format!("{role} {}", name(source.as_ref()?))));
    match Vec::from_iter(tools.into_iter().flatten()).join(", ") {
        tools if tools.is_empty() => comparison(&settings.comparison),
        tools if settings.checker_args.is_empty() => tools,
        tools => format!("{tools} {}", settings.checker_args.join(" ")),
    }
}

fn name(source: &Source) -> String {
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
