//! Estimates the size of a search tree from random dives, after Knuth (1975).
//!
//! A node stands for all the siblings that were not taken, so its weight is the product of the
//! branching factors above it. When a lane fails, the heaviest node is split in two to fill it,
//! which keeps the deep levels, where the work is, well sampled.

use fastrand::Rng;

use super::compile::places;
use super::plan::Plan;
use super::step::{Machine, Note};
use super::strategy::{Strategy, key};
use super::vector::Word;
use crate::solver::limits::{Meter, Stopped};

pub(super) struct Probe<'a, W: Word> {
    plan: &'a Plan<'a>,
    root: &'a [u64],
    machine: Machine<W>,
    meter: &'a mut Meter,
    rng: Rng,
    weights: Vec<f64>,
    /// Vector instructions spent so far.
    pub work: f64,
    pub dives: u32,
}

impl<'a, W: Word> Probe<'a, W> {
    pub fn new(plan: &'a Plan<'a>, root: &'a [u64], meter: &'a mut Meter) -> Self {
        let machine = Machine::new(root.len(), plan.level);
        Self {
            plan,
            root,
            machine,
            meter,
            rng: Rng::with_seed(0),
            weights: Vec::new(),
            work: 0.0,
            dives: 0,
        }
    }

    /// One unbiased guess at the vector instructions that the whole search takes.
    pub fn dive(&mut self, strategy: &Strategy) -> Result<f64, Stopped> {
        let cost = strategy.cost(self.plan.program);
        let mut sweeps = 0.0;
        self.machine.push(self.root);
        self.weights.push(1.0);
        self.dives += 1;
        while !self.weights.is_empty() {
            self.meter.spend(cost as usize / 8)?;
            // Sampling is scalar, and about doubles the price of a step.
            self.work += 2.0 * cost as f64;
            self.fill_lanes();
            (0..self.weights.len()).for_each(|node| self.take_random_branch(node));
            sweeps += self.weights.iter().sum::<f64>();
            let survived = self.machine.step(self.plan.program, strategy, true).survived;
            let mut lanes = 0..;
            self.weights.retain(|_| lanes.next().is_some_and(|lane| survived >> lane & 1 == 1));
            self.machine.leaves.len = 0;
        }
        Ok(sweeps * cost as f64 / W::LANES as f64)
    }

    fn fill_lanes(&mut self) {
        let key_line = self.machine.line(Note::Key);
        while self.weights.len() < W::LANES {
            // A node that only waits for another sweep would be copied in vain.
            let branches = |&node: &usize| self.machine.stack.get(key_line, node) != key::NONE;
            let by_weight = |&a: &usize, &b: &usize| self.weights[a].total_cmp(&self.weights[b]);
            let Some(node) = (0..self.weights.len()).filter(branches).max_by(by_weight) else {
                return;
            };
            self.weights[node] /= 2.0;
            self.weights.push(self.weights[node]);
            self.machine.stack.push_copy(node);
        }
    }

    /// Rewrites a node's choice so that it has one child, drawn at random.
    fn take_random_branch(&mut self, node: usize) {
        let [key_line, values_line] = [Note::Key, Note::Values].map(|note| self.machine.line(note));
        let stack = &mut self.machine.stack;
        let (key, values) = (stack.get(key_line, node), stack.get(values_line, node));
        let (row, size) =
            (((key & key::ROW_MASK) >> key::SIZE_BITS) as usize, key & key::SIZE_MASK);
        if size < 2 {
            return;
        }
        let (mask, draw) = (stack.get(row, node), self.rng.u32(..size as u32) as usize);
        if let Some(place) = places(mask & values).nth(draw) {
            stack.set(values_line, node, 1 << place);
            stack.set(key_line, node, key - size + 1);
            self.weights[node] *= size as f64;
        } else {
            // The value goes in one of its other places.
            stack.set(row, node, mask & !values);
            stack.set(key_line, node, key::NONE);
            self.weights[node] *= size as f64 / (size - 1) as f64;
        }
    }
}
