//! Graph algorithms for the propagators. Each keeps its memory from one run to the next.

mod components;
mod flow;
mod tournament;

pub(crate) use self::components::{Components, Edges};
pub(super) use self::flow::Flow;
pub(super) use self::tournament::Tournament;
use crate::kernel::{Conflict, Peak, Reason, Store};

/// By node: the nodes that its edges lead to. It is built one node after another.
pub(super) struct Graph {
    starts: Vec<usize>,
    targets: Vec<u32>,
    peak: Peak,
}

impl Default for Graph {
    fn default() -> Self {
        Self { starts: vec![0], targets: Vec::new(), peak: Peak::default() }
    }
}

impl Graph {
    pub fn clear(&mut self) {
        self.starts.truncate(1);
        self.targets.clear();
    }

    pub fn add_node(&mut self, targets: impl IntoIterator<Item = u32>) {
        self.targets.extend(targets);
        self.starts.push(self.targets.len());
    }

    /// Charges for the edges so far, which can be far more than the operands of a propagator.
    #[inline]
    pub fn charge(&mut self, store: &mut Store) -> Result<(), Conflict> {
        store.reserve_scratch(&mut self.peak, size_of_val(&self.targets[..]))
    }

    /// The same while a reason is made.
    pub fn charge_reason(&mut self, reason: &mut Reason) -> Option<()> {
        reason.reserve_scratch(&mut self.peak, size_of_val(&self.targets[..]))
    }

    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn targets(&self, node: usize) -> &[u32] {
        &self.targets[self.starts[node]..self.starts[node + 1]]
    }
}

/// Makes `buffer` so many copies of `value`.
pub(super) fn refill<T: Clone>(buffer: &mut Vec<T>, length: usize, value: T) {
    buffer.clear();
    buffer.resize(length, value);
}

/// The places of the bits that are set, in ascending order.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}
