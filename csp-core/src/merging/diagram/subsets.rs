//! Projection. Solutions that differ only in hidden variables must count once, so a node stands
//! for the set of all states that one assignment of the counted variables can reach.

use super::edge::Edge;
use super::halt::Halt;
use crate::merging::keys::Keys;
use crate::terms::Meter;

/// By node: its states in ascending order. While there are none, each state is a node.
#[derive(Default)]
pub(super) struct Subsets(Option<Keys>);

impl Subsets {
    /// Turns the edges that leave so many `states` into edges between nodes.
    pub fn follow(
        &mut self,
        edges: Vec<Edge>,
        states: usize,
        is_counted: bool,
        room: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Edge>, Halt> {
        if self.0.is_none() && (is_counted || edges.is_sorted_by(|a, b| a.from < b.from)) {
            return Ok(edges);
        }
        let mut leaving = vec![&edges[..0]; states];
        edges.chunk_by(|a, b| a.from == b.from).for_each(|it| leaving[it[0].from as usize] = it);
        let held = self.bytes() + size_of_val(&edges[..]) + size_of_val(&leaving[..]);
        let (mut next, mut joined) = (Keys::default(), Vec::new());
        let (mut reached, mut members) = (Vec::new(), Vec::new());
        for from in 0..self.len(states) as u32 {
            let alone = [i64::from(from)];
            let sources = self.0.as_ref().map_or(&alone[..], |sets| sets.get(from));
            let taken = sources.iter().flat_map(|&state| leaving[state as usize]);
            reached.clear();
            reached.extend(taken.map(|edge| (if is_counted { edge.value } else { 0 }, edge.to)));
            meter.spend(16 + 8 * reached.len())?;
            reached.sort_unstable();
            reached.dedup();
            for same in reached.chunk_by(|a, b| a.0 == b.0) {
                members.clear();
                members.extend(same.iter().map(|it| i64::from(it.1)));
                joined.push(Edge { from, to: next.insert(&members), value: same[0].0 });
            }
            if held + next.bytes() + size_of_val(&joined[..]) > room
                || joined.len() > i32::MAX as usize
            {
                return Err(Halt::Crowded);
            }
        }
        if next.iter().all(|set| set.len() == 1) {
            joined.iter_mut().for_each(|edge| edge.to = next.get(edge.to)[0] as u32);
            self.0 = None;
        } else {
            self.0 = Some(next.sealed());
        }
        Ok(joined)
    }

    /// How many nodes so many states make.
    pub fn len(&self, states: usize) -> usize {
        self.0.as_ref().map_or(states, Keys::len)
    }

    pub fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, Keys::bytes)
    }
}
