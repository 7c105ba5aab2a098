//! The debuggers, and how each is told a program's input.

use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::base::environment::command;
use crate::base::text::shell_line;
use crate::compile::on_path;
use crate::model::Program;

pub struct Debugger {
    name: &'static str,
    /// Rust's script that starts it with printers for `Vec`, `String` and the rest of std.
    wrapper: &'static str,
    /// Its first arguments, which make it stop at a panic.
    arguments: &'static [&'static str],
    /// The flag before a command that it is to run at its start.
    command_flag: &'static str,
    /// The command that gives the program its stdin. The file's path follows it.
    stdin_command: &'static str,
    /// What to type first.
    pub advice: &'static str,
}

static DEBUGGERS: [Debugger; 2] = [
    Debugger {
        name: "gdb",
        wrapper: "rust-gdb",
        arguments: &["-q", "-ex", "set breakpoint pending on", "-ex", "break rust_panic"],
        command_flag: "-ex",
        stdin_command: "set args <",
        advice: "`break FILE:LINE`, `run`, then `info locals` or `print NAME`",
    },
    Debugger {
        name: "lldb",
        wrapper: "rust-lldb",
        arguments: &["-o", "breakpoint set --name rust_panic"],
        command_flag: "-o",
        stdin_command: "settings set target.input-path",
        advice: "`b FILE:LINE`, `run`, then `frame variable`",
    },
];

impl Debugger {
    pub fn find() -> Result<&'static Self> {
        let found = DEBUGGERS.iter().find(|debugger| is_installed(debugger.name));
        found.context("--debug needs gdb or lldb, and neither is on the PATH")
    }

    /// The command that debugs `program`, which reads `stdin` or else the terminal.
    pub fn on(&self, program: &Program, stdin: Option<&Path>) -> Result<Program> {
        ensure!(
            program.args.is_empty(),
            "--debug is for a language that compiles to an executable, and this one is run by {}",
            Path::new(&program.path).display()
        );
        let name = if starts(self.wrapper) { self.wrapper } else { self.name };
        let mut debugger = Program::new(name).with_args(self.arguments);
        if let Some(path) = stdin {
            let command =
                format!("{} {}", self.stdin_command, shell_line([path.to_string_lossy()]));
            debugger = debugger.with_args([self.command_flag, &command]);
        }
        let debugger = debugger.with_args([&program.path]);
        Ok(Program { env: program.env.clone(), ..debugger })
    }
}

fn is_installed(name: &str) -> bool {
    on_path(Path::new(name), Path::new(".")).is_some()
}

/// A wrapper needs the debugger's Python, which some systems leave out or break.
fn starts(wrapper: &str) -> bool {
    let tried = command(wrapper).arg("--batch").stdin(Stdio::null()).output();
    tried.is_ok_and(|output| output.status.success())
}
