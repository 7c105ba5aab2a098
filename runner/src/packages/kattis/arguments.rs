//! The arguments of validators, and what they mean to the default one.

use anyhow::{Result, bail};

use crate::model::{Arithmetic, Comparison, Mode, Settings};
use crate::packages::yaml::{Node, Value};

#[derive(Clone, Default)]
pub struct ValidatorArgs(Vec<Word>);

#[derive(Clone)]
struct Word {
    text: String,
    /// Where it was written, for an error.
    place: Node,
}

impl ValidatorArgs {
    /// Adds a list of words, or a string of them.
    pub fn and(mut self, node: Option<&Node>) -> Result<Self> {
        let Some(node) = node else { return Ok(self) };
        let texts: Vec<&str> = match &node.value {
            Value::List(items) => items.iter().map(Node::text).collect::<Result<_>>()?,
            _ => node.text()?.split_whitespace().collect(),
        };
        for text in texts {
            self.0.push(Word { text: text.to_owned(), place: node.clone() });
        }
        Ok(self)
    }

    pub fn words(&self) -> Vec<String> {
        self.0.iter().map(|word| word.text.clone()).collect()
    }

    /// Gives them to the package's own output validator, or else to the default one.
    pub fn apply_to(&self, settings: Settings) -> Result<Settings> {
        if settings.checker.is_some() || settings.interactor.is_some() {
            Ok(Settings { checker_args: self.words(), ..settings })
        } else {
            Ok(Settings { comparison: comparison(self)?, ..settings })
        }
    }
}

/// The part of `given` that is for this input validator. It is one of three things: words for
/// every validator, a map from validators to their words, or `{name: VALIDATOR, flags: WORDS}`.
pub fn for_validator<'a>(given: &'a Node, validator: &str) -> Result<Option<&'a Node>> {
    let Value::Map(entries) = &given.value else { return Ok(Some(given)) };
    if let Some(name) = given.get("name") {
        let is_meant = is_called(validator, name.text()?);
        return Ok(given.get("flags").filter(|_| is_meant));
    }
    Ok(given.get(validator).or(entries.iter().find(|entry| is_called(validator, &entry.key))))
}

/// The names of the validators that `given` has words for, unless it is for all of them.
pub fn addressees(given: &Node) -> Vec<&str> {
    match (&given.value, given.get("name")) {
        (_, Some(name)) => Vec::from_iter(name.text().ok()),
        (Value::Map(entries), None) => entries.iter().map(|entry| &*entry.key).collect(),
        _ => Vec::new(),
    }
}

/// A validator may be named with its extension or without.
pub fn is_called(validator: &str, name: &str) -> bool {
    validator == name || validator.rsplit_once('.').is_some_and(|(stem, _)| stem == name)
}

/// What the words mean to the default output validator.
fn comparison(args: &ValidatorArgs) -> Result<Comparison> {
    let mut rules = Comparison {
        mode: Mode::Tokens,
        ignore_case: true,
        arithmetic: Arithmetic::Double,
        ..Comparison::default()
    };
    let mut words = args.0.iter();
    while let Some(Word { text: flag, place }) = words.next() {
        let mut tolerance = || match words.next().and_then(|word| word.text.parse().ok()) {
            Some(error) if (0.0..f64::INFINITY).contains(&error) => Ok(Some(error)),
            _ => Err(place.error(format!("needs a tolerance such as 1e-6 after {flag}"))),
        };
        match &**flag {
            "case_sensitive" => rules.ignore_case = false,
            "space_change_sensitive" => rules.mode = Mode::SpacedTokens,
            "float_absolute_tolerance" => rules.absolute = tolerance()?,
            "float_relative_tolerance" => rules.relative = tolerance()?,
            "float_tolerance" => {
                rules.absolute = tolerance()?;
                rules.relative = rules.absolute;
            }
            _ => bail!(place.error(format!("has {flag:?}, which the default validator lacks"))),
        }
    }
    Ok(rules)
}
