//! Shares the states of one batch among threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::Solvable;
use super::frontier::State;
use super::stepper::Stepper;
use super::trying::{Trial, Tried};

/// Starting a thread takes as long as trying a few states, so each has at least this many.
pub(super) const STATES_A_THREAD: usize = 48;
/// A thread takes this many states at a time.
const STATES_A_HELPING: usize = 8;

/// [`try_on_threads`], for a game that is known to be fit for it.
pub(super) type TryOnThreads<G> = fn(&Trial, &Stepper, &[Box<State<G>>], usize) -> Vec<Option<Tried<G>>>;

/// Returns what each state has led to, in order. It is `None` for one that only the search's own thread can try.
pub(super) fn try_on_threads<G: Solvable + Send + Sync>(
    trial: &Trial,
    stepper: &Stepper,
    batch: &[Box<State<G>>],
    threads: usize,
) -> Vec<Option<Tried<G>>> {
    let taken = AtomicUsize::new(0);
    let work = |mut stepper: Stepper| {
        let mut results = Vec::new();
        loop {
            let first = taken.fetch_add(STATES_A_HELPING, Ordering::Relaxed);
            if first >= batch.len() {
                return results;
            }
            for (index, state) in batch.iter().enumerate().skip(first).take(STATES_A_HELPING) {
                results.push((index, trial.try_moves(&mut stepper, None, state)));
            }
        }
    };
    let mut all: Vec<_> = batch.iter().map(|_| None).collect();
    std::thread::scope(|scope| {
        let mut others = Vec::new();
        for _ in 1..threads {
            let stepper = stepper.clone();
            others.push(scope.spawn(move || work(stepper)));
        }
        let mut results = work(stepper.clone());
        for thread in others {
            results.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        for (index, tried) in results {
            all[index] = tried;
        }
    });
    all
}
