//! How a search ends.

use super::Event;
use crate::Status;

/// How much of its space a search has explored when it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// No branch is left.
    Complete,
    /// It did what it was asked, which did not take every branch: to find one solution or the
    /// candidates, to propagate, to search one shard, or to feed an iterator that was then dropped.
    Answered,
    /// A limit or a cancellation stopped it.
    Stopped(Status),
}

/// Follows the steps of a search, to tell whether they cover the whole space.
pub(super) struct Coverage {
    is_in_parts: bool,
    /// Whether the search has nothing left of its part.
    pub is_at_last_leaf: bool,
}

impl Coverage {
    pub fn new(is_shard: bool) -> Self {
        Self { is_in_parts: is_shard, is_at_last_leaf: false }
    }

    pub fn note(&mut self, event: Event<'_>, depth: usize) {
        match event {
            Event::Reset => self.is_in_parts = true,
            Event::Failure { .. } | Event::Solution => self.is_at_last_leaf = depth == 0,
            // The last solution may come at the very end of a turn.
            Event::Switch { .. } => {}
            _ => self.is_at_last_leaf = false,
        }
    }

    pub fn ending(&self, limit_reached: Option<Status>) -> Ending {
        match limit_reached {
            // The best solution has met the proved bound, or a rival has finished the count.
            Some(Status::Complete) if !self.is_in_parts => Ending::Complete,
            Some(Status::Complete) => Ending::Answered,
            Some(status) => Ending::Stopped(status),
            None if self.is_at_last_leaf && !self.is_in_parts => Ending::Complete,
            None => Ending::Answered,
        }
    }
}
