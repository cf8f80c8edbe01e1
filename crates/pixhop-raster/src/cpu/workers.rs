//! Threads that sleep between frames and help with one borrowed job at a time.
//!
//! General pools allocate as they hand out work, and make the caller wait for a thread to wake. Here the caller
//! starts at once, and a helper that wakes too late simply finds no job.
#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

/// How often the caller looks whether the helpers are done before it sleeps, and how long it pauses between looks.
const LOOKS: usize = 500;
const PAUSES_BETWEEN_LOOKS: usize = 16;

type Job<'a> = &'a (dyn Fn(usize) + Sync);

#[derive(Default)]
struct State {
    job: Option<Job<'static>>,
    round: u64,
    busy: usize,
    panic: Option<Box<dyn std::any::Any + Send>>,
    quit: bool,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    posted: Condvar,
    finished: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn help(&self, thread: usize) {
        let mut last_round = 0;
        loop {
            let idle = |state: &mut State| !state.quit && (state.job.is_none() || state.round == last_round);
            let mut state = self.posted.wait_while(self.lock(), idle).unwrap_or_else(PoisonError::into_inner);
            let Some(job) = state.job else { return };
            last_round = state.round;
            state.busy += 1;
            drop(state);
            let outcome = catch_unwind(AssertUnwindSafe(|| job(thread)));
            let mut state = self.lock();
            state.busy -= 1;
            state.panic = state.panic.take().or(outcome.err());
            self.finished.notify_one();
        }
    }
}

pub(super) struct Workers {
    shared: Arc<Shared>,
    helpers: Vec<JoinHandle<()>>,
}

impl Workers {
    /// Starts as many helpers as the system allows, which in a browser is none.
    pub fn new(threads: usize) -> Self {
        let shared = Arc::new(Shared::default());
        let spawn = |thread| {
            let shared = Arc::clone(&shared);
            thread::Builder::new().name("pixhop renderer".into()).spawn(move || shared.help(thread)).ok()
        };
        Self { helpers: (1..threads).map_while(spawn).collect(), shared }
    }

    /// The number of threads, the caller's included.
    pub fn count(&self) -> usize {
        self.helpers.len() + 1
    }

    /// How many jobs have been run.
    pub fn rounds(&self) -> u64 {
        self.shared.lock().round
    }

    /// Calls `job(0)`, and `job(n)` on each helper that wakes before that returns.
    pub fn run(&mut self, job: Job) {
        // SAFETY: a helper copies the reference only under the lock, counting itself as busy until it is done with
        // it. This function takes the reference back and waits for `busy` to reach zero before it returns or unwinds.
        let lent = unsafe { std::mem::transmute::<Job, Job<'static>>(job) };
        let mut state = self.shared.lock();
        state.job = Some(lent);
        state.round += 1;
        drop(state);
        self.shared.posted.notify_all();

        let outcome = catch_unwind(AssertUnwindSafe(|| job(0)));

        let mut state = self.shared.lock();
        state.job = None;
        // A helper is at most one band from done, which is usually less than it takes to sleep and wake.
        for _ in 0..LOOKS {
            if state.busy == 0 {
                break;
            }
            drop(state);
            for _ in 0..PAUSES_BETWEEN_LOOKS {
                std::hint::spin_loop();
            }
            state = self.shared.lock();
        }
        // `wait_while` would give up early on a poisoned lock, and leave a helper with a job that is gone.
        while state.busy > 0 {
            state = self.shared.finished.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        let helpers_panic = state.panic.take();
        drop(state);
        if let Some(panic) = helpers_panic.or(outcome.err()) {
            resume_unwind(panic);
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.shared.lock().quit = true;
        self.shared.posted.notify_all();
        for helper in self.helpers.drain(..) {
            // Helpers catch their panics, and `run` has passed them on.
            let _ = helper.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    const THREADS: usize = 4;

    /// Runs a job that every thread must join, and in which one of them may panic. Returns who got to its end.
    fn run_on_all(workers: &mut Workers, panicking_thread: Option<usize>) -> (Vec<usize>, Option<String>) {
        let everyone = Barrier::new(THREADS);
        let finished = Mutex::new(Vec::new());
        let job = |thread: usize| {
            everyone.wait();
            assert!(Some(thread) != panicking_thread, "thread {thread} failed");
            // The others are still at work while the panic unwinds, and the caller must wait for them.
            thread::sleep(std::time::Duration::from_millis(5));
            finished.lock().unwrap().push(thread);
        };
        let panic = catch_unwind(AssertUnwindSafe(|| workers.run(&job))).err();
        let mut finished = finished.into_inner().unwrap();
        finished.sort_unstable();
        (finished, panic.map(|panic| *panic.downcast().unwrap()))
    }

    #[test]
    fn a_panic_on_any_thread_reaches_the_caller_and_the_workers_go_on() {
        let mut workers = Workers::new(THREADS);
        for thread in 0..THREADS {
            let others: Vec<usize> = (0..THREADS).filter(|&other| other != thread).collect();
            assert_eq!(run_on_all(&mut workers, Some(thread)), (others, Some(format!("thread {thread} failed"))));
            assert_eq!(run_on_all(&mut workers, None), (vec![0, 1, 2, 3], None));
        }
    }
}
