//! The arguments of validators, and what they mean to the default one.

use anyhow::{Result, bail};

use crate::model::{Arithmetic, Comparison, Mode, Settings};
use crate::packages::yaml::{Node, Value};

/// Words, each with the place where it was written.
#[derive(Clone, Default)]
pub struct Args(Vec<(String, Node)>);

impl Args {
    /// Adds a list of words, or a string of them.
    pub fn and(mut self, node: Option<&Node>) -> Result<Self> {
        let Some(node) = node else { return Ok(self) };
        let words = match &node.value {
            Value::List(items) => items.iter().map(Node::text).collect::<Result<_>>()?,
            _ => Vec::from_iter(node.text()?.split_whitespace()),
        };
        self.0.extend(words.into_iter().map(|word| (word.to_owned(), node.clone())));
        Ok(self)
    }

    pub fn words(&self) -> Vec<String> {
        self.0.iter().map(|(word, _)| word.clone()).collect()
    }
}

/// The part of `node` that is for the validator `name`: all of it, unless it is a map.
pub fn for_validator<'a>(node: &'a Node, name: &str) -> Result<Option<&'a Node>> {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    Ok(match (&node.value, node.get("name")) {
        (Value::Map(_), Some(named)) => {
            let is_meant = [name, stem].contains(&named.text()?);
            node.get("flags").filter(|_| is_meant)
        }
        (Value::Map(_), None) => node.get(name).or(node.get(stem)),
        _ => Some(node),
    })
}

/// Gives the arguments to the package's own output validator, or else to the default one.
pub fn apply(args: &Args, settings: Settings) -> Result<Settings> {
    Ok(match settings.checker.is_some() || settings.interactor.is_some() {
        true => Settings { checker_args: args.words(), ..settings },
        false => Settings { comparison: comparison(args)?, ..settings },
    })
}

fn comparison(args: &Args) -> Result<Comparison> {
    let mut rules = Comparison {
        mode: Mode::Tokens,
        ignore_case: true,
        arithmetic: Arithmetic::Double,
        ..Comparison::default()
    };
    let mut words = args.0.iter();
    while let Some((flag, place)) = words.next() {
        let mut tolerance = || match words.next().and_then(|(word, _)| word.parse().ok()) {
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
