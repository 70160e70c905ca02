//! Estimates the size of a search tree from random dives, after Knuth (1975).
//!
//! A node stands for all the siblings that were not taken, so its weight is the product of the
//! branching factors above it. Lanes that fall free are filled by sharing out the children of the
//! heaviest nodes, which keeps the deep levels, where the work is, well sampled.

use super::key;
use super::plan::Plan;
use super::program::places;
use super::step::{Machine, Note, instructions_per_step};
use super::strategy::Strategy;
use super::vector::Word;
use crate::terms::{Meter, Rng, Stopped};

pub(super) struct Diver<'a, W: Word> {
    plan: &'a Plan,
    root: &'a [u64],
    machine: Machine<W>,
    meter: &'a mut Meter,
    /// One for each node on the stack.
    samples: Vec<Sample>,
    /// Vector instructions spent so far.
    pub work: f64,
    pub dives: u32,
}

/// The children of a node that are still in the draw.
#[derive(Clone, Copy)]
struct Sample {
    weight: f64,
    row: usize,
    /// One child for each of these values of the row.
    values: u64,
    /// So many children in which the row has none of `values`, but the value goes elsewhere.
    elsewhere: u32,
}

impl Sample {
    fn children(self) -> u32 {
        self.values.count_ones() + self.elsewhere
    }
}

impl<'a, W: Word> Diver<'a, W> {
    pub fn new(plan: &'a Plan, root: &'a [u64], meter: &'a mut Meter) -> Self {
        let mut machine = Machine::new(&plan.program, plan.level);
        machine.ceiling = plan.ceiling().unwrap_or(machine.ceiling);
        Self { plan, root, machine, meter, samples: Vec::new(), work: 0.0, dives: 0 }
    }

    /// One unbiased guess at the vector instructions that the whole search takes.
    pub fn dive(&mut self, strategy: &Strategy, seed: u64) -> Result<f64, Stopped> {
        let cost = strategy.cost(&self.plan.program);
        let (mut sweeps, mut rng) = (0.0, Rng::with_seed(seed));
        self.machine.push(self.root);
        let mut weights = vec![1.0];
        self.dives += 1;
        while !weights.is_empty() {
            self.meter.spend((cost / instructions_per_step::<W>()) as usize)?;
            // Sampling is scalar, and about doubles the price of a step.
            self.work += 2.0 * cost as f64;
            self.read_choices(&weights);
            self.fill_lanes();
            (0..self.samples.len()).for_each(|node| self.take_random_child(node, &mut rng));
            sweeps += self.samples.iter().map(|sample| sample.weight).sum::<f64>();
            let survived = self.machine.step(&self.plan.program, strategy, true).survived;
            weights.clear();
            weights.extend(places(survived.into()).map(|lane| self.samples[lane as usize].weight));
            self.machine.leaves.len = 0;
        }
        Ok(sweeps * cost as f64 / W::LANES as f64)
    }

    fn read_choices(&mut self, weights: &[f64]) {
        let machine = &self.machine;
        self.samples.clear();
        self.samples.extend(weights.iter().enumerate().map(|(node, &weight)| {
            let note = |note| machine.stack.get(machine.line(note), node);
            let size = (note(Note::Key) & key::size_mask::<W>()) as u32;
            let row = key::row::<W>(note(Note::Key));
            let values =
                if size == 0 { 0 } else { machine.stack.get(row, node) & note(Note::Values) };
            Sample { weight, row, values, elsewhere: size - values.count_ones() }
        }));
    }

    fn fill_lanes(&mut self) {
        while self.samples.len() < W::LANES {
            let divisible = self
                .samples
                .iter()
                .enumerate()
                .filter(|it| it.1.values != 0 && it.1.children() > 1);
            let mass = |sample: &Sample| (sample.weight * f64::from(sample.children())).to_bits();
            let Some((node, &whole)) = divisible.max_by_key(|it| mass(it.1)) else { return };
            let part = if whole.elsewhere > 0 {
                self.samples[node].elsewhere = 0;
                self.machine.stack.push_copy(node);
                self.rule_out(self.samples.len(), whole);
                Sample { values: 0, elsewhere: 0, ..whole }
            } else {
                let lower = places(whole.values).take(whole.children() as usize / 2);
                self.samples[node].values = lower.fold(0, |values, place| values | 1 << place);
                self.machine.stack.push_copy(node);
                Sample { values: whole.values ^ self.samples[node].values, ..whole }
            };
            self.samples.push(part);
        }
    }

    /// Rewrites a node's choice so that it has one child.
    fn take_random_child(&mut self, node: usize, rng: &mut Rng) {
        let sample = self.samples[node];
        let children = sample.children();
        if children == 0 {
            return;
        }
        if let Some(place) = places(sample.values).nth(rng.below(children) as usize) {
            self.set_note(Note::Values, node, 1 << place);
            self.set_note(Note::Key, node, key::new::<W>(sample.row, 1));
            self.samples[node].weight *= f64::from(children);
        } else {
            self.rule_out(node, sample);
            self.samples[node].weight *= f64::from(children) / f64::from(sample.elsewhere);
        }
    }

    /// Turns a node into the sibling in which the value goes elsewhere.
    fn rule_out(&mut self, node: usize, sample: Sample) {
        let mask = self.machine.stack.get(sample.row, node);
        self.machine.stack.set(sample.row, node, mask & !sample.values);
        self.set_note(Note::Key, node, key::NONE);
    }

    fn set_note(&mut self, note: Note, node: usize, word: u64) {
        self.machine.stack.set(self.machine.line(note), node, word);
    }
}
