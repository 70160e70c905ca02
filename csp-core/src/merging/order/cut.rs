//! An estimate of the number of states when some of the nodes have been read.

use super::graph::{Bits, Graph, exp, log};

/// Ties of up to so many nodes overlap, so that together they cost no more than their nodes' values.
const SHORT: usize = 5;

#[derive(Clone, Copy, Default)]
struct Side {
    bits: Bits,
    span: i64,
}

/// Arrays of two are for the unread side and the read one.
pub(super) struct Cut<'a> {
    graph: &'a Graph,
    pub is_read: Vec<bool>,
    /// By tie.
    sides: Vec<[Side; 2]>,
    widths: Vec<Bits>,
    /// By node: how many of its short ties are cut.
    exposure: Vec<u32>,
    /// The bits of the nodes that have such a tie.
    exposed: [Bits; 2],
    short_ties: Bits,
    long_ties: Bits,
    /// The steps of work so far.
    pub work: usize,
}

impl<'a> Cut<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let whole = |members: &[(usize, i64)]| Side {
            bits: members.iter().map(|it| graph.bits[it.0]).sum(),
            span: members.iter().fold(0, |sum: i64, it| sum.saturating_add(it.1)),
        };
        Self {
            graph,
            is_read: vec![false; graph.len()],
            sides: graph.ties.iter().map(|tie| [whole(&tie.members), Side::default()]).collect(),
            widths: vec![0; graph.ties.len()],
            exposure: vec![0; graph.len()],
            exposed: [0; 2],
            short_ties: 0,
            long_ties: 0,
            work: graph.size(),
        }
    }

    /// The logarithm of the number of states.
    pub fn width(&self) -> Bits {
        let least = self.short_ties.min(self.exposed[0]).min(self.exposed[1]);
        // A little of the other bounds tells apart the cuts that the least one cannot.
        self.long_ties + (13 * least + self.short_ties + self.exposed[0] + self.exposed[1]) / 16
    }

    /// Moves a node to the other side.
    pub fn toggle(&mut self, node: usize) {
        let (graph, bits) = (self.graph, self.graph.bits[node]);
        let (from, to) = (usize::from(self.is_read[node]), usize::from(!self.is_read[node]));
        self.is_read[node] ^= true;
        if self.exposure[node] > 0 {
            self.exposed[from] -= bits;
            self.exposed[to] += bits;
        }
        self.work += 2 + 4 * graph.ties_of[node].len();
        for &(id, span) in &graph.ties_of[node] {
            let (tie, sides) = (&graph.ties[id], &mut self.sides[id]);
            sides[from] = Side { bits: sides[from].bits - bits, span: sides[from].span - span };
            sides[to] = Side { bits: sides[to].bits + bits, span: sides[to].span + span };
            let by_span = log((1 + sides[0].span.min(sides[1].span).max(0)) as f64);
            let width = tie.cap.min(sides[0].bits).min(sides[1].bits).min(by_span);
            let before = std::mem::replace(&mut self.widths[id], width);
            if tie.members.len() > SHORT {
                self.long_ties += width - before;
                continue;
            }
            self.short_ties += width - before;
            if (before == 0) != (width == 0) {
                graph.members(id).for_each(|member| self.expose(member, width > 0));
            }
        }
    }

    fn expose(&mut self, node: usize, is_cut: bool) {
        let before = self.exposure[node];
        self.exposure[node] = if is_cut { before + 1 } else { before - 1 };
        let change = i64::from(self.exposure[node] > 0) - i64::from(before > 0);
        self.exposed[usize::from(self.is_read[node])] += change * self.graph.bits[node];
    }

    /// The width if `node` were on the other side.
    pub fn width_with(&mut self, node: usize) -> Bits {
        self.toggle(node);
        let width = self.width();
        self.toggle(node);
        width
    }

    /// The states of a whole diagram. All nodes must be on one side, and end up on the other.
    pub fn states(&mut self, order: &[usize]) -> f64 {
        let after = |&node: &usize| {
            self.toggle(node);
            exp(self.width())
        };
        order.iter().map(after).sum()
    }
}
