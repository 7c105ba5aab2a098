//! Spreads numbered tasks over workers, and hands their results on in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;

use crate::base::{Cancel, Cancelled};
use crate::execute::Worker;

/// Results on their way to being delivered in order.
struct Queue<'a, T> {
    /// The task whose result is to be delivered next.
    due: usize,
    /// The results of later tasks, by their numbers.
    waiting: BTreeMap<usize, T>,
    deliver: &'a mut (dyn FnMut(usize, T) + Send),
}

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
    let next = AtomicUsize::new(0);
    // One past the last task that is wanted. A task that breaks lowers it.
    let end = AtomicUsize::new(count);
    let queue = Mutex::new(Queue { due: 0, waiting: BTreeMap::new(), deliver });
    // Ends the tasks that are still under way when the last wanted one has been delivered.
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
            let queue = &mut *queue.lock().expect("no worker panics");
            queue.waiting.insert(index, result);
            while queue.due < end.load(SeqCst)
                && let Some(result) = queue.waiting.remove(&queue.due)
            {
                (queue.deliver)(queue.due, result);
                queue.due += 1;
            }
            if queue.due == end.load(SeqCst) {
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

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::time::Duration;

    use super::*;

    type Work<'a> = &'a (dyn Fn(usize, &mut Worker) -> ControlFlow<usize, usize> + Sync);

    fn delivered(count: usize, jobs: usize, cancel: &Cancel, work: Work) -> (Vec<usize>, bool) {
        let mut results = Vec::new();
        let ended = in_order(count, jobs.try_into().unwrap(), cancel, work, &mut |task, result| {
            assert_eq!(task, results.len());
            results.push(result);
        });
        (results, ended.is_ok())
    }

    /// Later tasks tend to finish sooner.
    fn dawdle(task: usize) {
        thread::sleep(Duration::from_micros(300 * (7 - task as u64 % 8)));
    }

    #[test]
    fn results_come_once_and_in_order_for_any_number_of_jobs() {
        for (count, jobs) in [(0, 2), (1, 8), (40, 1), (40, 3), (40, 64)] {
            let work: Work = &|task, _| {
                dawdle(task);
                ControlFlow::Continue(2 * task)
            };
            let doubles = Vec::from_iter((0..count).map(|task| 2 * task));
            assert_eq!(delivered(count, jobs, &Cancel::default(), work), (doubles, true));
        }
    }

    #[test]
    fn the_first_task_to_break_is_the_last_delivered_even_if_a_later_one_broke_sooner() {
        let work: Work = &|task, _| {
            dawdle(task);
            if task >= 2 { ControlFlow::Break(task) } else { ControlFlow::Continue(task) }
        };
        assert_eq!(delivered(1000, 8, &Cancel::default(), work), (vec![0, 1, 2], true));
    }

    #[test]
    fn as_many_tasks_as_jobs_run_at_once() {
        let (all_three, running) = (Barrier::new(3), AtomicUsize::new(0));
        let work: Work = &|_, _| {
            running.fetch_add(1, SeqCst);
            all_three.wait();
            let at_once = running.load(SeqCst);
            all_three.wait();
            running.fetch_sub(1, SeqCst);
            ControlFlow::Continue(at_once)
        };
        assert_eq!(delivered(9, 3, &Cancel::default(), work).0, [3; 9]);
    }

    #[test]
    fn a_task_that_is_cancelled_is_not_delivered() {
        let cancel = Cancel::default().child();
        let work: Work = &|task, _| {
            if task == 2 {
                cancel.cancel();
            }
            ControlFlow::Continue(task)
        };
        assert_eq!(delivered(9, 1, &cancel, work), (vec![0, 1], false));
    }
}
