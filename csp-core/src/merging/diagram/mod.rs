//! Counts one component by reading its variables in order, with a number for each distinct state.

mod backward;
mod edge;
mod frontier;
mod halt;
mod layout;
mod levels;
mod minimal;
mod passage;
mod reader;
mod subsets;

use crate::terms::Rng;

use self::backward::Layer;
use self::frontier::Frontier;
pub(super) use self::halt::Halt;
use self::reader::Reader;
use self::subsets::Subsets;
use super::component::Component;
use super::order::Order;
use super::role::Role;
use super::weights::Weights;
use crate::kernel::Var;
use crate::method::{Tally, TallyRequest};
use crate::terms::{Meter, Stopped};

/// Widths that differ by one part in so many are alike.
const ALIKE: usize = 8;
/// A narrower diagram tells little about how it will go on.
const TELLING_WIDTH: usize = 1000;

/// It is built one layer at a time, so that diagrams in several orders can take turns.
pub(super) struct Diagram<'a> {
    pub order: Order,
    /// By variable.
    roles: &'a [Role],
    vars: Vec<Var>,
    parts_of: Vec<Vec<usize>>,
    request: TallyRequest,
    /// How many variables have been read.
    pub depth: usize,
    /// By variable read: the width that it left.
    widths: Vec<usize>,
    frontier: Frontier,
    subsets: Subsets,
    /// By node: the ways to reach it.
    ways: Weights,
    layers: Vec<Layer>,
    layer_bytes: usize,
    /// Holds the charge for the readers' smallest automata.
    _automata: Meter,
}

impl<'a> Diagram<'a> {
    pub fn new(
        component: Component,
        order: Order,
        roles: &'a [Role],
        request: TallyRequest,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let Component { vars, domains, parts, parts_of } = component;
        let mut positions = vec![0; vars.len()];
        order.vars.iter().enumerate().for_each(|(position, &var)| positions[var] = position);
        let mut automata = meter.sibling();
        let reader = |part| {
            Reader::new(part, &positions, &domains, &mut automata, meter)?.ok_or(Halt::Empty)
        };
        let readers = parts.into_iter().map(reader).collect::<Result<_, Halt>>()?;
        Ok(Self {
            order,
            roles,
            vars,
            parts_of,
            request,
            depth: 0,
            widths: Vec::new(),
            frontier: Frontier::new(domains, readers),
            subsets: Subsets::default(),
            ways: Weights::one(),
            layers: Vec::new(),
            layer_bytes: 0,
            _automata: automata,
        })
    }

    pub fn is_over(&self) -> bool {
        self.depth == self.vars.len()
    }

    /// How many states there are now.
    pub fn width(&self) -> usize {
        self.frontier.states.len().max(self.ways.len())
    }

    /// The values that it has yet to try, if it grows no wider than it has lately been.
    pub fn outlook(&self) -> f64 {
        // On a square board that is the last row, along which the width may rise and fall.
        let lately = self.widths.iter().rev().take(self.vars.len().isqrt());
        *lately.max().unwrap_or(&1) as f64 * self.order.values_left[self.depth]
    }

    /// Whether it has only been retracing the widths of `other`, as an order that mirrors it does.
    pub fn follows(&self, other: &Self) -> bool {
        let is_alike = |(own, other): (&usize, &usize)| own.abs_diff(*other) <= own / ALIKE;
        self.is_telling()
            && self.depth <= other.depth
            && self.widths.iter().zip(&other.widths).rev().all(is_alike)
    }

    /// Whether it is wide enough to show how it will go on.
    pub fn is_telling(&self) -> bool {
        self.width() >= TELLING_WIDTH
    }

    /// The most states that it will have, if it goes on as it has begun.
    pub fn widest(&self) -> f64 {
        let width = self.width();
        if width < TELLING_WIDTH { width as f64 } else { self.order.widest(self.depth, width) }
    }

    pub fn bytes(&self) -> usize {
        self.frontier.bytes() + self.subsets.bytes() + self.ways.bytes() + self.layer_bytes
    }

    /// Reads the next variable, within so many bytes.
    pub fn advance(&mut self, room: usize, meter: &mut Meter) -> Result<(), Halt> {
        let Self { frontier, subsets, ways, .. } = self;
        let var = self.order.vars[self.depth];
        let (states, role) = (frontier.states.len(), self.roles[var]);
        let left = room.saturating_sub(self.layer_bytes + 2 * ways.bytes());
        let edges = frontier.advance(
            var,
            &self.parts_of[var],
            left.saturating_sub(subsets.bytes()),
            meter,
        )?;
        let mut edges = subsets.follow(edges, states, role != Role::Hidden, left, meter)?;
        let (nodes, bits) = (subsets.len(frontier.states.len()), ways.bits_of_sum(edges.len()));
        if edges.is_empty() {
            return Err(Halt::Empty);
        } else if nodes.saturating_mul(bits / 8) > left {
            return Err(Halt::Crowded);
        }
        meter.spend(edges.len() * (1 + bits / 64))?;
        let mut next = Weights::zeros(nodes, bits);
        edges.iter().for_each(|edge| next.add(edge.to, ways.get(edge.from)));
        let ways_in = std::mem::replace(ways, next);
        if !self.request.is_count_only() {
            edges.shrink_to_fit();
            self.layer_bytes += ways_in.bytes() + size_of_val(&edges[..]);
            let var = (role == Role::Chosen).then(|| self.vars[var]);
            self.layers.push(Layer { var, ways_in, edges });
        }
        self.depth += 1;
        self.widths.push(self.width());
        Ok(())
    }

    /// Once it is over.
    pub fn into_tally(self, rng: &mut Rng, meter: &mut Meter) -> Result<Tally, Stopped> {
        let mut tally = Tally { count: self.ways.number(0), ..Tally::default() };
        backward::complete(&mut tally, self.layers, self.request, rng, meter)?;
        Ok(tally)
    }
}
