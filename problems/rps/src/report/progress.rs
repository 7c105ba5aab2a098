//! A bar on stderr, if that is a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Short enough for any terminal, so that the line never wraps.
const WIDTH: usize = 20;
const REDRAW: Duration = Duration::from_millis(100);

/// It is wiped when dropped. Work that is soon over never shows one.
pub struct Progress {
    label: &'static str,
    total: u64,
    start: Instant,
    /// The steps done, and when it was last drawn. `None` if there is no terminal.
    state: Option<Mutex<(u64, Instant)>>,
}

impl Progress {
    pub fn new(label: &'static str, total: u64) -> Self {
        let is_shown = io::stderr().is_terminal()
            && std::env::var_os("TERM").is_some_and(|term| term != "dumb");
        let start = Instant::now();
        Self { label, total, start, state: is_shown.then(|| Mutex::new((0, start))) }
    }

    pub fn advance(&self, steps: u64) {
        let Some(Ok(mut state)) = self.state.as_ref().map(Mutex::lock) else { return };
        let (done, drawn) = &mut *state;
        *done += steps;
        if *done > 0 && drawn.elapsed() >= REDRAW {
            *drawn = Instant::now();
            draw(&line(self.label, *done as f64 / self.total as f64, self.start.elapsed()));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.state.is_some() {
            draw("");
        }
    }
}

fn draw(line: &str) {
    let _ = io::stderr().write_all(format!("\r{line}\x1B[K").as_bytes());
}

/// It ends with the time that is left.
fn line(label: &str, share: f64, elapsed: Duration) -> String {
    let share = share.min(1.0);
    let left = (elapsed.as_secs_f64() * (1.0 - share) / share).ceil() as u64;
    let (bar, percent) = ("=".repeat((share * WIDTH as f64) as usize), (100.0 * share) as u8);
    format!("{label} [{bar:WIDTH$}] {percent:>3}%  -{}:{:02}", left / 60, left % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_from_the_pace_so_far() {
        let line = line("Playing", 0.25, Duration::from_secs(21));
        assert_eq!(line, "Playing [=====               ]  25%  -1:03");
    }
}
