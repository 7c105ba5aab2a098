//! Says what makes a bundle as big as it is.

use std::cmp::Reverse;

use anyhow::Result;

use crate::bundle::syntax::items::modules;
use crate::bundle::syntax::tokens::{Token, tokenize};

/// The bytes of the solution and of each module of `libraries`, heaviest first. A module's figure
/// leaves out its submodules.
pub fn weights(text: &str, libraries: &[&str]) -> Result<Vec<(String, usize)>> {
    let tokens = tokenize(text)?;
    let mut weights = Vec::new();
    let mut solution = text.len();
    for (name, item, block) in modules(&tokens).into_iter().filter(|it| libraries.contains(&it.0)) {
        solution -= item.range().len();
        weigh(name.into(), item.range().len(), block, &mut weights);
    }
    weights.push(("the solution".into(), solution));
    weights.sort_by_key(|(_, bytes)| Reverse(*bytes));
    Ok(weights)
}

fn weigh<'a>(path: String, mut bytes: usize, block: &'a Token<'a>, all: &mut Vec<(String, usize)>) {
    for (name, item, block) in modules(&block.inner) {
        bytes -= item.range().len();
        weigh(format!("{path}::{name}"), item.range().len(), block, all);
    }
    all.push((path, bytes));
}
