//! A file's functions, and which of them are another's helpers.

use std::collections::BTreeMap;

use super::diagnostics::Log;
use super::rules::Offence;
use super::symbols::Symbols;
use crate::os::Program;

/// A function other than `main`.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub is_static: bool,
    /// One that uses it, apart from itself and the code that is left over from testing.
    pub caller: Option<String>,
    /// Present if it is not static and its type is `int (int)`.
    pub program: Option<Program>,
}

/// The functions in the order of their definitions. `symbols` and `log` are the unoptimised build's.
pub fn list(
    symbols: &Symbols,
    log: &Log,
    forbidden: &[Offence],
    programs: &BTreeMap<&str, Program>,
) -> Vec<Function> {
    // A function that breaks a rule cannot be playing, so it was written to test the others.
    let is_test_code = |name: &str| {
        let breaks_a_rule = || {
            let reached = symbols.uses.reached_from(&[name]);
            forbidden.iter().any(|offence| reached.contains(offence.symbol.as_str()))
        };
        name == "main" || !forbidden.is_empty() && breaks_a_rule()
    };
    let users = symbols.uses.users();
    let function = |name: &str, is_static| {
        let caller = users.get(name).into_iter().flatten().find(|user| !is_test_code(user));
        // Data with no name, such as an array's initialiser, may hold the function's address.
        let caller = caller.map(|&user| if user.starts_with('#') { "{…}" } else { user });
        Function {
            name: name.into(),
            is_static,
            caller: caller.map(str::to_owned),
            program: programs.get(name).cloned(),
        }
    };

    let mut functions = Vec::new();
    for definition in symbols.functions_but_main() {
        functions.push(function(&definition.name, definition.is_static));
    }
    for name in log.unused_functions() {
        if functions.iter().all(|listed| listed.name != name) {
            functions.push(function(name, true));
        }
    }
    functions
}
