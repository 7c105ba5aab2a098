//! Runs a build tool: no limits, all of its output, and stopped whole on cancellation.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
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

/// Runs `command`, passing each line of its stderr to `on_status` as it comes.
pub fn run_to_end(
    command: &mut Command,
    cancel: &Cancel,
    mut on_status: impl FnMut(&str),
) -> Result<ToolOutput> {
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let program = command.get_program().to_owned();
    let (mut child, mut group) = ProcessGroup::spawn(command)
        .with_context(|| format!("cannot run {}", program.display()))?;
    group.tie_to_this_process();

    let mut stdout = child.stdout.take().expect("stdout is piped");
    let stdout = thread::spawn(move || {
        let mut bytes = Vec::new();
        stdout.read_to_end(&mut bytes).map(|_| bytes)
    });
    let lines = BufReader::new(child.stderr.take().expect("stderr is piped")).split(b'\n');
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));

    let mut stderr = String::new();
    let mut cancelled_at = None;
    while cancelled_at.is_none_or(|then: Instant| then.elapsed() < GRACE) {
        match receiver.recv_timeout(Cancel::LATENCY) {
            Ok(line) => {
                let line = String::from_utf8_lossy(&line);
                on_status(&line);
                stderr.extend([&*line, "\n"]);
            }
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
    let stdout = stdout.join().expect("reading does not panic")?;
    Ok(ToolOutput { succeeded, stdout: String::from_utf8_lossy(&stdout).into_owned(), stderr })
}
