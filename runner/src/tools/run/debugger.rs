//! The debuggers, and how each is told a program's input.

use std::env;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::base::system::is_executable;
use crate::base::text::shell_line;
use crate::model::Program;

pub struct Debugger {
    name: &'static str,
    /// Rust's script that starts it with printers for `Vec`, `String` and the rest of std.
    wrapper: &'static str,
    /// The flag before each command to run at the start.
    command_flag: &'static str,
    /// Its own commands: one stops at a panic, and a path follows the other.
    stop_at_panic: &'static str,
    take_stdin_from: &'static str,
    /// What to type first.
    pub advice: &'static str,
}

static DEBUGGERS: [Debugger; 2] = [
    Debugger {
        name: "gdb",
        wrapper: "rust-gdb",
        command_flag: "-ex",
        stop_at_panic: "rbreak ::rust_panic$",
        take_stdin_from: "set args <",
        advice: "`break main.rs:LINE`, `run`, then `info locals` or `print NAME`",
    },
    Debugger {
        name: "lldb",
        wrapper: "rust-lldb",
        command_flag: "-o",
        stop_at_panic: "breakpoint set --func-regex rust_panic$",
        take_stdin_from: "settings set target.input-path",
        advice: "`b main.rs:LINE`, `run`, then `frame variable`",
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
        let redirect = stdin.map(|path| {
            format!("{} {}", self.take_stdin_from, shell_line([path.to_string_lossy()]))
        });
        let commands = [self.stop_at_panic.to_owned()].into_iter().chain(redirect);
        let flags = commands.flat_map(|command| [self.command_flag.to_owned(), command]);
        let launcher = if is_installed(self.wrapper) { self.wrapper } else { self.name };
        let debugger = Program::new(launcher).with_args(flags).with_args([&program.path]);
        Ok(Program { env: program.env.clone(), ..debugger })
    }
}

fn is_installed(name: &str) -> bool {
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .any(|at| is_executable(&at.join(&file)))
}
