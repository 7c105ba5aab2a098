//! DOMjudge's tags in a solution's source, such as `@EXPECTED_RESULTS@: WRONG-ANSWER, TIMELIMIT`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::base::text::visible;
use crate::base::units::Bytes;
use crate::model::VerdictKind::{self, Crash, Right, Slow, Wrong};
use crate::model::{Code, Declared, Rule, ScoreRule};

const RESULTS_TAG: &str = "@EXPECTED_RESULTS@:";
const SCORE_TAG: &str = "@EXPECTED_SCORE@:";
/// So much of each file is searched.
const SEARCHED: Bytes = Bytes::mib(16);

/// What the tags of a program declare, if it has any. Messages call the program `shown`.
pub fn read(code: &Code, shown: &str) -> Result<Option<Declared>> {
    let mut text = String::new();
    if code.path.is_file() {
        text = upper_case_text(&code.path)?;
    }
    for file in &code.files {
        text += &upper_case_text(&file.source)?;
    }
    parse(&text).with_context(|| shown.to_owned())
}

fn upper_case_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(SEARCHED.0).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).to_ascii_uppercase() + "\n")
}

fn parse(text: &str) -> Result<Option<Declared>> {
    let score_text = value_of(SCORE_TAG, text)?;
    let score = score_text.and_then(|text| text.parse::<f64>().ok());
    // The score's tag may hold verdicts too.
    let results = value_of(RESULTS_TAG, text)?.or(score_text.filter(|_| score.is_none()));
    let mut declared = match (results, score_text) {
        // DOMjudge's own examples write this where no verdict can be promised.
        (Some("CHECK-MANUALLY"), _) => return Ok(None),
        (Some(results), _) => of_results(results)?,
        (None, Some(points)) => Declared::new(points, vec![Rule::new(&VerdictKind::ALL, &[])]),
        (None, None) => return Ok(None),
    };
    declared.rules[0].score = score.map(|points| ScoreRule::Between { low: points, high: points });
    Ok(Some(declared))
}

/// The rest of the tag's line, without the end of a comment such as `*/`.
fn value_of<'a>(tag: &str, text: &'a str) -> Result<Option<&'a str>> {
    let Some((_, rest)) = text.split_once(tag) else { return Ok(None) };
    if rest.contains(tag) {
        bail!("it has {tag} twice");
    }
    let line = rest.split(['\r', '\n']).next().unwrap_or_default();
    Ok(Some(line.trim_start().trim_end_matches(|c: char| !c.is_ascii_alphanumeric())))
}

/// The solution's final verdict must be one of the `results`.
fn of_results(results: &str) -> Result<Declared> {
    let mut kinds = Vec::new();
    let mut may_not_compile = false;
    for result in results.split(',').map(str::trim) {
        match &*result.replace('_', "-") {
            "CORRECT" | "ACCEPTED" => kinds.push(Right),
            "WRONG-ANSWER" | "NO-OUTPUT" | "OUTPUT-LIMIT" | "PRESENTATION-ERROR" => {
                kinds.push(Wrong)
            }
            "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => kinds.push(Slow),
            "RUN-ERROR" | "RUN-TIME-ERROR" | "MEMORY-LIMIT" => kinds.push(Crash),
            "COMPILER-ERROR" => may_not_compile = true,
            _ => bail!(
                "its tag has \"{}\": expected CORRECT, WRONG-ANSWER, TIMELIMIT, RUN-ERROR, \
                 NO-OUTPUT, OUTPUT-LIMIT or COMPILER-ERROR",
                visible(result)
            ),
        }
    }
    let mut rule = Rule::new(&kinds, &[]);
    // One that must fail still passes some cases. One that must not compile passes none.
    if !kinds.contains(&Right) && !kinds.is_empty() {
        rule.permitted.push(Right);
        rule.required = kinds.clone();
    }
    rule.sets_time_limit = kinds == [Right];
    Ok(Declared { final_verdicts: kinds, may_not_compile, ..Declared::new(results, vec![rule]) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_declared_beside_the_verdicts_and_each_tag_only_once() {
        let declared =
            parse("# @EXPECTED_RESULTS@: CORRECT\r# @EXPECTED_SCORE@: 12.5").unwrap().unwrap();
        assert!(declared.is_accepted());
        assert_eq!(declared.rules[0].score, Some(ScoreRule::Between { low: 12.5, high: 12.5 }));
        let twice = parse(&"@EXPECTED_RESULTS@: CORRECT\n".repeat(2)).unwrap_err();
        assert_eq!(twice.to_string(), "it has @EXPECTED_RESULTS@: twice");
    }
}
