//! Commands for the user to paste.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use crate::base::text::{shell_line, visible};
use crate::load::cases::Filter;
use crate::model::Case;

/// The command that grades a problem again, split where a `--case` flag can go.
pub struct Rerun {
    before: Vec<String>,
    after: Vec<String>,
}

impl Rerun {
    pub fn test(problem: &str, flags: impl IntoIterator<Item = String>) -> Self {
        let mut before = invocation(&["test", problem]);
        before.extend(flags);
        Self { before, after: Vec::new() }
    }

    pub fn judge(
        cases: &Path,
        flags: impl IntoIterator<Item = String>,
        command: &[OsString],
    ) -> Self {
        let mut before = invocation(&["judge", &cases.to_string_lossy()]);
        before.extend(flags);
        let command = command.iter().map(|word| word.to_string_lossy().into_owned());
        Self { before, after: ["--".to_owned()].into_iter().chain(command).collect() }
    }

    pub(super) fn of(&self, case: &Case) -> String {
        let glob = Filter::only(&case.name);
        let flag = match glob.starts_with('-') {
            true => vec![format!("--case={glob}")],
            false => vec!["--case".to_owned(), glob],
        };
        visible(shell_line(self.before.iter().chain(&flag).chain(&self.after)))
    }
}

/// The command that starts the runner in the way that it was started.
pub(super) fn invocation(arguments: &[&str]) -> Vec<String> {
    let by_cargo = env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "runner");
    let typed = env::args_os().next().unwrap_or_default();
    let start: &[&str] = match by_cargo {
        true => &["cargo", "run", "-p", "runner", "--"],
        false => &[&typed.to_string_lossy()],
    };
    start.iter().chain(arguments).map(|&word| word.to_owned()).collect()
}
