use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Tells another thread how far a count or an enumeration has got. Clones share one state.
///
/// ```
/// use csp_core::{Model, Progress};
///
/// let mut model = Model::new();
/// model.int_var_vec(3, 0..10);
/// let progress = Progress::new();
/// model.compile()?.solver().report_to(&progress).count();
/// assert_eq!(progress.fraction(), 1.0);
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Pieces>);

#[derive(Debug, Default)]
struct Pieces {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Progress {
    /// A handle at 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// The share of the latest search that is done, from 0 to 1. The search is cut into pieces
    /// that are taken in shuffled order, so this is a fair estimate of the share of time.
    pub fn fraction(&self) -> f64 {
        (self.0.done.load(Relaxed) as f64 / self.0.total.load(Relaxed).max(1) as f64).min(1.0)
    }

    pub(super) fn begin(&self, pieces: usize) {
        self.0.done.store((pieces == 0).into(), Relaxed);
        self.0.total.store(pieces, Relaxed);
    }

    pub(super) fn finish_piece(&self) {
        self.0.done.fetch_add(1, Relaxed);
    }
}
