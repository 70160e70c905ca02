//! Pesant's layered graph: the automaton unrolled along the word, less the states that lie on no
//! path from the start to acceptance. Only the layers next to a change are looked at again.

use std::sync::Arc;

use super::cut::Cut;
use super::graph::{Graph, insert};
use crate::kernel::{Cell, Conflict, Filter, Inbox, Propagated, Reason, Rest, Store, View};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Symbol {
    Absent,
    Unsupported,
    Supported,
}

pub(super) struct Layers {
    graph: Arc<Graph>,
    word: Box<[View]>,
    inbox: Inbox,
    /// By letter: the size of its domain when it was last revised, or 0 before that.
    sizes: Box<[Cell]>,
    /// How many of those sizes are not 1.
    open: Cell,
    /// The states that are possible before each letter and after the last, as rows of bits.
    states: Box<[Cell]>,
    /// Scratch space: the letters to revise going forwards and going back.
    changed: Vec<usize>,
    behind: Vec<usize>,
    /// Scratch space: the states that edges enter, and the symbols that they bear.
    targets: Box<[u64]>,
    symbols: Box<[Symbol]>,
    cut: Cut,
}

impl Layers {
    /// Charges for a propagator over a word of this length, and checks that its cells will fit.
    pub fn reserve(graph: &Graph, length: usize, store: &mut Store) -> Result<(), Conflict> {
        let cells = graph.accepting.len().saturating_mul(length + 1);
        store.reserve(size_of::<Cell>().saturating_mul(cells) + graph.alphabet.len())?;
        store.check_room_for_cells(cells)
    }

    pub fn new(graph: Arc<Graph>, word: &[View], inbox: Inbox, store: &mut Store) -> Self {
        let width = graph.accepting.len();
        let mut first = vec![0; width];
        insert(&mut first, graph.start);
        let states = (0..width * (word.len() + 1)).map(|at| {
            let accepting =
                at.checked_sub(width * word.len()).map_or(u64::MAX, |it| graph.accepting[it]);
            first.get(at).unwrap_or(&u64::MAX) & accepting
        });
        Self {
            word: word.into(),
            inbox,
            sizes: word.iter().map(|_| store.new_cell(0)).collect(),
            open: store.new_cell(word.len() as i64),
            states: states.map(|bits| store.new_cell(bits as i64)).collect(),
            changed: Vec::new(),
            behind: Vec::new(),
            targets: vec![0; width].into(),
            symbols: vec![Symbol::Absent; graph.alphabet.len()].into(),
            cut: Cut::default(),
            graph,
        }
    }

    /// Going forwards leaves states that can be reached, and going back those that lead on.
    fn sweep(&mut self, store: &mut Store) -> Result<(), Conflict> {
        // A descending sort would be one more to compile.
        self.changed.sort_unstable();
        self.changed.reverse();
        while let Some(place) = self.changed.pop() {
            let [before, after] = self.revise(place, store)?;
            self.behind.extend(place.checked_sub(1).filter(|_| before));
            if after && place + 1 < self.word.len() && self.changed.last() != Some(&(place + 1)) {
                self.changed.push(place + 1);
            }
        }
        while let Some(place) = self.behind.pop() {
            let [before, after] = self.revise(place, store)?;
            if before && place > 0 && self.behind.last() != Some(&(place - 1)) {
                self.behind.push(place - 1);
            }
            // A variable that stands at two places may have lost values at the other.
            self.changed.extend(Some(place + 1).filter(|&next| after && next < self.word.len()));
        }
        Ok(())
    }

    /// Keeps, of a letter's values and the states on either side, those that an edge joins. Tells
    /// whether states went before it, and whether after it.
    fn revise(&mut self, place: usize, store: &mut Store) -> Result<[bool; 2], Conflict> {
        let Self { graph, word, states, targets, symbols, .. } = self;
        let (view, width) = (word[place], targets.len());
        let (before, after) = states[place * width..][..2 * width].split_at(width);
        for (symbol, &value) in symbols.iter_mut().zip(&graph.alphabet) {
            *symbol =
                if store.contains(view, value) { Symbol::Unsupported } else { Symbol::Absent };
        }
        let (mut shrank, mut work) = ([false; 2], symbols.len() + width);
        for (&cell, bands) in before.iter().zip(&graph.bands) {
            let (states, mut sources) = (store.cell(cell) as u64, 0);
            if states == 0 {
                continue;
            }
            work += bands.len();
            for band in bands {
                let (symbol, to) = (&mut symbols[band.symbol as usize], band.to as usize);
                let entered = band.forwards(states) & store.cell(after[to]) as u64;
                if *symbol != Symbol::Absent && entered != 0 {
                    *symbol = Symbol::Supported;
                    sources |= band.backwards(entered);
                    targets[to] |= entered;
                }
            }
            shrank[0] |= replace(cell, sources, store);
        }
        for (&cell, bits) in after.iter().zip(targets) {
            shrank[1] |= replace(cell, std::mem::take(bits), store);
        }
        store.spend(work)?;
        self.prune(place, store).map(|()| shrank)
    }

    fn prune(&self, place: usize, store: &mut Store) -> Result<(), Conflict> {
        let (view, size) = (self.word[place], self.sizes[place]);
        let symbols = self.graph.alphabet.iter().zip(&*self.symbols);
        let supported = symbols.filter(|it| *it.1 == Symbol::Supported).map(|it| *it.0);
        let count = supported.clone().count() as u64;
        if count == 0 {
            return Err(Conflict);
        } else if count != store.size(view) {
            store.keep_listed(view, supported)?;
        }
        if replace(size, count, store) && count == 1 {
            store.set_cell(self.open, store.cell(self.open) - 1);
        }
        Ok(())
    }
}

/// Tells whether the cell has changed.
#[inline]
fn replace(cell: Cell, bits: u64, store: &mut Store) -> bool {
    let differs = store.cell(cell) != bits as i64;
    if differs {
        store.set_cell(cell, bits as i64);
    }
    differs
}

impl Filter for Layers {
    fn run(&mut self, store: &mut Store) -> Propagated {
        if self.word.is_empty() && !self.graph.accepts(&[]) {
            return Err(Conflict);
        }
        self.changed.clear();
        self.behind.clear();
        while let Some(place) = store.next_changed(self.inbox) {
            if store.cell(self.sizes[place]) != store.size(self.word[place]) as i64 {
                self.changed.push(place);
            }
        }
        while !self.changed.is_empty() {
            self.sweep(store)?;
        }
        Ok(if store.cell(self.open) <= 1 { Rest::Entailed } else { Rest::Fixpoint })
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        self.cut.cite(&self.graph, &self.word, reason)
    }
}
