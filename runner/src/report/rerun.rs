//! Commands for the user to paste.

use std::env;

use crate::base::environment::own_name;
use crate::base::text::{shell_line, visible};
use crate::execute::sandbox_support;
use crate::load::cases::Filter;
use crate::model::{Case, Problem, Solution, Source};

/// The command that grades again, less the words that say which case.
#[derive(Clone, Default)]
pub struct Rerun {
    /// Such as `test`.
    pub command: &'static str,
    /// What the command was given to find the problem by, if not its name.
    pub place: Option<String>,
    /// The sources that were typed in place of their problems' names.
    pub typed_sources: Vec<String>,
    /// The name of the solution follows, since the command was given several.
    pub names_solution: bool,
    pub flags: Vec<String>,
    /// A program and its arguments, which go after `--`.
    pub program: Vec<String>,
}

impl Rerun {
    pub fn new(command: &'static str, flags: impl IntoIterator<Item = String>) -> Self {
        Self { command, flags: flags.into_iter().collect(), ..Self::default() }
    }

    pub fn of_solution(&self, problem: &Problem, solution: &Solution) -> Self {
        let mut rerun = self.clone();
        if self.typed_sources.contains(&solution.name) {
            rerun.place = Some(solution.name.clone());
        }
        rerun.place.get_or_insert_with(|| problem.name.clone());
        if self.names_solution {
            let prefix = if solution.name.starts_with('-') { "./" } else { "" };
            rerun.flags.insert(0, format!("{prefix}{}", solution.name));
            // On its own, one of a class would be taken for the user's own program.
            let is_foreign = matches!(solution.source, Source::Code(_));
            if is_foreign && problem.settings.sandbox.is_none() && sandbox_support().is_ok() {
                rerun.flags.push("--sandbox=true".to_owned());
            }
        }
        rerun
    }

    pub fn of(&self, case: &Case) -> String {
        let mut words = invocation(&[self.command]);
        words.extend(self.place.iter().chain(&self.flags).cloned());
        match Filter::only(&case.name) {
            glob if glob.starts_with('-') => words.push(format!("--case={glob}")),
            glob => words.extend(["--case".to_owned(), glob]),
        }
        words.extend((!self.program.is_empty()).then(|| "--".to_owned()));
        visible(shell_line(words.iter().chain(&self.program)))
    }
}

/// The command that starts the runner in the way that it was started.
pub fn invocation(arguments: &[&str]) -> Vec<String> {
    let by_cargo = env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "runner");
    let typed = own_name();
    let start: &[&str] = match by_cargo {
        true => &["cargo", "run", "-p", "runner", "--"],
        false => &[&typed.to_string_lossy()],
    };
    start.iter().chain(arguments).map(|&word| word.to_owned()).collect()
}
