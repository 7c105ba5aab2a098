//! One short driver for each command.

mod bundle;
mod cli;
mod flags;
mod grading;
mod import;
mod init;
mod judge;
mod listen;
mod new;
mod run;
mod stress;
mod submit;
mod test;
mod verify;

use anyhow::Result;
use clap::{ColorChoice, CommandFactory};

use crate::base::Cancel;
use crate::commands::cli::{Cli, Command};
use crate::report::{Console, Status};

pub fn run() -> Status {
    let cancel = Cancel::on_signals().expect("these signals can be handled");
    let (command, color) = cli::parse(&cancel);
    match color {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
    match dispatch(command, &cancel) {
        _ if cancel.check().is_err() => Status::Interrupted,
        Ok(status) => status,
        Err(error) => {
            Console::error(error);
            Status::Error
        }
    }
}

fn dispatch(command: Command, cancel: &Cancel) -> Result<Status> {
    let passed = |()| Status::Passed;
    match command {
        Command::Test(args) => test::run(&args, cancel),
        Command::Judge(args) => judge::run(&args, cancel),
        Command::Verify(args) => verify::run(&args, cancel),
        Command::Stress(args) => stress::run(&args, cancel),
        Command::Run(args) => run::run(&args, cancel),
        Command::Init(args) => init::run(&args).map(passed),
        Command::New(args) => new::run(&args, cancel).map(passed),
        Command::Import(args) => import::run(&args, cancel).map(passed),
        Command::Listen(args) => listen::run(&args, cancel).map(passed),
        Command::Bundle(args) => bundle::run(&args, cancel),
        Command::Submit(args) => submit::run(&args, cancel),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "runner", &mut script);
            Console::emit(&script).map(passed)
        }
    }
}
