//! A time limit that several questions share.

use std::time::Duration;

use web_time::Instant;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    /// The time runs from now.
    pub fn after(limit: Option<Duration>) -> Self {
        Self(limit.and_then(|it| Instant::now().checked_add(it)))
    }

    pub fn is_past(self) -> bool {
        self.0.is_some_and(|end| end <= Instant::now())
    }

    /// Gives the time that is left to something that takes a limit, if there is one.
    pub fn limit<T>(self, worker: T, time_limit: fn(T, Duration) -> T) -> T {
        match self.0 {
            Some(end) => time_limit(worker, end.saturating_duration_since(Instant::now())),
            None => worker,
        }
    }
}
