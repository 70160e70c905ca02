//! What is left of a graph constraint: how the nodes of the rim hang together.
//!
//! A node is on the rim from when something about it is read until everything is. The chosen nodes
//! fall into pieces that are connected so far. A piece is finished when it has left the rim.

mod patches;
mod plan;
mod strands;

pub(super) use self::patches::Patches;
pub(super) use self::strands::Strands;
use super::topology::Graph;
use crate::constraints::residue::Tie;

/// About how many times as many states there are for each node on the rim.
const STATES_PER_NODE: f64 = 4.0;

/// For a graph with operands for its nodes only.
fn ties_of_neighbours(graph: &Graph) -> impl Iterator<Item = Tie> {
    graph.edges().iter().map(|&(a, b)| Tie::among([a, b], f64::INFINITY))
}

/// For a graph with operands for its edges too.
fn ties_around_nodes(graph: &Graph) -> impl Iterator<Item = Tie> {
    graph.nodes().map(|node| {
        let parts = graph.links(node).iter().map(|link| link.edge).chain([node]);
        Tie::among(parts.map(|part| part as usize), STATES_PER_NODE)
    })
}

/// Numbers pieces from 1 in the order in which they are met, so that equal rims give equal states.
#[derive(Default)]
struct Numbering {
    /// By old number. The 0 of a node in no piece stays.
    numbers: Vec<u32>,
    count: u32,
}

impl Numbering {
    fn restart(&mut self, greatest: u32) {
        self.numbers.clear();
        self.numbers.resize(greatest as usize + 1, 0);
        self.count = 0;
    }

    #[inline]
    fn of(&mut self, piece: u32) -> u32 {
        let number = &mut self.numbers[piece as usize];
        let is_new = (*number == 0) & (piece != 0);
        self.count += u32::from(is_new);
        *number = std::hint::select_unpredictable(is_new, self.count, *number);
        *number
    }
}
