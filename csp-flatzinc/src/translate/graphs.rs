//! The globals on graphs.

use csp_core::graph::{Graph, connected};
use csp_core::{Constraint, Expr};

use super::arguments::{Arguments, Result, require};
use crate::program::Type::{Bool, Int};

/// Takes each edge's two ends, counted from 0, and a Boolean for each node.
fn graph(a: &mut Arguments) -> Result<(Graph, Vec<Expr>)> {
    let (from, to, nodes) = (a.fixed_array(Int)?, a.fixed_array(Int)?, a.array(Bool)?);
    require(from.len() == to.len(), || "two ends for each edge".to_owned())?;
    let are_nodes = from.iter().chain(&to).all(|end| (0..nodes.len() as i64).contains(end));
    require(are_nodes, || format!("the ends of its edges to be among its {} nodes", nodes.len()))?;
    let ends = from.into_iter().zip(to).map(|(from, to)| (from as usize, to as usize));
    Ok((Graph::new(nodes.len(), ends), nodes))
}

pub fn area(a: &mut Arguments) -> Result<Constraint> {
    graph(a).map(|(graph, nodes)| connected(&graph, nodes))
}

/// Also takes a Boolean for each edge.
pub fn subgraph(
    a: &mut Arguments,
    state: fn(&Graph, Vec<Expr>, Vec<Expr>) -> Constraint,
) -> Result<Constraint> {
    let (graph, nodes) = graph(a)?;
    Ok(state(&graph, nodes, a.array_of(graph.edges().len(), Bool)?))
}
