//! The smallest automaton of a small constraint. It has no dead ends and no two states that mean
//! the same, however plain the constraint's own residue is.

use super::levels::{Levels, within};
use crate::Domain;
use crate::constraints::residue::NONE;
use crate::merging::keys::Keys;
use crate::terms::{Meter, OnShortage, Stopped};

/// A diagram's automata take at most one part in so many of the free memory, as its states need
/// room.
const SHARE: usize = 2;

/// By level and node: its edges, as a value and a node of the next level, in order of value.
pub(super) struct Minimal(Vec<Keys>);

impl Minimal {
    /// There is none if listing the states takes more reads than the allowance, or too much memory.
    /// It is charged to `automata`, which all those of a diagram share.
    pub fn new(
        reader: &mut Levels,
        vars: &[usize],
        start: &[i64],
        domains: &[Domain],
        mut allowance: usize,
        automata: &mut Meter,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stopped> {
        let (mut states, mut state) = (Keys::of(start), Vec::new());
        // By level: its number of states, and its edges in order of the state that they leave.
        let (mut levels, mut listed) = (Vec::new(), 0);
        let mut memory = meter.sibling().when_short(OnShortage::StopAlone);
        for level in 0..vars.len() {
            let (mut next, mut edges) = (Keys::default(), Vec::new());
            let is_last = level + 1 == vars.len();
            for (from, before) in states.iter().enumerate() {
                for value in within(&domains[vars[level]], reader.bounds(level, before)) {
                    let Some(left) = allowance.checked_sub(1) else { return Ok(None) };
                    allowance = left;
                    meter.spend(16 + before.len())?;
                    before.clone_into(&mut state);
                    listed += size_of::<(usize, i64, u32)>();
                    if memory.hold(2 * (listed + states.bytes() + next.bytes())).is_err() {
                        return Ok(None);
                    }
                    if reader.read(level, value, &mut state) {
                        edges.push((from, value, if is_last { 0 } else { next.insert(&state) }));
                    }
                }
            }
            levels.push((states.len(), edges));
            states = next;
        }

        // By state of the level below: its node, unless it is a dead end.
        let mut below = vec![Some(0)];
        let mut layers = Vec::new();
        for (count, edges) in levels.into_iter().rev() {
            let (mut nodes, mut node_of) = (Keys::default(), vec![None; count]);
            for leaving in edges.chunk_by(|a, b| a.0 == b.0) {
                let live = |&(_, value, to): &(_, _, u32)| Some([value, below[to as usize]?]);
                state.clear();
                state.extend(leaving.iter().filter_map(live).flatten());
                node_of[leaving[0].0] = (!state.is_empty()).then(|| nodes.insert(&state).into());
            }
            below = node_of;
            layers.push(if nodes.len() == 0 { Keys::of(&[]) } else { nodes.sealed() });
        }
        layers.reverse();
        drop(memory);
        let bytes = size_of_val(&layers[..]) + layers.iter().map(Keys::bytes).sum::<usize>();
        if automata.held() + bytes > automata.capacity() / SHARE {
            return Ok(None);
        }
        automata.reserve(bytes)?;
        Ok(Some(Self(layers)))
    }

    fn edges(&self, level: usize, node: i64) -> &[[i64; 2]] {
        self.0[level].get(node as u32).as_chunks().0
    }

    pub fn follow(&self, level: usize, node: i64, value: i64) -> Option<i64> {
        let edges = self.edges(level, node);
        edges.binary_search_by_key(&value, |edge| edge[0]).ok().map(|at| edges[at][1])
    }

    pub fn bounds(&self, level: usize, node: i64) -> (i64, i64) {
        let edges = self.edges(level, node);
        edges.first().zip(edges.last()).map_or(NONE, |(first, last)| (first[0], last[0]))
    }
}
