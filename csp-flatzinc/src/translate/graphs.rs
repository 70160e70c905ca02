//! The globals on graphs.

use csp_core::graph::Graph;
use csp_core::{Constraint, Expr};

use super::arguments::{Arguments, Result, require};
use crate::program::Type::{Bool, Int};

/// Takes each edge's two ends, counted from 0, and a Boolean for each node and each edge.
pub fn subgraph(
    a: &mut Arguments,
    state: fn(&Graph, Vec<Expr>, Vec<Expr>) -> Constraint,
) -> Result<Constraint> {
    let (from, to, nodes) = (a.fixed_array(Int)?, a.fixed_array(Int)?, a.array(Bool)?);
    let edges = a.array_of(from.len(), Bool)?;
    require(from.len() == to.len(), || "two ends for each edge".to_owned())?;
    let are_nodes = from.iter().chain(&to).all(|end| (0..nodes.len() as i64).contains(end));
    require(are_nodes, || format!("the ends of its edges to be among its {} nodes", nodes.len()))?;
    let ends = from.into_iter().zip(to).map(|(from, to)| (from as usize, to as usize));
    Ok(state(&Graph::new(nodes.len(), ends), nodes, edges))
}
