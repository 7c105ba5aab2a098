//! Puts text on the clipboard of the person at the keyboard.

use std::env;
use std::fs::OpenOptions;
use std::io::{self, IsTerminal, Write};
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::base::Cancel;
use crate::base::environment::command;
use crate::report::{Console, GOOD};

struct Copier {
    command: &'static [&'static str],
    /// Over SSH it is tried only if this variable is set, as it would else fill the clipboard of
    /// the far machine.
    forwarded_by: Option<&'static str>,
    /// Windows reads other bytes than ASCII in the console's code page, unless they are UTF-16.
    wants_utf16: bool,
}

const fn copier(command: &'static [&'static str], forwarded_by: Option<&'static str>) -> Copier {
    Copier { command, forwarded_by, wants_utf16: false }
}

/// In the order in which they are tried. `clip.exe` serves both Windows and WSL.
const COPIERS: [Copier; 7] = [
    copier(&["pbcopy"], None),
    Copier { wants_utf16: true, ..copier(&["clip.exe"], None) },
    copier(&["wl-copy"], Some("WAYLAND_DISPLAY")),
    copier(&["xclip", "-selection", "clipboard"], Some("DISPLAY")),
    copier(&["xsel", "--clipboard", "--input"], Some("DISPLAY")),
    copier(&["termux-clipboard-set"], None),
    copier(&["tmux", "load-buffer", "-w", "-"], Some("TMUX")),
];

/// How long a program may take, as one that waits for a dead display would wait for ever.
const PATIENCE: Duration = Duration::from_secs(5);

/// Copies `text`, and tells the user how.
pub fn copy(text: &[u8], cancel: &Cancel) -> Result<()> {
    let text = str::from_utf8(text)
        .ok()
        .context("the clipboard takes only text in UTF-8: save the sources in that encoding")?;
    let how = match copy_by_program(text, cancel)? {
        Some(program) => format!("with {program}"),
        None => {
            copy_through_terminal(text)?;
            "through the terminal, if that allows OSC 52".to_owned()
        }
    };
    Console::Stderr.labelled(GOOD, "copied", &format!("to the clipboard {how}"));
    Ok(())
}

/// The name of the first program that takes `text`.
fn copy_by_program(text: &str, cancel: &Cancel) -> Result<Option<&'static str>> {
    let is_set = |name: &str| env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_remote = ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"].into_iter().any(is_set);
    for copier in &COPIERS {
        let name = copier.command[0];
        let needs_variable = is_remote || name == "tmux";
        let reaches_user = !needs_variable || copier.forwarded_by.is_some_and(is_set);
        if reaches_user && copier.run(text, cancel) {
            return Ok(Some(name));
        }
        cancel.check()?;
    }
    Ok(None)
}

/// Sends the escape sequence OSC 52, which a terminal may ignore without a word.
fn copy_through_terminal(text: &str) -> Result<()> {
    let request = format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text));
    let sent = if io::stderr().is_terminal() {
        io::stderr().write_all(request.as_bytes())
    } else {
        let terminal = OpenOptions::new().write(true).open("/dev/tty");
        terminal.and_then(|mut terminal| terminal.write_all(request.as_bytes()))
    };
    if sent.is_err() {
        let names: Vec<&str> = COPIERS.iter().map(|copier| copier.command[0]).collect();
        bail!(
            "cannot reach a clipboard: there is no terminal, and none of {} works",
            names.join(", ")
        );
    }
    Ok(())
}

impl Copier {
    /// Whether the program is there, and took the text.
    fn run(&self, text: &str, cancel: &Cancel) -> bool {
        let bytes: Vec<u8> = if self.wants_utf16 && !text.is_ascii() {
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else {
            text.into()
        };
        // Some stay behind to serve the text, and must not hold the runner's pipes open.
        let mut program = command(self.command[0]);
        program
            .args(&self.command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let Ok(mut child) = program.spawn() else { return false };
        let mut stdin = child.stdin.take().expect("stdin is piped");
        thread::spawn(move || stdin.write_all(&bytes));
        let start = Instant::now();
        while start.elapsed() < PATIENCE && cancel.check().is_ok() {
            if let Ok(Some(status)) = child.try_wait() {
                return status.success();
            }
            thread::sleep(Duration::from_millis(5));
        }
        let _ = child.kill().and_then(|()| child.wait());
        false
    }
}
