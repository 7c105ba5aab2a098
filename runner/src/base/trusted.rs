//! Runs a build tool: no limits, all of its output, and stopped whole on cancellation.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Cancel;
use super::system::ProcessGroup;

/// How long a cancelled tool gets to remove its temporary files.
const GRACE: Duration = Duration::from_secs(1);

pub struct ToolOutput {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

/// A line that a tool printed, without its line feed.
pub enum ToolLine {
    Stdout(String),
    Stderr(String),
}

/// Runs `command`, passing each line of its stderr to `on_status` as it comes.
pub fn run_to_end(
    command: &mut Command,
    cancel: &Cancel,
    mut on_status: impl FnMut(&str),
) -> Result<ToolOutput> {
    let (mut stdout, mut stderr) = (String::new(), String::new());
    let succeeded = run_by_line(command, cancel, |line| match line {
        ToolLine::Stdout(line) => stdout.extend([&line, "\n"]),
        ToolLine::Stderr(line) => {
            on_status(&line);
            stderr.extend([&line, "\n"]);
        }
    })?;
    Ok(ToolOutput { succeeded, stdout, stderr })
}

/// Runs `command`, passing each line to `on_line` as it comes. Returns whether it succeeded.
pub fn run_by_line(
    command: &mut Command,
    cancel: &Cancel,
    mut on_line: impl FnMut(ToolLine),
) -> Result<bool> {
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let program = command.get_program().to_owned();
    let (mut child, mut group) = ProcessGroup::spawn(command)
        .with_context(|| format!("cannot run {}", program.display()))?;
    group.tie_to_this_process();

    let (sender, lines) = mpsc::channel();
    forward(child.stdout.take().expect("stdout is piped"), ToolLine::Stdout, sender.clone());
    forward(child.stderr.take().expect("stderr is piped"), ToolLine::Stderr, sender);

    let mut cancelled_at: Option<Instant> = None;
    while cancelled_at.is_none_or(|then| then.elapsed() < GRACE) {
        match lines.recv_timeout(Cancel::LATENCY) {
            Ok(line) => on_line(line),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if cancelled_at.is_none() && cancel.check().is_err() {
            group.interrupt();
            cancelled_at = Some(Instant::now());
        }
    }
    if cancelled_at.is_some() {
        group.kill();
    }
    let succeeded = child.wait()?.success();
    cancel.check()?;
    Ok(succeeded)
}

/// Starts a thread that sends each line of a pipe until the pipe closes.
fn forward(pipe: impl Read + Send + 'static, wrap: fn(String) -> ToolLine, to: Sender<ToolLine>) {
    thread::spawn(move || {
        for line in BufReader::new(pipe).split(b'\n').map_while(Result::ok) {
            if to.send(wrap(String::from_utf8_lossy(&line).into_owned())).is_err() {
                break;
            }
        }
    });
}
