//! Spreads numbered tasks over workers, and hands their results on in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;

use crate::base::{Cancel, Cancelled};
use crate::execute::Worker;

/// Runs `work` for each of `0..count`, and passes the results to `deliver` in that order.
///
/// The first task to break is the last one delivered, however the threads are timed.
pub fn in_order<T: Send>(
    count: usize,
    jobs: NonZeroUsize,
    cancel: &Cancel,
    work: &(dyn Fn(usize, &mut Worker) -> ControlFlow<T, T> + Sync),
    deliver: &mut (dyn FnMut(usize, T) + Send),
) -> Result<(), Cancelled> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
    let queue = Mutex::new((0, BTreeMap::new(), deliver));
    let unwanted = cancel.child();

    let serve = || {
        let mut worker = Worker::new(unwanted.clone());
        while let index = next.fetch_add(1, SeqCst)
            && index < end.load(SeqCst)
        {
            let result = match work(index, &mut worker) {
                // An interrupted task ends in an error that is nobody's fault.
                _ if unwanted.check().is_err() => return,
                ControlFlow::Continue(result) => result,
                ControlFlow::Break(result) => {
                    end.fetch_min(index + 1, SeqCst);
                    result
                }
            };
            let (due, waiting, deliver) = &mut *queue.lock().expect("no worker panics");
            waiting.insert(index, result);
            while *due < end.load(SeqCst)
                && let Some(result) = waiting.remove(due)
            {
                deliver(*due, result);
                *due += 1;
            }
            if *due == end.load(SeqCst) {
                unwanted.cancel();
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..jobs.get().min(count) {
            scope.spawn(serve);
        }
    });
    cancel.check()
}
