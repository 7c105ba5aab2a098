//! Makes one crate of several, in which every name means what it meant in its own.

mod callers;
mod exports;
mod joined;
mod layout;
mod relocate;

use anyhow::Result;

use self::joined::Joined;
use super::crates::{Crate, flatten};
use super::names::Outline;
use super::syntax::splice::Splice;
use super::syntax::tokens::tokenize;
use crate::model::Edition;

/// All the code of `crates` as one crate, and the name of the module that each has become.
pub fn merge(crates: &[Crate], edition: Edition) -> Result<(String, Vec<String>)> {
    let texts = flatten(crates)?;
    let modules = layout::module_names(crates, &texts)?;
    let text = layout::join(&texts, &modules)?;
    let tokens = tokenize(&text)?;
    let outline = Outline::new(&tokens);
    let joined = Joined::new(&outline, crates, &modules);
    let mut splice = Splice::new(&text);
    exports::confine(&joined, &mut splice);
    callers::spell_conditions(&joined, &mut splice)?;
    relocate::relocate(&joined, edition, &mut splice)?;
    Ok((splice.finish(), modules))
}
