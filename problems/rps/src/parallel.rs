//! A map over scoped threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, panic, thread};

/// Applies `work` to each item, on `jobs` new threads, and keeps the order.
pub fn map<T: Sync, R: Send>(items: &[T], jobs: usize, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_one = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        Some((index, work(items.get(index)?)))
    };
    let mut done: Vec<_> = thread::scope(|scope| {
        let spawn = |_| scope.spawn(|| iter::from_fn(take_one).collect::<Vec<_>>());
        let threads: Vec<_> = (0..jobs.min(items.len())).map(spawn).collect();
        let results = threads.into_iter().map(|thread| thread.join());
        results
            .flat_map(|result| result.unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect()
    });
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}
