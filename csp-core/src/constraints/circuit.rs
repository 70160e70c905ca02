//! One tour through every node.

mod residue;

use std::sync::Arc;

use super::algorithms::{Components, Graph};
use super::backoff::add_strong;
use super::open::Open;
use super::{Constraint, Global, all_different};
use crate::Domain;
use crate::Expr;
use crate::constraints::residue::Residue;
use crate::kernel::{
    Cell, Change, Conflict, Filter, Installer, Priority, Propagated, Rest, Store, View,
};

/// Going from each node `i`, counted from 0, to `successors[i]` visits all nodes in one cycle.
/// A lone node is its own successor.
///
/// A [`Consistency`](crate::Consistency) applies to the successors being all different.
///
/// ```
/// use csp_core::{Model, circuit};
///
/// let mut model = Model::new();
/// let next_town: [_; 5] = model.int_vars(0..5);
/// model.post(circuit(next_town));
/// assert_eq!(model.compile()?.solutions().count(), 24);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn circuit(successors: impl IntoIterator<Item = impl Into<Expr>>) -> Constraint {
    Constraint::global(Circuit, successors)
}

struct Circuit;

impl Global for Circuit {
    fn kind(&self) -> &'static str {
        "circuit"
    }

    fn is_satisfied(&self, next: &[i64]) -> bool {
        let mut node = 0;
        (1..=next.len()).all(|steps| {
            node = next[node as usize];
            (0..next.len() as i64).contains(&node) && (node == 0) == (steps == next.len())
        })
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Box::new(residue::Ends::default()))
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        // This one runs first, so the others see only successors that are nodes.
        let paths = Paths::new(views, &mut installer.store);
        installer.add(Priority::Linear, paths).watch(views, Change::Fixed);
        all_different::install(views, installer);
        let (graph, components) = Default::default();
        add_strong(Connected { successors: views.into(), graph, components }, views, installer);
    }
}

/// Joins the fixed edges into paths, and keeps each from closing before it has every node.
struct Paths {
    successors: Box<[View]>,
    /// The nodes that end a path.
    ends: Open<usize>,
    /// By node: the start of the path that it ends.
    start_of: Box<[Cell]>,
    /// By node: the end of the path that it starts, or `INNER`.
    end_of: Box<[Cell]>,
}

const INNER: i64 = -1;

impl Paths {
    fn new(views: &[View], store: &mut Store) -> Self {
        let mut cells = || (0..views.len() as i64).map(|node| store.new_cell(node)).collect();
        let (start_of, end_of) = (cells(), cells());
        Self { successors: views.into(), ends: Open::new(0..views.len(), store), start_of, end_of }
    }
}

impl Filter for Paths {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let nodes = self.successors.len();
        let mut paths = self.ends.items(store).len();
        if paths == nodes && nodes > 0 {
            for (node, &view) in (0..).zip(&self.successors) {
                store.set_bounds(view, 0, nodes as i64 - 1)?;
                if nodes > 1 {
                    store.remove(view, node)?;
                }
            }
        }
        self.ends.sweep(store, |store, node| {
            let Some(next) = store.value(self.successors[node]) else { return Ok(false) };
            let start = store.cell(self.start_of[node]);
            let end = store.cell(self.end_of[next as usize]);
            if end == INNER {
                return Err(Conflict);
            }
            store.set_cell(self.end_of[next as usize], INNER);
            store.set_cell(self.end_of[start as usize], end);
            store.set_cell(self.start_of[end as usize], start);
            paths -= 1;
            if paths > 1 {
                store.remove(self.successors[end as usize], start)?;
            }
            Ok(true)
        })?;
        Ok(Rest::Unsettled)
    }
}

/// Fails when some node can no longer be reached from another.
struct Connected {
    successors: Box<[View]>,
    graph: Graph,
    components: Components,
}

impl Filter for Connected {
    fn run(&mut self, store: &mut Store) -> Propagated {
        self.graph.clear();
        for &view in &self.successors {
            store.spend(store.size(view) as usize)?;
            self.graph.add_node(store.values(view).map(|node| node as u32));
        }
        self.components.find(&self.graph, store)?;
        let is_connected = (1..self.successors.len()).all(|node| self.components.joins(0, node));
        if is_connected { Ok(Rest::Fixpoint) } else { Err(Conflict) }
    }
}

#[cfg(test)]
mod tests {
    use super::circuit;
    use crate::testing::{Draw, Harness, Strength};
    use crate::{Consistency, Constraint};

    fn draw_circuit(draw: &mut Draw) -> Constraint {
        let length = draw.length(0..=6) as u32;
        let values = -i64::from(draw.one_in(4))..=i64::from(length.max(1) - draw.rng.u32(0..=1));
        circuit(draw.operands(length..=length, values))
    }

    #[test]
    fn no_path_can_close_early() {
        let invariant = |next: &[Vec<i64>]| {
            (0..next.len()).all(|start| {
                let (mut end, mut length) = (start, 1);
                while next[end].len() == 1 && length < next.len() {
                    (end, length) = (next[end][0] as usize, length + 1);
                }
                length == next.len() || !next[end].contains(&(start as i64))
            })
        };
        let harness = Harness { invariant, space: 1500, ..Harness::new(Strength::Forward) };
        harness.check(|draw| draw_circuit(draw).with_consistency(Consistency::Value));
        Harness { is_adaptive: true, ..harness }.check(draw_circuit);
    }

    #[test]
    fn islands_fail_without_search() {
        let mut model = crate::Model::new();
        let islands = [0..4, 4..8].map(|island| model.int_var_vec(4, island));
        model.post(circuit(islands.concat()));
        let outcome = model.compile().unwrap().solver().first();
        assert_eq!((outcome.value, outcome.statistics.nodes), (None, 0));
    }
}
