//! Makes one crate of several, in which every name means what it meant in its own.

mod callers;
mod exports;
mod joined;
mod layout;
mod macro_calls;
mod macro_use;
mod relocate;

use anyhow::Result;

use self::joined::Joined;
use super::crates::{Crate, flatten};
use super::names::Outline;
use super::syntax::splice::Splice;
use super::syntax::tokens::tokenize;
use crate::model::Edition;

pub struct Merged {
    /// All the code, as one crate.
    pub text: String,
    /// The name of the module that each crate has become. The solution's is empty.
    pub modules: Vec<String>,
}

pub fn merge(crates: &[Crate], edition: Edition) -> Result<Merged> {
    let texts = flatten(crates)?;
    let modules = layout::module_names(crates, &texts)?;
    let text = layout::join(&texts, &modules)?;
    let tokens = tokenize(&text)?;
    let outline = Outline::new(&tokens);
    let joined = Joined::new(&outline, crates, &modules);
    let mut splice = Splice::new(&text);
    let exports = exports::export_all(&joined, &mut splice);
    for krate in 0..crates.len() {
        let imported = macro_use::take_over(&joined, krate, &exports, &mut splice);
        macro_calls::respell(&joined, krate, imported, &mut splice);
    }
    callers::spell_conditions(&joined, &mut splice)?;
    relocate::relocate(&joined, edition, &mut splice)?;
    Ok(Merged { text: splice.finish(), modules })
}
