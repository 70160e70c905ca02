//! The thread that keeps time: it shows waiting output, and acts on the time limit and on signals.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, process, thread};

use csp_core::CancelHandle;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::printer;
use crate::solve::UNKNOWN;

/// The longest that a solution waits in the buffer.
const TICK: Duration = Duration::from_millis(20);

pub struct Watchdog {
    stop: Arc<AtomicBool>,
    /// Loading cannot be cancelled, but has nothing to lose: the watchdog just ends the process.
    is_loading: Arc<Mutex<bool>>,
}

impl Watchdog {
    pub fn start(deadline: Option<Instant>) -> io::Result<Self> {
        let watchdog = Self { stop: Arc::default(), is_loading: Arc::new(Mutex::new(true)) };
        let (stop, is_loading) = (Arc::clone(&watchdog.stop), Arc::clone(&watchdog.is_loading));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&stop))?;
        }
        let left = move || deadline.map(|at| at.saturating_duration_since(Instant::now()));
        thread::Builder::new().spawn(move || {
            while !stop.load(Relaxed) && left() != Some(Duration::ZERO) {
                printer::flush();
                thread::sleep(left().map_or(TICK, |left| left.min(TICK)));
            }
            stop.store(true, Relaxed);
            // Holding the lock keeps the search from starting meanwhile.
            if let Ok(true) = is_loading.lock().as_deref() {
                printer::print_line(UNKNOWN);
                printer::flush();
                process::exit(0);
            }
        })?;
        Ok(watchdog)
    }

    /// Ends the loading phase. The search has to heed the handle and report for itself.
    pub fn hand_over(self) -> CancelHandle {
        if let Ok(mut is_loading) = self.is_loading.lock() {
            *is_loading = false;
        }
        self.stop.into()
    }
}
