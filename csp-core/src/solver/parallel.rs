use std::sync::Arc;
use std::thread;

use super::race::Race;
use super::worker::Worker;
use crate::terms::{Limits, Stopped};
use crate::{Statistics, Status};

type Work<'w, 'a> = &'w (dyn Fn(&mut Worker<'a>) -> Result<(), Stopped> + Sync);

/// Runs `work` on this thread with `first`, and on as many more as the job wants.
pub(super) fn in_parallel<'a>(mut first: Worker<'a>, work: Work<'_, 'a>) -> Statistics {
    let run = |worker: &mut Worker<'a>| {
        let limits = Arc::clone(&worker.job.limits);
        let _guard = StopOnPanic(&limits);
        // The job's limits keep the reason for stopping.
        let _ = work(worker);
        worker.statistics()
    };
    let job = Arc::clone(&first.job);
    let helpers = job.settings.query.threads.min(job.pieces.len()).saturating_sub(1);
    if helpers == 0 {
        return run(&mut first);
    }
    thread::scope(|scope| {
        let help = || run(&mut Worker::new(Race::new(Arc::clone(&job), 0, None, None)));
        // The pieces go to whichever threads there are, so one that cannot start is no loss.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
        let helpers: Vec<_> = (0..helpers).map_while(spawn).collect();
        let mut effort = run(&mut first);
        for helper in helpers {
            effort.absorb(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        effort
    })
}

/// A panic in the user's code must not wait for the other threads to finish the search.
pub(super) struct StopOnPanic<'a>(pub &'a Limits);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop(Status::Cancelled);
        }
    }
}
