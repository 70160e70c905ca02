//! A count is a deep recursion, so it is written as a future. That is only a way to put it down and
//! take it up again: nothing is ever waited for, and whoever polls it does the work.

use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;

use crate::Statistics;
use crate::method::Report;
use crate::terms::Meter;

/// What a count and its race tell each other.
#[derive(Default)]
pub(super) struct Notes {
    pub report: Report,
    pub effort: Statistics,
    pub rival_forecast: Option<f64>,
}

#[derive(Clone, Default)]
pub(super) struct SharedNotes(Arc<Mutex<Notes>>);

impl SharedNotes {
    pub fn open(&self) -> MutexGuard<'_, Notes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Pace {
    /// It counts all the work of the count.
    pub meter: Meter,
    pub effort: Statistics,
    pub notes: SharedNotes,
}

impl Pace {
    /// Lets the race go on to a rival. The `next` steps cannot be paused, so they count as spent.
    pub async fn pause(&mut self, next: u64, forecast: Option<f64>) {
        self.write(next, forecast);
        let mut has_paused = false;
        poll_fn(|_| {
            if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
    }

    fn write(&self, next: u64, forecast: Option<f64>) {
        let mut notes = self.notes.open();
        let spent = self.meter.spent().saturating_add(next);
        (notes.report, notes.effort) =
            (Report { spent, forecast, ..Report::default() }, self.effort);
    }
}

impl Drop for Pace {
    fn drop(&mut self) {
        self.write(0, None);
    }
}
