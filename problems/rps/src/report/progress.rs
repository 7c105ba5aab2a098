//! A bar on stderr, if that is a terminal.

use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that is over sooner never shows a bar.
const DELAY: Duration = Duration::from_millis(100);
const TEMPLATE: &str = "{prefix} [{bar:20}] {percent:>3}%  -{eta}";

/// It is wiped when dropped.
pub struct Progress {
    bar: ProgressBar,
    shown: Once,
}

impl Progress {
    pub fn new(label: &'static str, total: u64) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style.progress_chars("=> ")).with_prefix(label);
        Self { bar, shown: Once::new() }
    }

    pub fn advance(&self, steps: u64) {
        if !self.shown.is_completed() && self.bar.elapsed() >= DELAY {
            self.shown.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        self.bar.inc(steps);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
