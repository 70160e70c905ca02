//! Frequencies and samples, from the layers that a diagram has kept.

use crate::terms::Rng;

use super::edge::Edge;
use crate::kernel::Var;
use crate::merging::weights::Weights;
use crate::method::{Tally, TallyRequest, uniform_below};
use crate::terms::{Meter, Sorting, Stopped};

/// What reading one variable adds to a diagram.
pub(super) struct Layer {
    /// The variable that it read, if that is a chosen one.
    pub var: Option<Var>,
    /// By the node that edges leave: the ways to reach it.
    pub ways_in: Weights,
    pub edges: Vec<Edge>,
}

/// Completes a tally that has its count, which is not zero.
pub(super) fn complete(
    tally: &mut Tally,
    layers: Vec<Layer>,
    request: TallyRequest,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    // A sample is at a node, and is the one with some rank among the ways to reach that.
    let draw = |_| (0, uniform_below(&tally.count, rng));
    let mut walkers: Vec<_> = (0..request.samples).map(draw).collect();
    tally.samples = vec![Vec::new(); request.samples];
    let mut ways_out = Weights::one();
    for mut layer in layers.into_iter().rev() {
        if request.frequencies {
            meter.spend(layer.edges.len() * (8 + tally.count.bits() as usize / 16))?;
            layer.add_frequencies(&ways_out, tally);
            let terms = layer.edges.len();
            let mut before = Weights::zeros(layer.ways_in.len(), ways_out.bits_of_sum(terms));
            layer.edges.iter().for_each(|edge| before.add(edge.from, ways_out.get(edge.to)));
            ways_out = before;
        }
        let mut visited: Vec<_> = walkers.iter().map(|walker| walker.0).collect();
        visited.sort_unstable();
        layer.edges.retain(|edge| visited.binary_search(&edge.to).is_ok());
        layer.edges.order_by_key(|edge| edge.to);
        for ((node, rank), sample) in walkers.iter_mut().zip(&mut tally.samples) {
            for edge in &layer.edges[layer.edges.partition_point(|edge| edge.to < *node)..] {
                meter.spend(32)?;
                let ways = layer.ways_in.number(edge.from);
                if *rank < ways {
                    *node = edge.from;
                    sample.extend(layer.var.map(|var| (var, edge.value)));
                    break;
                }
                *rank -= ways;
            }
        }
    }
    Ok(())
}

impl Layer {
    /// The solutions through an edge are the ways to reach it times the ways on from it.
    fn add_frequencies(&self, ways_out: &Weights, tally: &mut Tally) {
        let Some(var) = self.var else { return };
        let is_live = |edge: &&Edge| ways_out.get(edge.to).iter().any(|&limb| limb != 0);
        let live = || self.edges.iter().filter(is_live);
        let mut values: Vec<_> = live().map(|edge| edge.value).collect();
        values.sort_unstable();
        values.dedup();
        let mut sums = Weights::zeros(values.len(), tally.count.bits() as usize);
        for edge in live() {
            let rank = values.partition_point(|&it| it < edge.value) as u32;
            sums.add_product(rank, self.ways_in.get(edge.from), ways_out.get(edge.to));
        }
        let found = (0..).zip(values).map(|(rank, value)| ((var, value), sums.number(rank)));
        tally.frequencies.extend(found);
    }
}
