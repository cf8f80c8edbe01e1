//! Delays Ctrl-C, and the system's request to stop, until the run's files and its save have been written.
//!
//! The process then ends as it would have, so that a shell script which ran it stops too.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::values::system;

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// A game that has not ended its tick after this long is stuck, and is stopped without its files.
const PATIENCE: Duration = Duration::from_secs(3);
const NO_SIGNAL: usize = 0;

/// The number of the signal that has come.
static SIGNAL: OnceLock<Arc<AtomicUsize>> = OnceLock::new();
static DELAYS: AtomicUsize = AtomicUsize::new(0);
static WRITING: Mutex<()> = Mutex::new(());

/// While this exists, a signal only makes [`is_interrupted`] true. Dropping it obeys the signal.
pub(super) struct Delay;

impl Delay {
    pub fn begin() -> Self {
        DELAYS.fetch_add(1, Ordering::SeqCst);
        SIGNAL.get_or_init(listen);
        Self
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        let is_last = DELAYS.fetch_sub(1, Ordering::SeqCst) == 1;
        if is_last && is_interrupted() {
            obey();
        }
    }
}

pub(in crate::hosts) fn is_interrupted() -> bool {
    signal() != NO_SIGNAL
}

/// No signal ends the process while this is held, however long that is.
pub(super) fn hold_off() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn signal() -> usize {
    SIGNAL.get().map_or(NO_SIGNAL, |signal| signal.load(Ordering::Relaxed))
}

fn listen() -> Arc<AtomicUsize> {
    let signal = Arc::new(AtomicUsize::new(NO_SIGNAL));
    for number in [SIGINT, SIGTERM] {
        if let Err(error) = signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize) {
            system::notice(format_args!("warning: Ctrl-C will lose this run's files: {error}"));
        }
    }
    // A handler cannot be taken back, so a thread ends the process if the game is stuck or has closed already.
    std::thread::spawn(|| {
        while !is_interrupted() {
            std::thread::sleep(LOOK_EVERY);
        }
        if DELAYS.load(Ordering::SeqCst) > 0 {
            std::thread::sleep(PATIENCE);
        }
        obey();
    });
    signal
}

fn obey() {
    let _writing = hold_off();
    // It fails only for a signal that it does not know.
    let _ = signal_hook::low_level::emulate_default_handler(signal() as i32);
}
