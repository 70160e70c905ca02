//! What is left of a word: for each run of letters that have been read, where it can lead.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::graph::Graph;
use crate::Domain;
use crate::constraints::residue::{BLANK, Reading, Residue, State, Tie};
use crate::terms::Sorting;

/// A state has for each run, from left to right, the sorted pairs of automaton states that it
/// connects, and then a `BLANK`. A run that ends the word keeps only the pairs that end in an
/// accepting state, and forgets in which. So a word that is read from either end has one run,
/// which is a set of states.
pub(super) struct Runs {
    graph: Arc<Graph>,
    /// By step: how many runs lie wholly to the left of its letter.
    runs_before: Vec<usize>,
    pairs: Vec<i64>,
}

fn pair(from: u32, to: u32) -> i64 {
    i64::from(from) << 32 | i64::from(to)
}

fn ends(pair: i64) -> (u32, u32) {
    ((pair >> 32) as u32, pair as u32)
}

impl Runs {
    pub fn new(graph: Arc<Graph>) -> Self {
        Self { graph, runs_before: Vec::new(), pairs: Vec::new() }
    }
}

impl Residue for Runs {
    fn ties(&self, domains: &[Domain]) -> Vec<Tie> {
        let open: Vec<_> = (0..domains.len()).filter(|&place| domains[place].len() > 1).collect();
        let states = self.graph.edges.len() as f64;
        // The longer ties say that a cut carries more than its nearest letter.
        let reach = |length| open.windows(length).map(|it| Tie::among(it.iter().copied(), states));
        reach(2).chain(reach(3).filter(|_| states > 4.0)).collect()
    }

    fn begin(&mut self, reading: &Reading) -> State {
        // Each run's first place, by its last.
        let mut runs = BTreeMap::new();
        self.runs_before.clear();
        for (step, &place) in reading.order.iter().enumerate() {
            self.runs_before.push(runs.range(..place).count());
            let first = place.checked_sub(1).and_then(|it| runs.remove(&it)).unwrap_or(place);
            let joins = reading.steps.get(place + 1).is_some_and(|&it| it < step);
            let last = runs.range(place..).next().filter(|_| joins).map_or(place, |run| *run.0);
            runs.insert(last, first);
        }
        Vec::new()
    }

    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        let Self { graph, pairs, .. } = self;
        let Ok(symbol) = graph.alphabet.binary_search(&value) else { return false };
        let place = reading.order[step];
        let is_read = |place| reading.steps.get(place).is_some_and(|&it| it < step);
        let joins_left = place > 0 && is_read(place - 1);
        let mut runs = state.split_inclusive(|&it| it == BLANK);
        let untouched = self.runs_before[step] - usize::from(joins_left);
        let start: usize = runs.by_ref().take(untouched).map(<[_]>::len).sum();
        let [left, right] =
            [joins_left, is_read(place + 1)].map(|joins| if joins { runs.next() } else { None });
        let end = start + left.map_or(0, <[_]>::len) + right.map_or(0, <[_]>::len);
        let [left, right] = [left, right].map(|run| run.map(|run| &run[..run.len() - 1]));

        pairs.clear();
        let mut extend = |(from, via): (u32, u32)| {
            for edge in graph.edges[via as usize].iter().filter(|it| it.symbol == symbol as u32) {
                if let Some(right) = right {
                    let onward = &right[right.partition_point(|&it| it < pair(edge.to, 0))..];
                    let onward = onward.iter().map(|&it| ends(it)).take_while(|it| it.0 == edge.to);
                    pairs.extend(onward.map(|(_, to)| pair(from, to)));
                } else if place + 1 < reading.order.len() {
                    pairs.push(pair(from, edge.to));
                } else if graph.accepting[edge.to as usize / 64] >> (edge.to % 64) & 1 == 1 {
                    pairs.push(pair(from, 0));
                }
            }
        };
        match left {
            Some(left) => left.iter().for_each(|&it| extend(ends(it))),
            None if place == 0 => extend((0, graph.start as u32)),
            None => (0..graph.edges.len() as u32).for_each(|it| extend((it, it))),
        }
        pairs.order();
        pairs.dedup();
        state.splice(start..end, pairs.iter().copied().chain([BLANK]));
        !pairs.is_empty()
    }

    /// Only that finds the states from which the rest of the word is too short or too long.
    fn reads_to_minimise(&self) -> usize {
        1 << 14
    }
}
