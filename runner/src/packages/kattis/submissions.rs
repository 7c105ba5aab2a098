//! The example submissions, and what their folders and submissions.yaml declare of them.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};

use super::admission::Admission;
use super::glob;
use super::metadata::{Metadata, Version};
use crate::model::{
    Code, Declared, Problem, Rule, Scope, ScoreRule, Solution, Source, VerdictKind,
};
use crate::packages::Files;
use crate::packages::yaml::{Node, Value};

const RULE_KEYS: [&str; 5] = ["permitted", "required", "score", "message", "use_for_time_limit"];
const SOURCE_KEYS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];

/// `best_score` is what a partially accepted solution must not reach.
pub fn read(
    files: &mut Files,
    metadata: &Metadata,
    admission: &Admission,
    problem: &Problem,
    best_score: Option<f64>,
) -> Result<Vec<Solution>> {
    let yaml = files.yaml("submissions/submissions.yaml")?;
    let (mut solutions, mut warnings, mut used) = (Vec::new(), Vec::new(), HashSet::new());
    for label in files.programs("submissions")? {
        let folder = format!("submissions/{label}");
        if !files.has_folder(&folder) {
            warnings
                .push(format!("{}: not run, as it is in no label's folder", files.show(&folder)));
            continue;
        }
        let mut unlabelled = false;
        for file in files.programs(&folder)? {
            let name = format!("{label}/{file}");
            let read =
                |files: &Files| metadata.constants.code(&format!("submissions/{name}"), files);
            let Some(mut code) = files.for_verifying(read) else { continue };
            let mut rules = Vec::from_iter(of_label(&label, metadata.version, best_score));
            for entry in yaml.entries()?.iter().filter(|entry| glob::covers(&entry.key, &name)) {
                used.insert(&entry.key);
                // The folder's own name changes its rule, and any other pattern adds one.
                let replaced = (*entry.key == label && !rules.is_empty()).then(|| rules.remove(0));
                rules.insert(
                    if replaced.is_some() { 0 } else { rules.len() },
                    rule(entry, replaced)?,
                );
                rules.extend(scoped_rules(entry, problem)?);
                code = described(code, entry)?;
            }
            if rules.is_empty() {
                unlabelled = true;
                continue;
            }
            let declared = Some(Declared::new(&label, rules));
            let solution = Solution { name, source: Source::Code(code), declared };
            solutions.extend(files.for_verifying(|files| admission.admit(solution, files)));
        }
        if unlabelled {
            let cause = "not run, as nothing declares the verdicts of this folder";
            warnings.push(format!("{}: {cause}", files.show(&folder)));
        }
    }
    for entry in yaml.entries()?.iter().filter(|entry| !used.contains(&entry.key)) {
        warnings.push(entry.error("matches no submission").to_string());
    }
    files.verifying_remarks.warnings.extend(warnings);
    Ok(solutions)
}

fn of_label(label: &str, version: Version, best_score: Option<f64>) -> Option<Rule> {
    use VerdictKind::*;
    let rule = match (label, version) {
        ("partially_accepted", _) => Rule {
            score: Some(ScoreRule::Partial { best: best_score }),
            ..Rule::new(&VerdictKind::ALL, &[])
        },
        ("time_limit_exceeded", Version::Legacy) => Rule::new(&[Right, Wrong, Slow], &[Slow]),
        ("run_time_error", Version::Legacy) => Rule::new(&VerdictKind::ALL, &[Crash]),
        _ => Rule::of_label(label)?,
    };
    let sets_time_limit = label == "accepted" || version != Version::Legacy;
    Some(Rule { sets_time_limit, ..rule })
}

/// `base`, or a rule that anything meets, with the keys of `entry`.
fn rule(entry: &Node, base: Option<Rule>) -> Result<Rule> {
    let mut rule = base.unwrap_or(Rule::new(&VerdictKind::ALL, &[]));
    if let Some(permitted) = entry.get("permitted") {
        rule.permitted = outcomes(permitted)?;
    }
    if let Some(required) = entry.get("required") {
        rule.required = outcomes(required)?;
    }
    if let Some(score) = entry.get("score") {
        rule.score = Some(match score.items() {
            [only] => ScoreRule::Between { low: only.number()?, high: only.number()? },
            [low, high] => ScoreRule::Between { low: low.number()?, high: high.number()? },
            _ => bail!(score.unexpected("a number, or a list of two")),
        });
    }
    if let Some(message) = entry.get("message") {
        rule.message = Some(message.text()?.to_owned());
    }
    if let Some(bound) = entry.get("use_for_time_limit") {
        match bound.text()? {
            "lower" => rule.permitted.retain(|&outcome| outcome != VerdictKind::Slow),
            "upper" => rule.required = vec![VerdictKind::Slow],
            _ => rule.sets_time_limit = bound.boolean()?,
        }
    }
    Ok(rule)
}

fn outcomes(list: &Node) -> Result<Vec<VerdictKind>> {
    let outcome = |item: &Node| match item.text()? {
        "AC" => Ok(VerdictKind::Right),
        "WA" => Ok(VerdictKind::Wrong),
        "TLE" => Ok(VerdictKind::Slow),
        "RTE" => Ok(VerdictKind::Crash),
        _ => Err(item.unexpected("AC, WA, TLE or RTE")),
    };
    list.items().iter().map(outcome).collect()
}

/// The rules of `entry` that are about some groups or cases.
fn scoped_rules(entry: &Node, problem: &Problem) -> Result<Vec<Rule>> {
    let (mut rules, known) = (Vec::new(), [&RULE_KEYS[..], &SOURCE_KEYS].concat());
    let errors = entry.unknown_keys(&known)?;
    let others = entry.entries()?.iter().filter(|inner| !known.contains(&&*inner.key));
    for (inner, unknown) in others.zip(errors) {
        ensure!(matches!(inner.value, Value::Map(_)), unknown);
        if let Some(unknown) = inner.unknown_keys(&RULE_KEYS)?.pop() {
            return Err(unknown);
        }
        let pattern = &*inner.key;
        let cases = problem.cases.iter().map(|case| &case.name);
        let cases = cases.filter(|name| glob::covers(pattern, &name["data/".len()..]));
        let groups = problem.groups.iter().flat_map(|root| root.all()).map(|group| &group.name);
        let groups = groups.filter(|name| !name.is_empty() && glob::matches(pattern, name));
        let scope = Scope {
            pattern: pattern.to_owned(),
            cases: cases.cloned().collect(),
            groups: groups.cloned().collect(),
        };
        rules.push(Rule { scope: Some(scope), ..rule(inner, None)? });
    }
    Ok(rules)
}

fn described(mut code: Code, entry: &Node) -> Result<Code> {
    if let Some(language) = entry.get("language") {
        code.language = Some(language.text()?.to_owned());
    }
    // An entry point that is no file names a class, and the one class with a `main` is found anyway.
    if let Some(main) = entry.get("entrypoint") {
        let is_plain = !main.text()?.contains(['/', '\\']);
        ensure!(is_plain, main.unexpected("a name with no folder in it"));
        code.main = Some(code.path.join(main.text()?)).filter(|file| file.is_file());
    }
    Ok(code)
}
