//! From a student's C source to a loadable library, or to the reasons why not.

mod diagnostics;
mod flags;
mod functions;
mod includes;
mod libc_names;
mod mentions;
mod prebuilt;
mod reach;
mod rules;
mod spanish;
mod steps;
mod symbols;
mod table;
mod toolchain;
mod uses;

use std::collections::BTreeSet;

use crate::language::Message;
use crate::rejection::Rejection;
pub use functions::Function;
pub use prebuilt::Prebuilt;
use rules::Offence;
pub use steps::compile;
pub use toolchain::Toolchain;
use uses::Uses;

#[derive(Clone, Debug, Default)]
pub struct Compiled {
    /// In the order of their definitions.
    pub functions: Vec<Function>,
    /// The compiler's own.
    pub warnings: Vec<Message>,
    /// Whether some function can end without returning a value.
    pub lacks_a_return: bool,
    uses: Uses,
    /// Forbidden calls and globals, which count only against a player that can reach them.
    forbidden: Vec<Offence>,
}

impl Compiled {
    /// Why these functions may not play, if they may not.
    pub fn rejection(&self, functions: &[&str]) -> Option<Rejection> {
        let reached = self.uses.reached_from(functions);
        let is_reached = |offence: &&Offence| reached.contains(offence.symbol.as_str());
        let offences: Vec<_> = self.forbidden.iter().filter(is_reached).collect();
        (!offences.is_empty()).then(|| rules::reject(&offences, &reached))
    }

    /// The forbidden names that the file uses anywhere, each with its first line.
    pub fn forbidden_names(&self) -> impl Iterator<Item = (&str, Option<u32>)> {
        let offences = self.forbidden.iter().take(rules::MOST_REASONS);
        offences.map(|offence| (offence.name.as_str(), offence.line(&BTreeSet::new())))
    }

    pub fn calls_rand(&self, function: &str) -> bool {
        self.uses.reached_from(&[function]).into_iter().any(libc_names::is_chance)
    }

    pub fn reads_clock(&self, function: &str) -> bool {
        self.uses.reached_from(&[function]).into_iter().any(libc_names::is_clock)
    }
}
