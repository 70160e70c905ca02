use std::sync::Arc;
use std::thread;

use super::race::Race;
use crate::terms::{Limits, Stopped};
use crate::{Statistics, Status};

/// The job's limits keep the reason for an error.
type Work<'w, 'a> = &'w (dyn Fn(&mut Race<'a>) -> Result<(), Stopped> + Sync);

/// Runs `work` on this thread with `first`, and on as many more as the job wants.
pub(super) fn in_parallel<'a>(first: Race<'a>, work: Work<'_, 'a>) -> Statistics {
    with_helpers(first, &mut |race| work(race), work)
}

/// The same, with other work for this thread.
pub(super) fn with_helpers<'a>(
    mut first: Race<'a>,
    own: &mut dyn FnMut(&mut Race<'a>) -> Result<(), Stopped>,
    work: Work<'_, 'a>,
) -> Statistics {
    let job = Arc::clone(&first.job);
    let (limits, threads) = (&job.question.limits, job.question.query.threads);
    if threads == 1 {
        let _ = own(&mut first);
        return first.statistics();
    }
    thread::scope(|scope| {
        let job = &job;
        let help = move |thread| {
            let (_guard, mut race) =
                (StopOnPanic(limits), Race::new(Arc::clone(job), thread, None, None));
            let _ = work(&mut race);
            race.statistics()
        };
        // The work goes to whichever threads there are, so one that cannot start is no loss.
        let spawn = |thread| thread::Builder::new().spawn_scoped(scope, move || help(thread)).ok();
        let (_guard, helpers) =
            (StopOnPanic(limits), Vec::from_iter((1..threads).map_while(spawn)));
        let _ = own(&mut first);
        let mut effort = first.statistics();
        for helper in helpers {
            effort.absorb(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        effort
    })
}

/// A panic in the user's code must not wait for the other threads to finish the search.
struct StopOnPanic<'a>(&'a Limits);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop(Status::Cancelled);
        }
    }
}
