//! The assignment's rules, applied to an object's symbols.

use std::collections::BTreeSet;

use super::libc_names::{self, Import};
use super::mentions::{Mention, is_identifier};
use super::symbols::Symbols;
use crate::language::{Message, message};
use crate::rejection::Rejection;
use crate::settings::Admission;

/// The most reasons that one rejection gives.
pub const MOST_REASONS: usize = 10;

/// A broken rule.
#[derive(Clone, Debug)]
pub struct Offence {
    pub kind: OffenceKind,
    pub symbol: String,
    /// The symbol's name as the student wrote it.
    pub name: String,
    /// The places where that name stands.
    pub mentions: Vec<Mention>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OffenceKind {
    Global,
    /// A global variable that is read-only.
    Constant,
    InputOutput,
    Unavailable,
    RunsAtLoad,
}
use OffenceKind::{Constant, Global, InputOutput, RunsAtLoad, Unavailable};

pub fn offences(symbols: &Symbols, admission: Admission) -> Vec<Offence> {
    let mut found = Vec::new();
    for symbol in &symbols.globals {
        found.push(Offence::new(Global, symbol, symbol));
    }
    for symbol in &symbols.imports {
        match libc_names::classify(symbol) {
            Import::Allowed => {}
            Import::InputOutput => {
                found.push(Offence::new(InputOutput, symbol, libc_names::as_written(symbol)));
            }
            Import::Unavailable => found.push(Offence::new(Unavailable, symbol, symbol)),
        }
    }
    if symbols.runs_at_load {
        found.push(Offence::new(RunsAtLoad, "", "constructor"));
    }
    // These come last, so that they never crowd out a reason that no flag can waive.
    if !admission.allows_const {
        for symbol in &symbols.constants {
            found.push(Offence::new(Constant, symbol, symbol));
        }
    }
    found
}

/// The reasons in the order of their lines. A line in one of `functions` is preferred.
pub fn reject(offences: &[&Offence], functions: &BTreeSet<&str>) -> Rejection {
    let mut offences = offences[..offences.len().min(MOST_REASONS)].to_vec();
    offences.sort_by_key(|offence| offence.line(functions).unwrap_or(u32::MAX));
    let constants = offences.iter().filter(|offence| offence.kind == Constant);
    let constants: Vec<_> = constants.map(|offence| offence.name.as_str()).collect();

    // The first constant's reason speaks for them all.
    offences.retain(|offence| offence.kind != Constant || offence.name == constants[0]);
    let reason = |offence: &&Offence| offence.describe(&constants).at_line(offence.line(functions));
    Rejection(offences.iter().map(reason).collect())
}

impl Offence {
    fn new(kind: OffenceKind, symbol: &str, name: &str) -> Self {
        Self { kind, symbol: symbol.into(), name: name.into(), mentions: Vec::new() }
    }

    /// Whether the file defines the symbol, and does not take it from the library.
    pub fn is_variable(&self) -> bool {
        matches!(self.kind, Global | Constant)
    }

    /// Whether it is excused where no entry reaches it. `test_code` is all that `main` reaches.
    pub fn can_be_left_over(&self, test_code: &BTreeSet<&str>) -> bool {
        match self.kind {
            Global | Constant => test_code.contains(self.symbol.as_str()),
            // The symbol is written into C source as a stub, so it must be a plain name.
            InputOutput | Unavailable => self.symbol.chars().all(|c| is_identifier(c) || c == '$'),
            RunsAtLoad => false,
        }
    }

    /// The line to show: a variable's definition, or a call in one of the `preferred` functions.
    pub fn line(&self, preferred: &BTreeSet<&str>) -> Option<u32> {
        let is_best = |mention: &&Mention| match &mention.function {
            None => self.is_variable(),
            Some(function) => !self.is_variable() && preferred.contains(function.as_str()),
        };
        let mentions = || self.mentions.iter();
        let mention = mentions()
            .find(is_best)
            .or_else(|| mentions().find(|mention| mention.function.is_some()))
            .or_else(|| mentions().next())?;
        Some(mention.line)
    }

    /// `constants` are the names of all the file's read-only globals.
    fn describe(&self, constants: &[&str]) -> Message {
        let name = &self.name;
        match self.kind {
            Global => message!(
                "defines the global variable {name}; declare it static",
                "define la variable global {name}; declárala static"
            ),
            Constant if constants.len() == 1 => message!(
                "defines the global variable {name}; declare it static. It is read-only, so the teacher can admit it with --allow-const",
                "define la variable global {name}; declárala static. Como es de solo lectura, el profesor puede aceptarla con --allow-const"
            ),
            Constant => {
                let names = constants.join(", ");
                message!(
                    "defines the global variables {names}; declare them static. They are read-only, so the teacher can admit them with --allow-const",
                    "define las variables globales {names}; decláralas static. Como son de solo lectura, el profesor puede aceptarlas con --allow-const"
                )
            }
            InputOutput => {
                let verb = if name.starts_with("std") { "uses" } else { "calls" };
                message!(
                    "{verb} {name}; a player may do no input or output",
                    "usa {name}, y no se permite leer ni escribir datos"
                )
            }
            Unavailable => message!(
                "uses {name}, which is neither defined in the file nor open to players",
                "usa {name}, que no está en el archivo ni entre las funciones permitidas"
            ),
            RunsAtLoad => message!(
                "has a constructor, a destructor or a section of its own; set up when P is 0",
                "tiene un constructor, un destructor o una sección propia; inicializa cuando P valga 0"
            ),
        }
    }
}
