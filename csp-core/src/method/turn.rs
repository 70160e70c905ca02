//! A search that can be paused, and what it is told and tells at each turn.

use super::kept::Kept;
use super::question::Question;
use super::tally::Tally;
use crate::Statistics;
use crate::kernel::{Decision, Hook, Store};
use crate::terms::{Meter, OnShortage, Stopped};

/// An error ends the question if its limits say so. Otherwise the method has left the race.
pub(crate) trait Method: Send {
    /// Abandons any search under way, and begins where the givens and these decisions hold.
    fn start(&mut self, piece: &[Decision], turn: Turn) -> Result<(), Stopped>;

    /// Searches on until it finds something, or its turn is over.
    fn advance(&mut self, turn: Turn) -> Result<Found, Stopped>;

    /// After [`Found::Solution`]: the value of each `Var`.
    fn solution(&mut self) -> &[i64];

    /// It is asked at the end of each turn.
    fn report(&mut self, question: &Question) -> Report;

    fn statistics(&self) -> Statistics;

    /// Whether `advance` has another solution at hand, which takes no search.
    fn has_gathered(&self) -> bool {
        false
    }

    /// The domains where it stands, if it has them in a store. A method that is traced must.
    fn store(&self) -> Option<&Store> {
        None
    }

    /// After a search that found nothing: the places of some givens that leave no solution.
    fn core(&mut self) -> Option<Vec<usize>> {
        None
    }

    /// Leaves behind what a later question can use.
    fn keep(self: Box<Self>, _question: &Question, _kept: &mut Kept) {}
}

pub(crate) struct Turn<'t, 'a> {
    pub question: &'t Question<'a>,
    pub grant: Grant,
    /// Whether solutions may come as a number.
    pub counts: bool,
    pub hook: Option<&'t mut (dyn Hook + 'a)>,
}

/// What a race allows a method for one turn.
#[derive(Clone, Copy, Default)]
pub(crate) struct Grant {
    /// The turn is over once the method has spent so many steps in all.
    pub until: u64,
    /// Whether another method is sure to go on if this one leaves.
    pub may_leave: bool,
    /// The least work that a rival expects to need still.
    pub rival_forecast: Option<f64>,
    pub on_shortage: OnShortage,
}

pub(crate) enum Found {
    Solution,
    /// So many more solutions.
    Count(u64),
    /// All that the question asks.
    Tally(Box<Tally>),
    /// The turn is over.
    Paused,
    /// The search is over.
    Nothing,
}

/// Work is in steps, each of which takes about as long in every method.
#[derive(Clone, Copy, Default)]
pub(crate) struct Report {
    pub spent: u64,
    /// The part of that which went on preparing, and so says nothing of its speed.
    pub preparing: u64,
    /// The work that it expects to need still, if it can tell.
    pub forecast: Option<f64>,
    /// A factor below 1 on its share, if it finds that it is getting little done.
    pub share_factor: Option<f64>,
    /// No solution that it has yet to find costs less.
    pub floor: Option<i64>,
    pub is_short_of_memory: bool,
}

impl From<&Meter> for Report {
    fn from(meter: &Meter) -> Self {
        let is_short_of_memory = meter.is_short_of_memory();
        Self { spent: meter.spent(), is_short_of_memory, ..Self::default() }
    }
}

/// Calls a function that is generic over its last argument, the hook, so that a search without one
/// has no trace of it.
macro_rules! with_hook {
    ($hook:expr, $search:ident.$function:ident($($argument:expr),*)) => {
        match &mut $hook {
            Some(hook) => $search.$function($($argument,)* &mut **hook),
            None => $search.$function($($argument,)* &mut $crate::kernel::NoHook),
        }
    };
}
pub(crate) use with_hook;
