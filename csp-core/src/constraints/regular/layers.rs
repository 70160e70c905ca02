//! Pesant's layered graph: the automaton unrolled along the word, less the states that lie on no
//! path from the start to acceptance. Only the layers next to a change are looked at again.

use std::sync::Arc;

use super::graph::{Graph, insert};
use crate::constraints::algorithms::ones;
use crate::kernel::{Cell, Conflict, Filter, Propagated, Rest, Store, View};

/// Stands for a domain's size when its letter must be revised whatever the size.
const STALE: i64 = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Symbol {
    Absent,
    Unsupported,
    Supported,
}

pub(super) struct Layers {
    graph: Arc<Graph>,
    /// Each letter of the word, and the size of its domain when it was last revised.
    letters: Box<[(View, Cell)]>,
    /// The states that are possible before each letter and after the last, as rows of bits.
    states: Box<[Cell]>,
    /// Scratch space: the states that edges leave and enter, and the symbols that they bear.
    sources: Box<[u64]>,
    targets: Box<[u64]>,
    symbols: Box<[Symbol]>,
}

impl Layers {
    pub fn new(graph: Arc<Graph>, word: &[View], store: &mut Store) -> Self {
        let width = graph.accepting.len();
        let mut states = vec![0; width];
        insert(&mut states, graph.start);
        states.resize(width * (word.len() + 1), u64::MAX);
        let last = states[width * word.len()..].iter_mut();
        last.zip(&graph.accepting).for_each(|(states, accepting)| *states &= accepting);
        Self {
            letters: word.iter().map(|&view| (view, store.new_cell(STALE))).collect(),
            states: states.into_iter().map(|bits| store.new_cell(bits as i64)).collect(),
            sources: vec![0; width].into(),
            targets: vec![0; width].into(),
            symbols: vec![Symbol::Absent; graph.alphabet.len()].into(),
            graph,
        }
    }

    /// Keeps, of a letter's values and the states on either side, those that an edge joins.
    fn revise(&mut self, place: usize, store: &mut Store) -> Result<(), Conflict> {
        let Self { graph, letters, states, sources, targets, symbols } = self;
        let (view, size) = letters[place];
        let width = sources.len();
        let (before, after) = states[place * width..][..2 * width].split_at(width);
        store.spend(symbols.len() + width)?;
        for (symbol, &value) in symbols.iter_mut().zip(&graph.alphabet) {
            *symbol =
                if store.contains(view, value) { Symbol::Unsupported } else { Symbol::Absent };
        }
        sources.fill(0);
        targets.fill(0);
        for (word, &cell) in before.iter().enumerate() {
            for from in ones(store.cell(cell) as u64).map(|bit| 64 * word + bit) {
                store.spend(graph.edges[from].len())?;
                for edge in &graph.edges[from] {
                    let (symbol, to) = (&mut symbols[edge.symbol as usize], edge.to as usize);
                    if *symbol != Symbol::Absent && store.cell(after[to / 64]) >> (to % 64) & 1 == 1
                    {
                        *symbol = Symbol::Supported;
                        insert(sources, from);
                        insert(targets, to);
                    }
                }
            }
        }

        let supported =
            graph.alphabet.iter().zip(&*symbols).filter(|it| *it.1 == Symbol::Supported);
        store.keep_listed(view, supported.map(|it| *it.0))?;
        store.set_cell(size, store.size(view) as i64);
        let sides = [(before, sources, place.checked_sub(1)), (after, targets, Some(place + 1))];
        for (cells, kept, neighbour) in sides {
            for (&cell, &bits) in cells.iter().zip(&**kept) {
                if store.cell(cell) != bits as i64 {
                    store.set_cell(cell, bits as i64);
                    if let Some(&(_, size)) = neighbour.and_then(|place| letters.get(place)) {
                        store.set_cell(size, STALE);
                    }
                }
            }
        }
        Ok(())
    }
}

impl Filter for Layers {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let length = self.letters.len();
        if length == 0 && !self.graph.accepts(&[]) {
            return Err(Conflict);
        }
        // Going forwards leaves states that can be reached, and going back those that lead on.
        for place in (0..length).chain((0..length).rev()) {
            let (view, size) = self.letters[place];
            if store.cell(size) != store.size(view) as i64 {
                self.revise(place, store)?;
            }
        }
        let mut open = self.letters.iter().filter(|&&(view, _)| !store.is_fixed(view));
        Ok(if open.nth(1).is_none() { Rest::Entailed } else { Rest::Fixpoint })
    }
}
