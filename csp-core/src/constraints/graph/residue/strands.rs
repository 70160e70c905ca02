//! The residue of chosen nodes and edges that must form one piece.

use std::sync::Arc;

use super::plan::{Action, Step, plan};
use super::{Numbering, ties_around_nodes, ties_of_neighbours};
use crate::Domain;
use crate::constraints::graph::shape::{Shape, Subgraph};
use crate::constraints::graph::topology::Part;
use crate::constraints::residue::{Reading, Residue, State, Tie};

// A node of the rim is one number:
//
//     | piece … | READ | degree (2 bits) |
//
// Only loops and paths count degrees. A node that can take no further edge, because it is full or
// is not chosen, has the degree FULL and no piece, so that the two cases merge.
const FULL: u32 = 2;
const DEGREE: u32 = 3;
const READ: u32 = 4;
const PIECE_SHIFT: u32 = 3;

/// A state packs the nodes of the rim into words. The first word's sign tells whether the one
/// piece is finished.
pub(in crate::constraints::graph) struct Strands {
    subgraph: Arc<Subgraph>,
    steps: Vec<Step>,
    /// For one node.
    bits: u32,
    nodes_per_word: usize,
    rim: Rim,
    numbering: Numbering,
}

#[derive(Default)]
struct Rim {
    nodes: Vec<u32>,
    /// No piece has a greater number.
    greatest: u32,
    is_finished: bool,
}

/// The methods give `None` if the constraint is broken.
impl Rim {
    fn piece(&self, place: usize) -> u32 {
        self.nodes[place] >> PIECE_SHIFT
    }

    fn choose(&mut self, place: usize, more_degree: u32) -> Option<()> {
        (self.nodes[place] & FULL == 0 && !self.is_finished).then_some(())?;
        if self.piece(place) == 0 {
            self.greatest += 1;
            self.nodes[place] |= self.greatest << PIECE_SHIFT;
        }
        self.nodes[place] += more_degree;
        Some(())
    }

    fn join(&mut self, places: [usize; 2]) {
        let [kept, lost] = places.map(|place| self.piece(place));
        let change = (kept ^ lost) << PIECE_SHIFT;
        self.nodes.iter_mut().for_each(|it| *it ^= change * u32::from(*it >> PIECE_SHIFT == lost));
    }

    /// Takes a node out of its piece, which is finished if that was its last.
    fn release(&mut self, place: usize) -> Option<()> {
        let piece = self.piece(place);
        self.nodes[place] &= READ | DEGREE;
        if piece != 0 && !self.nodes.iter().fold(false, |is, it| is | (it >> PIECE_SHIFT == piece))
        {
            self.is_finished = true;
            return self.nodes.iter().all(|it| it >> PIECE_SHIFT == 0).then_some(());
        }
        Some(())
    }

    fn release_if_full(&mut self, place: usize) -> Option<()> {
        if self.nodes[place] & FULL == 0 { Some(()) } else { self.release(place) }
    }

    fn act(&mut self, subgraph: &Subgraph, action: Action, read: i64) -> Option<()> {
        let shape = subgraph.shape;
        let counts_degrees = matches!(shape, Shape::Loop | Shape::Path(_));
        match action {
            Action::Enter(node) => {
                let place = self.nodes.len();
                self.nodes.push(0);
                if let Some(ends @ 1..) = subgraph.loose_ends(node) {
                    self.choose(place, ends as u32)?;
                    self.release_if_full(place)?;
                }
            }
            Action::Node(place, value) => {
                match (value.unwrap_or(read), self.nodes[place]) {
                    (0, 0) => self.nodes[place] = FULL,
                    (0, _) => return None,
                    (_, 0) => self.choose(place, 0)?,
                    _ => {}
                }
                self.nodes[place] |= READ;
            }
            Action::Edge(places, _) if shape == Shape::Area => {
                if places.iter().all(|&place| self.piece(place) != 0) {
                    self.join(places);
                }
            }
            Action::Edge(_, value) if value.unwrap_or(read) == 0 => {}
            Action::Edge(places @ [a, b], _) => {
                places.iter().try_for_each(|&it| self.choose(it, counts_degrees.into()))?;
                (shape != Shape::Tree || self.piece(a) != self.piece(b)).then_some(())?;
                self.join(places);
                places.iter().try_for_each(|&place| self.release_if_full(place))?;
            }
            Action::Leave(place) => {
                (!counts_degrees || self.piece(place) == 0).then_some(())?;
                self.release(place)?;
                self.nodes.remove(place);
            }
        }
        Some(())
    }
}

impl Strands {
    pub fn of(subgraph: Arc<Subgraph>) -> Box<dyn Residue> {
        let (steps, rim, numbering) = Default::default();
        Box::new(Self { subgraph, steps, bits: 0, nodes_per_word: 0, rim, numbering })
    }

    fn unpack(&mut self, state: &[i64], length: usize) {
        let (rim, bits, ones) = (&mut self.rim, self.bits, (1 << self.bits) - 1);
        rim.nodes.resize(length, 0);
        for (nodes, &word) in rim.nodes.chunks_mut(self.nodes_per_word).zip(state) {
            let mut word = word;
            for node in nodes {
                *node = word as u32 & ones;
                word >>= bits;
            }
        }
        (rim.greatest, rim.is_finished) = (length as u32, state[0] < 0);
    }

    fn pack(&mut self, state: &mut State) {
        let Self { rim, numbering, bits, .. } = self;
        numbering.restart(rim.greatest);
        let word = |nodes: &[u32]| {
            nodes.iter().rev().fold(0, |word, node| {
                let piece = numbering.of(node >> PIECE_SHIFT);
                word << *bits | i64::from(piece << PIECE_SHIFT | node & (READ | DEGREE))
            })
        };
        state.clear();
        state.extend(rim.nodes.chunks(self.nodes_per_word).map(word));
        state.resize(state.len().max(1), 0);
        state[0] |= i64::from(rim.is_finished) << 63;
    }
}

impl Residue for Strands {
    fn ties(&self, _: &[Domain]) -> Vec<Tie> {
        match self.subgraph.shape {
            Shape::Area => ties_of_neighbours(&self.subgraph.graph).collect(),
            _ => ties_around_nodes(&self.subgraph.graph).collect(),
        }
    }

    fn begin(&mut self, reading: &Reading) -> State {
        let has_edges = self.subgraph.shape != Shape::Area;
        let may_have = |part: Part| reading.domains[part as usize].contains(1);
        self.steps = plan(&self.subgraph.graph, has_edges, reading, |node, link| {
            if has_edges { may_have(link.edge) } else { may_have(node) && may_have(link.to) }
        });
        let widest = self.steps.iter().map(|step| step.rim).max().unwrap_or(0);
        self.bits = PIECE_SHIFT + (widest + 1).next_power_of_two().ilog2();
        self.nodes_per_word = (63 / self.bits) as usize;
        vec![0]
    }

    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        if !(0..=1).contains(&value) {
            return false;
        }
        if !self.steps[step].actions.is_empty() {
            self.unpack(state, self.steps[step].rim);
            let mut actions = self.steps[step].actions.iter();
            if actions.try_for_each(|&it| self.rim.act(&self.subgraph, it, value)).is_none() {
                return false;
            }
            self.pack(state);
        }
        let may_be_empty = matches!(self.subgraph.shape, Shape::Area | Shape::Connected);
        !reading.is_last(step) || may_be_empty || state[0] < 0
    }
}
