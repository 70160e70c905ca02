//! An automaton in the form that its propagators read.

use smallvec::{SmallVec, smallvec};

use super::bands::Band;
use super::edge::Edge;
use crate::constraints::global::Transitions;
use crate::constraints::ranked;
use crate::terms::Sorting;

/// An automaton whose states and symbols are numbered from 0 without gaps.
#[derive(Debug)]
pub(super) struct Graph {
    pub start: usize,
    /// The symbols in ascending order.
    pub alphabet: Vec<i64>,
    /// By state: the transitions that leave it, in order of symbol.
    pub edges: Vec<Vec<Edge>>,
    /// The same transitions, by word of states.
    pub bands: Vec<Box<[Band]>>,
    /// A bit for each state.
    pub accepting: Vec<u64>,
}

impl Graph {
    pub fn new(
        start: usize,
        transitions: Vec<(usize, i64, usize)>,
        accepting: impl IntoIterator<Item = usize>,
    ) -> Self {
        let (alphabet, symbols) = ranked(transitions.iter().map(|it| it.1));
        let ends = transitions.iter().flat_map(|&(from, _, to)| [from, to]);
        let (states, ends) = ranked([start].into_iter().chain(ends));
        let mut graph = Self {
            start: ends[0] as usize,
            alphabet,
            edges: vec![Vec::new(); states.len()],
            bands: Vec::new(),
            accepting: vec![0; states.len().div_ceil(64)],
        };
        for (ends, symbol) in ends[1..].chunks(2).zip(symbols) {
            graph.edges[ends[0] as usize].push(Edge { symbol, to: ends[1] });
        }
        for edges in &mut graph.edges {
            edges.order_by_key(|edge| (edge.symbol, edge.to));
            edges.dedup_by_key(|edge| (edge.symbol, edge.to));
        }
        graph.bands = Band::group(&graph.edges);
        for state in accepting.into_iter().filter_map(|state| states.binary_search(&state).ok()) {
            insert(&mut graph.accepting, state);
        }
        graph
    }

    pub fn accepts(&self, word: &[i64]) -> bool {
        let mut states: SmallVec<[usize; 8]> = smallvec![self.start];
        for &value in word {
            let edges = states.iter().flat_map(|&state| &self.edges[state]);
            let taken = edges.filter(|edge| self.alphabet[edge.symbol as usize] == value);
            states = taken.map(|edge| edge.to as usize).collect();
            states.order();
            states.dedup();
        }
        states.iter().any(|&state| self.is_accepting(state))
    }
}

impl Transitions for Graph {
    fn start(&self) -> usize {
        self.start
    }

    fn is_accepting(&self, state: usize) -> bool {
        self.accepting[state / 64] >> (state % 64) & 1 == 1
    }

    fn leave(&self, state: usize, take: &mut dyn FnMut(i64, usize)) {
        for edge in &self.edges[state] {
            take(self.alphabet[edge.symbol as usize], edge.to as usize);
        }
    }
}

#[inline]
pub(super) fn insert(states: &mut [u64], state: usize) {
    states[state / 64] |= 1 << (state % 64);
}
