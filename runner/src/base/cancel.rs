//! Stopping work early, on Ctrl-C or when it is no longer wanted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fmt, io};

use super::system;

/// A request to stop, shared between threads.
#[derive(Clone, Default)]
pub struct Cancel {
    /// Setting any of these cancels it. The last is its own, and the rest are its ancestors'.
    flags: Vec<Arc<AtomicBool>>,
    deadline: Option<Instant>,
}

impl Cancel {
    /// How long a blocked thread waits before it looks at its token again.
    pub const LATENCY: Duration = Duration::from_millis(20);

    /// A token that Ctrl-C, SIGTERM and a closed terminal set, instead of ending the process.
    pub fn on_signals() -> io::Result<Self> {
        system::catch_interrupts()?;
        Ok(Self { flags: vec![Arc::default()], deadline: None })
    }

    /// A token that follows this one, and can also be cancelled alone.
    pub fn child(&self) -> Self {
        let mut child = self.clone();
        child.flags.push(Arc::default());
        child
    }

    /// A token that follows this one, and also cancels itself at `deadline`.
    pub fn until(&self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self.child() }
    }

    pub fn cancel(&self) {
        if let Some(own) = self.flags.last() {
            own.store(true, Ordering::Relaxed);
        }
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        let cancelled = system::was_interrupted()
            || self.flags.iter().any(|flag| flag.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if cancelled { Err(Cancelled) } else { Ok(()) }
    }
}

#[derive(Debug)]
pub struct Cancelled;

impl fmt::Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Cancelled {}
