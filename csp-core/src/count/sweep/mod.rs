//! Counts one component by reading its variables in order, with a number for each distinct state.

mod backward;
mod frontier;
mod layout;
mod minimal;
mod passage;
mod reader;
mod subsets;

use fastrand::Rng;

use self::backward::Layer;
use self::frontier::Frontier;
use self::reader::Reader;
use self::subsets::Subsets;
use super::component::Component;
use super::order::Order;
use super::tally::{Tally, Wish};
use super::weights::Weights;
use crate::count::pace::Pace;
use crate::terms::Stopped;

/// A vector that grows holds its old and its new memory at once, which is three times the old.
const GROWTH: usize = 3;
/// Two to this power is a hundred times more states than any memory holds.
const HOPELESS_BITS: f64 = 36.0;

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    value: i64,
}

/// Why a sweep ended early.
pub(super) enum Halt {
    Stopped,
    /// The states do not fit in memory.
    Crowded,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// What a variable is to the question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Solutions are assignments of these.
    Chosen,
    /// A function of the chosen ones, so that it can be counted along with them.
    Determined,
    /// It only needs to have some value.
    Hidden,
}

pub(super) struct Sweep<'a> {
    pub order: &'a Order,
    /// By variable.
    pub roles: &'a [Role],
    pub wish: Wish,
    /// With more states than this, it gives up if it sees no end to their growth.
    pub patience: usize,
    /// How many variables have been read.
    pub depth: usize,
    /// How many states have been visited.
    pub states: u64,
}

impl Sweep<'_> {
    pub fn run(
        &mut self,
        component: Component,
        rng: &mut Rng,
        pace: &mut Pace,
    ) -> Result<Tally, Halt> {
        let Component { vars, domains, parts, parts_of } = component;
        let mut positions = vec![0; vars.len()];
        self.order.vars.iter().enumerate().for_each(|(position, &var)| positions[var] = position);
        let mut readers = Vec::with_capacity(parts.len());
        for part in parts {
            let Some(reader) = Reader::new(part, &positions, &domains, pace)? else {
                return Ok(Tally::default());
            };
            readers.push(reader);
        }

        let (mut frontier, mut subsets) = (Frontier::new(&domains, readers), Subsets::default());
        let (mut ways, mut layers) = (Weights::one(), Vec::new());
        let mut room = pace.meter.memory_limit() / GROWTH;
        for &var in &self.order.vars {
            let (states, role) = (frontier.states.len(), self.roles[var]);
            let left = room.saturating_sub(2 * ways.bytes());
            let edges = frontier.advance(
                var,
                &parts_of[var],
                left.saturating_sub(subsets.bytes()),
                pace,
            )?;
            self.states += states as u64;
            let mut edges = subsets.follow(edges, states, role != Role::Hidden, left, pace)?;
            if edges.is_empty() {
                return Ok(Tally::default());
            }
            let (nodes, bits) = (subsets.len(frontier.states.len()), ways.bits_of_sum(edges.len()));
            if nodes > self.patience
                && f64::from(nodes.ilog2()) * self.order.growth[self.depth] > HOPELESS_BITS
            {
                return Err(Halt::Stopped);
            }
            if nodes.saturating_mul(bits / 8) > left {
                return Err(Halt::Crowded);
            }
            pace.spend(edges.len() * (1 + bits / 64))?;
            let mut next = Weights::zeros(nodes, bits);
            edges.iter().for_each(|edge| next.add(edge.to, ways.get(edge.from)));
            let ways_in = std::mem::replace(&mut ways, next);
            if !self.wish.is_count_only() {
                edges.shrink_to_fit();
                room = room.saturating_sub(ways_in.bytes() + size_of_val(&edges[..]));
                layers.push(Layer {
                    var: (role == Role::Chosen).then(|| vars[var]),
                    ways_in,
                    edges,
                });
            }
            self.depth += 1;
        }
        let mut tally = Tally { count: ways.number(0), ..Tally::default() };
        backward::complete(&mut tally, layers, self.wish, rng, pace)?;
        Ok(tally)
    }
}
