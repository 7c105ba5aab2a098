//! A map over scoped threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

/// Applies `work` to each item, on `jobs` new threads, and keeps the order.
pub fn map<T: Sync, R: Send>(items: &[T], jobs: usize, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let work_until_done = || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { return done };
            done.push((index, work(item)));
        }
    };

    let mut done = Vec::new();
    thread::scope(|scope| {
        let threads: Vec<_> =
            (0..jobs.min(items.len())).map(|_| scope.spawn(work_until_done)).collect();
        for thread in threads {
            done.extend(thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
    });
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}
