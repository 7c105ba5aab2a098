//! A progress bar that appears only in a terminal, and only once the wait is noticeable.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError::Timeout, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::base::text::visible;

const DELAY: Duration = Duration::from_millis(400);
const FRAME: Duration = Duration::from_millis(100);

pub struct Progress {
    bar: ProgressBar,
    /// There is none outside a terminal.
    painter: Option<Painter>,
}

/// The thread that shows the bar after a delay, and keeps its clock running.
struct Painter {
    thread: JoinHandle<()>,
    /// Dropping it ends the thread.
    keep_going: Sender<()>,
}

impl Painter {
    fn start(bar: ProgressBar) -> Self {
        let (keep_going, finished) = mpsc::channel();
        let thread = thread::spawn(move || {
            if finished.recv_timeout(DELAY) == Err(Timeout) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while finished.recv_timeout(FRAME) == Err(Timeout) {
                    bar.tick();
                }
            }
        });
        Self { thread, keep_going }
    }
}

impl Progress {
    pub fn counting(activity: &str, total: usize) -> Self {
        Self::start(&format!("{activity} [{{bar:30}}] {{pos}}/{{len}} {{elapsed}}"), total)
    }

    pub fn spinning(activity: &str) -> Self {
        Self::start(&format!("{{spinner}} {activity} {{elapsed}} {{wide_msg}}"), 0)
    }

    fn start(template: &str, total: usize) -> Self {
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style.progress_chars("=> "));
        let painter = io::stderr().is_terminal().then(|| Painter::start(bar.clone()));
        Self { bar, painter }
    }

    pub fn advance(&self) {
        self.advance_by(1);
    }

    pub(super) fn advance_by(&self, steps: usize) {
        self.bar.inc(steps as u64);
    }

    pub fn say(&self, status: &str) {
        self.bar.set_message(visible(status.trim()));
    }

    /// Takes the bar off the screen while `print` runs.
    pub(super) fn above(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Painter { thread, keep_going }) = self.painter.take() {
            drop(keep_going);
            let _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}
