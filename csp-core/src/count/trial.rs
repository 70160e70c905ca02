//! Sweeps one component in several orders by turns, as the estimate that ranks them can be far out.
//!
//! The sweep with the least work in sight goes next. One in a bad order soon grows wide and is left
//! standing, having cost about as much as a few steps of the good one.

use fastrand::Rng;

use super::component::Component;
use super::order::Order;
use super::pace::Pace;
use super::sweep::{Halt, Role, Sweep};
use super::tally::{Tally, Wish};
use crate::terms::Stopped;

/// A vector that grows holds its old and its new memory at once, which is three times the old.
const GROWTH: usize = 3;
/// The second order goes on only while it looks so many times better than the first, and each later
/// one must do better still. Otherwise orders that are as good as each other would all go far.
const HANDICAP: f64 = 2.5;
const FURTHER_HANDICAP: f64 = 0.5;
/// Another order joins when there is a value in sight for each so many steps spent on setting up.
const SETUP_STEPS_PER_VALUE: f64 = 2.0;

/// About what a sweep spends on trying one value in one state.
const STEPS_PER_VALUE: f64 = 8.0;
/// A hundred times more states than any memory holds.
const HOPELESS_WIDTH: f64 = 7e10;

pub(super) enum Ending {
    Counted(Tally),
    /// The states do not fit in memory, and this variable is the one to split on.
    Crowded(usize),
}

pub(super) struct Trial<'a> {
    /// Makes the component afresh, as a sweep uses it up.
    pub build: &'a dyn Fn(&mut Pace) -> Result<Component, Stopped>,
    /// By variable.
    pub roles: &'a [Role],
    pub wish: Wish,
    /// A sweep with more states than this is given up if it sees no end to their growth.
    pub patience: usize,
    /// How many states have been visited.
    pub states: &'a mut u64,
}

impl Trial<'_> {
    /// The `orders` are best first.
    pub fn run(
        self,
        component: Component,
        orders: Vec<Order>,
        rng: &mut Rng,
        pace: &mut Pace,
    ) -> Result<Ending, Stopped> {
        let (mut component, mut waiting) = (Some(component), orders.into_iter().enumerate());
        let mut memory = pace.meter.sibling();
        let (mut sweeps, mut setup) = (Vec::<(f64, Sweep)>::new(), 0);
        loop {
            let outlooks = sweeps.iter().map(|(handicap, sweep)| handicap * sweep.outlook());
            let best = outlooks.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
            if best.is_none_or(|it| it.1 * SETUP_STEPS_PER_VALUE > setup as f64)
                && let Some((rank, order)) = waiting.next()
            {
                let before = pace.meter.spent();
                let component = component.take().map_or_else(|| (self.build)(pace), Ok)?;
                let handicap =
                    if rank == 0 { 1.0 } else { HANDICAP + FURTHER_HANDICAP * (rank - 1) as f64 };
                match Sweep::new(component, order, self.roles, self.wish, pace) {
                    Ok(sweep) => sweeps.push((handicap, sweep)),
                    Err(Halt::Empty) => return Ok(Ending::Counted(Tally::default())),
                    Err(_) => return Err(Stopped),
                }
                setup += pace.meter.spent() - before;
                continue;
            }
            let (place, _) = best.ok_or(Stopped)?;
            let all: usize = sweeps.iter().map(|it| it.1.bytes()).sum();
            let (handicap, sweep) = &mut sweeps[place];
            memory.hold(all)?;
            let room = (memory.capacity() / GROWTH).saturating_sub(all - sweep.bytes());
            if sweep.width() > self.patience && sweep.widest() > HOPELESS_WIDTH {
                // The others look no better, or it would not be its turn.
                return Err(Stopped);
            }
            pace.expect(STEPS_PER_VALUE * sweep.widest() * sweep.order.values_left[sweep.depth]);
            *self.states += sweep.width() as u64;
            match sweep.advance(room, pace) {
                Ok(()) => log::trace!(
                    "handicap {handicap}: step {} has {} states",
                    sweep.depth,
                    sweep.width()
                ),
                Err(Halt::Stopped) => return Err(Stopped),
                Err(Halt::Empty) => return Ok(Ending::Counted(Tally::default())),
                Err(Halt::Crowded) => return Ok(Ending::Crowded(pivot(sweep, self.roles))),
            }
            if sweep.is_over() {
                return sweeps.swap_remove(place).1.into_tally(rng, pace).map(Ending::Counted);
            }
            if sweeps[..place].iter().any(|earlier| sweeps[place].1.follows(&earlier.1)) {
                sweeps.remove(place);
            }
        }
    }
}

/// A chosen variable, if there is one. Those read last are the likeliest to tell the states apart.
fn pivot(sweep: &Sweep, roles: &[Role]) -> usize {
    let (read, unread) = sweep.order.vars.split_at(sweep.depth);
    let chosen = read.iter().rev().chain(unread).find(|&&var| roles[var] == Role::Chosen);
    *chosen.unwrap_or(&sweep.order.vars[0])
}
