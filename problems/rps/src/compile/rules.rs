//! The assignment's rules, applied to an object's symbols.

use super::libc_names::{self, Import};
use super::symbols::Symbols;

/// A broken rule, and the name to look for in order to give its line.
pub struct Offence<'a> {
    pub name: &'a str,
    pub inside_function: bool,
    pub text: String,
}

pub fn offences(symbols: &Symbols) -> Vec<Offence<'_>> {
    let mut found = Vec::new();
    for name in &symbols.globals {
        let text = format!("defines the global variable {name}; declare it static");
        found.push(Offence { name, inside_function: false, text });
    }
    for symbol in &symbols.imports {
        let written = libc_names::as_written(symbol);
        let (name, text) = match libc_names::classify(symbol) {
            Import::Allowed => continue,
            Import::InputOutput => {
                let verb = if written.starts_with("std") { "uses" } else { "calls" };
                (written, format!("{verb} {written}; a player may do no input or output"))
            }
            Import::Unavailable => {
                let cause = "which is neither defined in the file nor open to players";
                (symbol.as_str(), format!("uses {symbol}, {cause}"))
            }
        };
        found.push(Offence { name, inside_function: true, text });
    }
    if symbols.runs_at_load {
        let text = "has a constructor, a destructor or a section of its own; set up when P is 0";
        found.push(Offence { name: "constructor", inside_function: true, text: text.into() });
    }
    found
}
