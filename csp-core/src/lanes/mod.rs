//! The lane engine: enumeration and counting for models with small domains.
//!
//! On puzzle-sized models an event engine loses its time to mispredicted branches. This one has
//! none: it holds many search nodes at once, one in each vector lane, and sweeps every constraint
//! over all of them.

mod candidates;
mod compile;
mod plan;
mod probe;
mod program;
mod search;
mod stack;
mod step;
mod strategy;
mod sweep;
mod tuning;
mod vector;

pub(crate) use compile::Unfit;
pub(crate) use plan::Plan;
pub(crate) use program::Program;
pub(crate) use search::{Found, LaneSearch, new_search};

use crate::Problem;

/// Beyond this many vector instructions a sweep, running only what a change wakes is faster.
const MAX_WORTHWHILE_COST: u64 = 40_000;

impl Problem {
    /// The problem as a program for the lanes, which is compiled when first needed.
    pub(crate) fn lane_program(&self) -> Result<&Program, Unfit> {
        self.lanes.get_or_init(|| compile::compile(self)).as_ref().map_err(|&unfit| unfit)
    }

    /// The same, if the lanes are likely to beat the event engine on it.
    pub(crate) fn worthwhile_lane_program(&self) -> Option<&Program> {
        self.lane_program().ok().filter(|program| program.cost() <= MAX_WORTHWHILE_COST)
    }
}
