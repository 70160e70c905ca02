//! Constraints on graphs: connected areas, loops, paths, trees and regions.
//!
//! Each takes a [`Graph`] or a [`Grid`], and an operand for each node. Some also take one for each
//! edge. A Boolean operand says whether its node or edge is chosen, and the ends of a chosen edge
//! must be chosen too.

mod connect;
mod cut;
mod cycles;
mod flood;
mod grid;
mod mirror;
mod regions;
mod relax;
mod residue;
mod selection;
mod shape;
mod size;
mod sized;
mod skeleton;
mod subgraph;
#[cfg(test)]
mod tests;
mod topology;
mod walk;

pub use self::grid::Grid;
pub use self::regions::regions;
use self::shape::{Shape, Subgraph};
pub use self::sized::regions_by_size;
pub use self::topology::Graph;
use super::exprs;
use crate::{Constraint, Expr};

/// The chosen `nodes` form one area, or there are none.
///
/// ```
/// use csp_core::Model;
/// use csp_core::graph::{Grid, connected};
///
/// let mut model = Model::new();
/// let shaded = model.bool_var_vec(4);
/// model.post(connected(&Grid::new(2, 2), shaded));
/// assert_eq!(model.compile()?.solutions().count(), 16 - 2);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn connected(graph: &Graph, nodes: impl IntoIterator<Item = impl Into<Expr>>) -> Constraint {
    Subgraph::over(graph, Shape::Area, exprs(nodes).collect(), None)
}

/// The chosen `edges` connect all the chosen `nodes`, or nothing is chosen.
pub fn connected_by_edges(
    graph: &Graph,
    nodes: impl IntoIterator<Item = impl Into<Expr>>,
    edges: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    Subgraph::over(graph, Shape::Connected, exprs(nodes).collect(), Some(exprs(edges).collect()))
}

/// The chosen `edges` form exactly one loop, which visits each of the chosen `nodes` once.
///
/// ```
/// use csp_core::Model;
/// use csp_core::graph::{Grid, single_loop};
///
/// let (mut model, grid) = (Model::new(), Grid::new(4, 4));
/// let visited = model.bool_var_vec(grid.node_count());
/// let line = model.bool_var_vec(grid.edges().len());
/// model.post(single_loop(&grid, visited, line));
/// assert_eq!(model.compile()?.solutions().count(), 213);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn single_loop(
    graph: &Graph,
    nodes: impl IntoIterator<Item = impl Into<Expr>>,
    edges: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    Subgraph::over(graph, Shape::Loop, exprs(nodes).collect(), Some(exprs(edges).collect()))
}

/// The chosen `edges` form a path between the nodes `from` and `to`, which visits each of the
/// chosen `nodes` once. If the two are the same, it has no edge.
pub fn path(
    graph: &Graph,
    nodes: impl IntoIterator<Item = impl Into<Expr>>,
    edges: impl IntoIterator<Item = impl Into<Expr>>,
    from: usize,
    to: usize,
) -> Constraint {
    if from.max(to) >= graph.node_count() {
        return Constraint::malformed("path", format!("the graph has no node {}", from.max(to)));
    }
    let shape = Shape::Path([from, to]);
    Subgraph::over(graph, shape, exprs(nodes).collect(), Some(exprs(edges).collect()))
}

/// The chosen `edges` connect the chosen `nodes`, of which there is at least one, with no cycle.
pub fn tree(
    graph: &Graph,
    nodes: impl IntoIterator<Item = impl Into<Expr>>,
    edges: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    Subgraph::over(graph, Shape::Tree, exprs(nodes).collect(), Some(exprs(edges).collect()))
}
