//! Processes in the background, and waiting for what they do.

use std::io::{BufRead, BufReader};
use std::process::{self, Child, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::PATIENCE;

/// A runner in the background, stopped when this is dropped.
pub struct Running {
    child: Child,
    lines: mpsc::Receiver<String>,
}

impl Running {
    pub(super) fn start(mut command: process::Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Self { child, lines }
    }

    /// Reads stdout up to and including the next line that has `wanted` in it.
    #[track_caller]
    pub fn until(&self, wanted: &str) -> String {
        let mut seen = String::new();
        while !seen.contains(wanted) {
            let line = self.lines.recv_timeout(PATIENCE);
            seen += &(line.unwrap_or_else(|_| panic!("no {wanted:?} in:\n{seen}")) + "\n");
        }
        seen
    }

    pub fn kill(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }

    /// As by Ctrl-C. On Windows that would reach the tests too, so there it is killed.
    pub fn interrupt(&mut self) {
        if cfg!(unix) { assert_eq!(self.signal("INT"), Some(130)) } else { self.kill() }
    }

    pub fn signal(&mut self, name: &str) -> Option<i32> {
        send_signal(name, &self.child.id().to_string());
        self.child.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            if cfg!(unix) { _ = self.signal("TERM") } else { self.kill() }
        }
    }
}

pub fn send_signal(name: &str, pid: &str) -> bool {
    let mut kill = process::Command::new("sh");
    kill.args(["-c", "kill -s $0 $1", name, pid]).output().unwrap().status.success()
}

pub fn is_alive(pid: &str) -> bool {
    send_signal("0", pid)
}

#[track_caller]
pub fn eventually(condition: impl Fn() -> bool) {
    within(PATIENCE, condition);
}

/// Waits for less than the 20 s after which a fixture would end by itself.
#[track_caller]
pub fn soon(condition: impl Fn() -> bool) {
    within(Duration::from_secs(10), condition);
}

#[track_caller]
fn within(patience: Duration, condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < patience, "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}
