//! The residue of labelled nodes, where neighbours with one label are in one piece.

use super::plan::{Action, Step, plan};
use super::{Numbering, ties_of_neighbours};
use crate::Domain;
use crate::constraints::graph::topology::Graph;
use crate::constraints::residue::{Reading, Residue, State, Tie};

/// A state has an account for each numbered region, and then the nodes of the rim.
pub(in crate::constraints::graph) struct Patches {
    graph: Graph,
    /// How many regions there are, each one piece. With none, a label is the size of its piece.
    regions: Option<usize>,
    steps: Vec<Step>,
    rim: Vec<Node>,
    numbering: Numbering,
}

// A region's account: its nodes so far, less its size if that has been read, and whether its piece
// is finished.
const EXCESS: usize = 0;
const IS_FINISHED: usize = 1;
type Account = [i64; 2];

/// The default is a node that is in no region.
#[derive(Clone, Copy, Default)]
struct Node {
    piece: u32,
    label: i64,
    /// Of the piece, if the label is its size.
    size: u32,
}

impl Patches {
    pub fn of(graph: &Graph, regions: Option<usize>) -> Box<dyn Residue> {
        let (steps, rim, numbering) = Default::default();
        Box::new(Self { graph: graph.clone(), regions, steps, rim, numbering })
    }

    fn labels(&self) -> Domain {
        self.regions.map_or((1..=Domain::MAX).into(), |count| (0..count as i64).into())
    }

    /// Gives `None` if the constraint is broken.
    fn act(&mut self, action: Action, read: i64, piece: u32, all: &mut [Account]) -> Option<()> {
        let (rim, is_by_size) = (&mut self.rim, self.regions.is_none());
        match action {
            Action::Enter(_) => rim.push(Node::default()),
            Action::Node(place, value) => {
                let label = value.unwrap_or(read);
                if is_by_size && label != 0 {
                    (label > 0).then_some(())?;
                    rim[place] = Node { piece, label, size: 1 };
                } else if let Some(account) =
                    usize::try_from(label).ok().and_then(|it| all.get_mut(it))
                {
                    (account[IS_FINISHED] == 0).then_some(())?;
                    account[EXCESS] += 1;
                    rim[place] = Node { piece, label, size: 0 };
                }
            }
            Action::Edge(places, _) => {
                let [a, b] = places.map(|place| rim[place]);
                if a.label == b.label && a.piece != b.piece && a.piece.min(b.piece) != 0 {
                    let both = Node { size: a.size + b.size, ..a };
                    (i64::from(both.size) <= both.label).then_some(())?;
                    let members =
                        rim.iter_mut().filter(|it| [a.piece, b.piece].contains(&it.piece));
                    members.for_each(|node| *node = both);
                }
            }
            Action::Leave(place) => {
                let Node { piece, label, size } = rim.remove(place);
                if piece == 0 || rim.iter().any(|node| node.piece == piece) {
                    return Some(());
                } else if is_by_size {
                    return (i64::from(size) == label).then_some(());
                }
                all[label as usize][IS_FINISHED] = 1;
                rim.iter().all(|node| node.piece == 0 || node.label != label).then_some(())?;
            }
        }
        Some(())
    }
}

impl Residue for Patches {
    fn ties(&self, domains: &[Domain]) -> Vec<Tie> {
        let nodes = self.graph.node_count();
        let total = |(label, size): (i64, usize)| {
            let members = (0..nodes).filter(|&node| domains[node].contains(label));
            Tie::counting(members.chain([size]), domains[size].bounds().1.max(1) as f64 + 1.0)
        };
        ties_of_neighbours(&self.graph).chain((0..).zip(nodes..domains.len()).map(total)).collect()
    }

    fn pairs_listed(&self, _: &[Domain]) -> u64 {
        self.graph.node_count() as u64 * self.regions.unwrap_or(0) as u64
    }

    fn determines(&self, place: usize) -> bool {
        place >= self.graph.node_count()
    }

    fn begin(&mut self, reading: &Reading) -> State {
        let (labels, domains) = (self.labels(), &reading.domains);
        self.steps = plan(&self.graph, false, reading, |node, link| {
            let shared = domains[node as usize].intersection(&domains[link.to as usize]);
            !shared.intersection(&labels).is_empty()
        });
        vec![0; 2 * self.regions.unwrap_or(0)]
    }

    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        let (nodes, regions) = (self.graph.node_count(), self.regions.unwrap_or(0));
        let (accounts, packed) = state.as_chunks_mut().0.split_at_mut(regions);
        let unpack = |&mut [label, rest]: &mut [i64; 2]| Node {
            label,
            piece: rest as u32,
            size: (rest >> 32) as u32,
        };
        self.rim.clear();
        self.rim.extend(packed.iter_mut().map(unpack));
        if let Some(region) = reading.order[step].checked_sub(nodes) {
            accounts[region][EXCESS] -= value;
        }
        let mut greatest = self.rim.len() as u32;
        for at in 0..self.steps[step].actions.len() {
            greatest += 1;
            if self.act(self.steps[step].actions[at], value, greatest, accounts).is_none() {
                return false;
            }
        }
        let is_possible = accounts.iter().zip(nodes..).all(|(account, size)| {
            let is_read = reading.steps[size] <= step;
            let (least, most) = if is_read { (0, 0) } else { reading.domains[size].bounds() };
            let may_grow = account[IS_FINISHED] == 0 && !reading.is_last(step);
            account[EXCESS] <= most && (may_grow || account[EXCESS] >= least)
        });
        state.truncate(2 * regions);
        self.numbering.restart(greatest);
        for node in &self.rim {
            let piece = self.numbering.of(node.piece);
            state.extend([node.label, i64::from(node.size) << 32 | i64::from(piece)]);
        }
        is_possible
    }
}
