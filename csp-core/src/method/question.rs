use std::sync::{Arc, OnceLock};

use super::piece::Piece;
use super::tally::TallyRequest;
use crate::problem::{Cache, Goal, Query};
use crate::terms::{Limits, Meter};
use crate::{Engine, Problem};

/// About what installing propagators takes, for each variable and operand.
const SETUP_STEPS_PER_OPERAND: u64 = 64;

/// What the searches of a question are for, beyond its goal.
#[derive(Clone, Copy, Default)]
pub(crate) struct Purpose {
    /// Whether a method may be started more than once, even on one piece.
    pub starts_again: bool,
    /// Whether any solution will do for each of many searches, which restrict only chosen variables.
    pub surveys: bool,
    /// If solutions need not come one by one: what is wanted besides their number.
    pub tally: Option<TallyRequest>,
}

/// A question that has been asked, as the methods on all its threads see it.
pub(crate) struct Question<'a> {
    pub problem: &'a Problem,
    pub query: Query,
    pub goal: Goal,
    pub limits: Arc<Limits>,
    pub forced: Option<Engine>,
    pub purpose: Purpose,
    /// Whether the caller has a say in which solutions come first.
    pub is_ordered: bool,
    pub is_traced: bool,
    /// Whether it is about the pieces of one shard, and not about the whole space.
    pub is_shard: bool,
    /// Whether the space is cut into pieces, for shards, threads or a report of progress.
    pub is_split: bool,
    /// They are cut when a method first needs one, or at once for a shard.
    pub pieces: OnceLock<Vec<Piece>>,
    /// What a method shares between its threads.
    pub shared: Cache,
}

impl Question<'_> {
    pub fn meter(&self) -> Meter {
        Meter::new(&self.limits)
    }

    /// About the steps that it takes to make a store and all its propagators.
    pub fn network_setup(&self) -> u64 {
        SETUP_STEPS_PER_OPERAND * self.problem.size
    }

    /// The steps after which a propagation is best left to learning, which can see a loop.
    pub fn long_propagation(&self) -> u64 {
        self.problem.thresholds.long_propagation + (self.problem.size << 10)
    }

    /// Whether this thread gets pieces to search. The one piece of a space that is neither split nor
    /// surveyed goes to the first.
    pub fn deals_to(&self, thread: usize) -> bool {
        self.is_split || self.purpose.surveys || thread == 0
    }
}
