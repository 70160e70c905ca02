//! All that a caller has said about a question.

use std::sync::Arc;
use std::time::Duration;

use super::{Progress, Shard};
use crate::method::{Entry, Purpose};
use crate::problem::Query;
use crate::{CancelHandle, Engine};

/// What a given is part of.
#[derive(Clone)]
pub(super) enum Premise {
    /// The given or assumption that was stated in this place.
    Stated(usize),
    /// The state of a switch.
    Group(Arc<str>),
}

#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub query: Query,
    /// By given: what the caller stated that it is part of.
    pub(super) premises: Vec<Premise>,
    /// How many givens and assumptions the caller has stated.
    pub stated: usize,
    pub purpose: Purpose,
    /// Those that take part besides the ones that always do.
    pub further_methods: &'static [Entry],
    pub engine: Option<Engine>,
    pub shard: Option<Shard>,
    pub time_limit: Option<Duration>,
    pub node_limit: Option<u64>,
    pub solution_limit: Option<u64>,
    pub memory_limit: Option<usize>,
    pub gap_limit: u64,
    pub relative_gap_limit: f64,
    pub cancel: Option<CancelHandle>,
    pub progress: Option<Progress>,
}

impl Settings {
    /// Whether a limit could end the search before a second or two of tuning has paid.
    pub fn may_end_soon(&self) -> bool {
        self.solution_limit.is_some()
            || self.node_limit.is_some()
            || self.time_limit.is_some_and(|limit| limit < Duration::from_secs(30))
    }

    /// Whether the caller has a say in which solutions come first.
    pub fn is_ordered(&self) -> bool {
        let (query, is_limited) = (&self.query, self.solution_limit.is_some());
        if query.any_order {
            // Otherwise the hinted solution might never be seen.
            return is_limited && !query.hints.is_empty();
        }
        query.is_steered() || is_limited
    }
}
