//! What each search in the lanes offers to the method that runs it.

use super::plan::Plan;
use crate::kernel::Decision;
use crate::method::Found;
use crate::terms::{Meter, Stopped};
use crate::{Problem, Statistics};

/// A `Search` of either word width, or the search for an exact cover.
pub(super) trait LaneSearch: Send {
    /// Drops any search under way, and begins on the part of the space where the givens and `assumptions` hold.
    fn start(&mut self, assumptions: &[Decision]);

    /// If `counts`, solutions need not be kept, and may come as a number. It pauses soon after its
    /// meter has passed `until` steps.
    fn advance(&mut self, problem: &Problem, counts: bool, until: u64) -> Result<Found, Stopped>;

    /// After [`Found::Solution`]: the value of each `Var`.
    fn values(&self) -> &[i64];

    /// Whether only the projected variables have their values there, and the rest needs a witness.
    fn is_partial(&self) -> bool;

    /// Whether `advance` has a solution at hand.
    fn has_gathered(&self) -> bool;

    fn statistics(&self) -> Statistics;

    fn meter(&mut self) -> &mut Meter;

    /// The steps that went on tuning.
    fn spent_tuning(&self) -> u64;

    /// The steps that it expects to need still, if it can tell.
    fn forecast(&self) -> Option<f64>;

    /// The plan, with whatever tuning it has had.
    fn plan(&self) -> &Plan;
}
