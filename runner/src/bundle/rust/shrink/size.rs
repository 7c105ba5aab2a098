//! Says what makes a bundle as big as it is.

use anyhow::Result;

use crate::bundle::file::Weight;
use crate::bundle::rust::syntax::items::{Module, modules};
use crate::bundle::rust::syntax::tokens::tokenize;

/// The bytes of the solution and of each module of `libraries`. A module's figure leaves out its
/// submodules.
pub fn weights(text: &str, libraries: &[&str]) -> Result<Vec<Weight>> {
    let tokens = tokenize(text)?;
    let mut weights = Vec::new();
    let mut bytes = text.len();
    for library in modules(&tokens).iter().filter(|module| libraries.contains(&module.name)) {
        bytes -= library.item.range().len();
        weigh(library.name.to_owned(), library, &mut weights);
    }
    weights.push(Weight { part: "the solution".to_owned(), bytes });
    Ok(weights)
}

fn weigh(path: String, module: &Module, weights: &mut Vec<Weight>) {
    let mut bytes = module.item.range().len();
    for inner in modules(&module.block.inner) {
        bytes -= inner.item.range().len();
        weigh(format!("{path}::{}", inner.name), &inner, weights);
    }
    weights.push(Weight { part: path, bytes });
}
