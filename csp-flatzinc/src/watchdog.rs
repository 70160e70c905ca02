//! The threads that keep time: one shows waiting output, one acts on the time limit and on signals.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, process, thread};

use csp_core::{CancelHandle, Status};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::printer::{self, UNKNOWN};

/// The longest that a solution waits in the buffer.
const TICK: Duration = Duration::from_millis(20);
/// Once told to stop, how long to wait for a reader that takes nothing from a full pipe.
const PATIENCE_WITH_READER: Duration = Duration::from_secs(1);

pub struct Watchdog {
    deadline: Option<Instant>,
    stop: Arc<AtomicBool>,
    /// Loading cannot be cancelled, but has nothing to lose: the watchdog just ends the process.
    is_loading: Arc<Mutex<bool>>,
}

impl Watchdog {
    pub fn start(deadline: Option<Instant>) -> io::Result<Self> {
        let watchdog =
            Self { deadline, stop: Arc::default(), is_loading: Arc::new(Mutex::new(true)) };
        let (stop, is_loading) = (Arc::clone(&watchdog.stop), Arc::clone(&watchdog.is_loading));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&stop))?;
        }
        let left = move || deadline.map(|at| at.saturating_duration_since(Instant::now()));
        thread::Builder::new().spawn(move || {
            // A write may block, so this thread makes none. A short run never needs the other.
            let mut flusher = None;
            while !stop.load(Relaxed) && left() != Some(Duration::ZERO) {
                thread::sleep(left().map_or(TICK, |left| left.min(TICK)));
                flusher.get_or_insert_with(|| thread::Builder::new().spawn(keep_flushing));
            }
            stop.store(true, Relaxed);
            _ = thread::Builder::new().spawn(move || end_if_loading(&is_loading));
            end_if_blocked();
        })?;
        Ok(watchdog)
    }

    /// Ends the loading phase. The search has to heed the handle and report for itself.
    pub fn hand_over(&self) -> CancelHandle {
        if let Ok(mut is_loading) = self.is_loading.lock() {
            *is_loading = false;
        }
        Arc::clone(&self.stop).into()
    }

    /// Why a search has really stopped. To the library, the time limit looks like a signal.
    pub fn reason(&self, status: Status) -> Status {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if status == Status::Cancelled && is_late { Status::TimeLimit } else { status }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // An error in the file is then reported in full.
        self.hand_over();
    }
}

fn keep_flushing() {
    loop {
        printer::flush();
        thread::sleep(TICK);
    }
}

fn end_if_loading(is_loading: &Mutex<bool>) {
    // Holding the lock keeps the search from starting meanwhile.
    if let Ok(true) = is_loading.lock().as_deref() {
        printer::print_line(UNKNOWN);
        printer::flush();
        process::exit(0);
    }
}

/// Ends the process quietly, as a closed pipe does: standard error may be the same full pipe.
fn end_if_blocked() {
    loop {
        let before = printer::write_under_way();
        thread::sleep(if before.is_some() { PATIENCE_WITH_READER } else { TICK });
        if before.is_some() && before == printer::write_under_way() {
            process::exit(1);
        }
    }
}
