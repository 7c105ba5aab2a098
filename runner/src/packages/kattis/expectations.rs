//! What a submission's folder and submissions.yaml declare of it.

use anyhow::{Result, bail, ensure};

use super::glob::Glob;
use super::metadata::Version;
use crate::base::text::visible;
use crate::model::VerdictKind::{self, Crash, Right, Slow, Wrong};
use crate::model::{Declared, Group, Problem, Rule, Scope, ScoreRule};
use crate::packages::yaml::{Node, Value};

const RULE_KEYS: [&str; 5] = ["permitted", "required", "score", "message", "use_for_time_limit"];
const SOURCE_KEYS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];

/// The one verdict that a folder's name stands for, if it is one of the four oldest labels.
pub fn verdict_of_label(label: &str) -> Option<VerdictKind> {
    match label {
        "accepted" => Some(Right),
        "wrong_answer" => Some(Wrong),
        "time_limit_exceeded" => Some(Slow),
        "run_time_error" => Some(Crash),
        _ => None,
    }
}

/// It has no rule if the label is not one of the format's. `best_score` is what a partially
/// accepted solution must not reach.
pub fn of_label(label: &str, version: Version, best_score: Option<f64>) -> Declared {
    let is_legacy = version == Version::Legacy;
    let rule = match label {
        "partially_accepted" => Some(Rule {
            score: Some(ScoreRule::Partial { best: best_score }),
            ..Rule::new(&VerdictKind::ALL, &[])
        }),
        "time_limit_exceeded" if is_legacy => Some(Rule::new(&[Right, Wrong, Slow], &[Slow])),
        "run_time_error" if is_legacy => Some(Rule::new(&VerdictKind::ALL, &[Crash])),
        _ => Rule::of_label(label),
    };
    let sets_time_limit = label == "accepted" || !is_legacy;
    let rule = rule.map(|rule| Rule { sets_time_limit, ..rule });
    let mut declared = Declared::new(label, Vec::from_iter(rule));
    if is_legacy {
        // The legacy format has the rules above, but problemtools asks only for the grader's
        // verdict. Packages were written for one or the other, so either meets the label.
        declared.final_verdicts.extend(verdict_of_label(label));
    }
    declared
}

/// Adds an entry of submissions.yaml whose pattern covers the submission.
pub fn add_entry(declared: &mut Declared, entry: &Node, problem: &Problem) -> Result<()> {
    let scoped = scoped_rules(entry, problem)?;
    let has_rules = !scoped.is_empty() || RULE_KEYS.iter().any(|key| entry.get(key).is_some());
    if has_rules {
        declared.final_verdicts.clear();
    }
    // The folder's own name changes its rule, and any other pattern adds one.
    match declared.rules.first_mut() {
        Some(of_folder) if *entry.key == declared.label => set_keys(of_folder, entry)?,
        _ => declared.rules.push(rule(entry)?),
    }
    declared.rules.extend(scoped);
    Ok(())
}

fn rule(entry: &Node) -> Result<Rule> {
    let mut rule = Rule::new(&VerdictKind::ALL, &[]);
    set_keys(&mut rule, entry)?;
    Ok(rule)
}

fn set_keys(rule: &mut Rule, entry: &Node) -> Result<()> {
    if let Some(permitted) = entry.get("permitted") {
        rule.permitted = verdict_kinds(permitted)?;
    }
    if let Some(required) = entry.get("required") {
        rule.required = verdict_kinds(required)?;
    }
    if let Some(score) = entry.get("score") {
        let (low, high) = match score.items() {
            [only] => (only, only),
            [low, high] => (low, high),
            _ => bail!(score.unexpected("a number, or a list of two")),
        };
        rule.score = Some(ScoreRule::Between { low: low.number()?, high: high.number()? });
    }
    if let Some(message) = entry.get("message") {
        rule.message = Some(message.text()?.to_owned());
    }
    if let Some(bound) = entry.get("use_for_time_limit") {
        match bound.text()? {
            "lower" => rule.permitted.retain(|&kind| kind != Slow),
            "upper" => rule.required = vec![Slow],
            _ => rule.sets_time_limit = bound.boolean()?,
        }
    }
    Ok(())
}

fn verdict_kinds(list: &Node) -> Result<Vec<VerdictKind>> {
    let choices = [("AC", Right), ("WA", Wrong), ("TLE", Slow), ("RTE", Crash)];
    list.items().iter().map(|item| item.choice(&choices)).collect()
}

/// The rules of `entry` that are about some groups or cases, each under a pattern for those.
fn scoped_rules(entry: &Node, problem: &Problem) -> Result<Vec<Rule>> {
    let known = [&RULE_KEYS[..], &SOURCE_KEYS].concat();
    let mut rules = Vec::new();
    for inner in entry.entries()?.iter().filter(|inner| !known.contains(&&*inner.key)) {
        ensure!(matches!(inner.value, Value::Map(_)), inner.unknown_key(&known));
        if let Some(unknown) = inner.unknown_keys(&RULE_KEYS)?.pop() {
            return Err(unknown);
        }
        let glob = Glob::of_key(inner)?;
        let mut scope = Scope { pattern: inner.key.to_string(), ..Scope::default() };
        for case in &problem.cases {
            if glob.covers(case.name.strip_prefix("data/").unwrap_or(&case.name)) {
                scope.cases.insert(case.name.clone());
            }
        }
        for group in problem.groups.iter().flat_map(Group::all) {
            if !group.name.is_empty() && glob.matches(&group.name) {
                scope.groups.push(group.name.clone());
            }
        }
        rules.push(Rule { scope: Some(scope), ..rule(inner)? });
    }
    Ok(rules)
}

/// The patterns for cases in `entry` that match none.
pub fn empty_scopes(entry: &Node, problem: &Problem) -> Vec<String> {
    let rules = scoped_rules(entry, problem).unwrap_or_default();
    let scopes = rules.into_iter().filter_map(|rule| rule.scope);
    scopes.filter(|scope| scope.cases.is_empty()).map(|scope| visible(scope.pattern)).collect()
}
