//! The assignment's rules, applied to an object's symbols.

use std::collections::BTreeSet;

use super::libc_names::{self, Import};
use super::mentions::{Mention, is_identifier};
use super::symbols::Symbols;
use crate::language::{Message, message};
use crate::rejection::Rejection;

/// The most reasons that one rejection gives.
pub const MOST_REASONS: usize = 10;

/// A broken rule.
#[derive(Clone, Debug)]
pub struct Offence {
    pub symbol: String,
    /// The name as the student wrote it, and the places where it stands.
    pub name: String,
    pub mentions: Vec<Mention>,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Global,
    InputOutput,
    Unavailable,
    RunsAtLoad,
}

pub fn offences(symbols: &Symbols) -> Vec<Offence> {
    let offence = |symbol: &str, name: &str, kind| Offence {
        symbol: symbol.into(),
        name: name.into(),
        mentions: Vec::new(),
        kind,
    };
    let globals = symbols.globals.iter().map(|name| offence(name, name, Kind::Global));
    let imports = symbols.imports.iter().filter_map(|symbol| match libc_names::classify(symbol) {
        Import::Allowed => None,
        Import::InputOutput => {
            Some(offence(symbol, libc_names::as_written(symbol), Kind::InputOutput))
        }
        Import::Unavailable => Some(offence(symbol, symbol, Kind::Unavailable)),
    });
    let at_load = symbols.runs_at_load.then(|| offence("", "constructor", Kind::RunsAtLoad));
    globals.chain(imports).chain(at_load).collect()
}

/// The reasons in the order of their lines. A line in one of `functions` is preferred.
pub fn reject(offences: &[&Offence], functions: &BTreeSet<&str>) -> Rejection {
    let mut placed: Vec<_> = offences
        .iter()
        .take(MOST_REASONS)
        .map(|offence| (offence.line(functions), offence))
        .collect();
    placed.sort_by_key(|&(line, _)| line.unwrap_or(u32::MAX));
    Rejection(placed.into_iter().map(|(line, offence)| offence.describe().at_line(line)).collect())
}

impl Offence {
    /// Whether it is excused where no entry reaches it. `test_code` is all that `main` reaches.
    pub fn can_be_left_over(&self, test_code: &BTreeSet<&str>) -> bool {
        match self.kind {
            Kind::Global => test_code.contains(self.symbol.as_str()),
            // The symbol is written into C source as a stub, so it must be a plain name.
            Kind::InputOutput | Kind::Unavailable => {
                self.symbol.chars().all(|c| is_identifier(c) || c == '$')
            }
            Kind::RunsAtLoad => false,
        }
    }

    pub fn line(&self, preferred: &BTreeSet<&str>) -> Option<u32> {
        let rank = |mention: &&Mention| match (self.kind, &mention.function) {
            (Kind::Global, function) => usize::from(function.is_some()),
            (_, Some(function)) => usize::from(!preferred.contains(function.as_str())),
            (_, None) => 2,
        };
        self.mentions.iter().min_by_key(rank).map(|mention| mention.line)
    }

    fn describe(&self) -> Message {
        let name = &self.name;
        match self.kind {
            Kind::Global => message!(
                "defines the global variable {name}; declare it static",
                "define la variable global {name}; declárala static"
            ),
            Kind::InputOutput => {
                let verb = if name.starts_with("std") { "uses" } else { "calls" };
                message!(
                    "{verb} {name}; a player may do no input or output",
                    "usa {name}; un jugador no puede hacer entrada ni salida"
                )
            }
            Kind::Unavailable => message!(
                "uses {name}, which is neither defined in the file nor open to players",
                "usa {name}, que no se define en el archivo ni se permite a los jugadores"
            ),
            Kind::RunsAtLoad => message!(
                "has a constructor, a destructor or a section of its own; set up when P is 0",
                "tiene un constructor, un destructor o una sección propia; inicializa cuando P sea 0"
            ),
        }
    }
}
