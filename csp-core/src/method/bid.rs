//! How a method offers to take part in a question, and is set up.

use super::kept::Kept;
use super::question::Question;
use super::turn::Method;
use crate::Engine;
use crate::terms::{Meter, OnShortage};

/// A row in the table of methods.
pub(crate) struct Entry {
    pub engine: Engine,
    /// There is no bid if it cannot answer the question, or cannot help on the thread of that number.
    pub bid: fn(&Question, usize) -> Option<Bid>,
    /// There is no method if the model turns out not to fit it, or a limit leaves no room to begin.
    pub build: for<'a> fn(Setup<'_, 'a>) -> Option<Box<dyn Method + 'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Bid {
    /// The least begins. Each other joins when its share of the work would pay for so many steps:
    /// its set-up, and more if it is seldom the best on a short search.
    pub setup: u64,
    /// Its share of the work while no method is ahead. A full share is 1.
    pub share: f64,
    pub scope: Scope,
    /// Whether it may leave the race for no fault of the limits, so that it needs another beside it.
    pub may_give_up: bool,
    /// Whether it meets the solutions one by one, so that its rate can be compared.
    pub finds_solutions: bool,
    /// What it does when memory runs short and it has rivals.
    pub on_shortage: OnShortage,
}

impl Bid {
    pub fn new(setup: u64, share: f64) -> Self {
        let on_shortage = OnShortage::StopAlone;
        Self {
            setup,
            share,
            scope: Scope::Piece,
            may_give_up: false,
            finds_solutions: true,
            on_shortage,
        }
    }
}

/// What a method searches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The piece that its thread has taken, so only for a thread that the question
    /// [deals to](Question::deals_to).
    Piece,
    /// All that the question is about, so that it ends the question for every thread. In a shard
    /// that is only the question's pieces. In a count it must give a tally and no solutions, as those
    /// could not be told from the ones in the pieces.
    Whole,
}

pub(crate) struct Setup<'s, 'a> {
    pub question: &'s Question<'a>,
    pub thread: usize,
    pub scope: Scope,
    pub meter: Meter,
    pub kept: &'s mut Kept,
}
