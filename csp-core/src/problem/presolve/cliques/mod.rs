//! What constraints over two variables say when they are seen as a graph.

mod cover;
mod disequalities;
mod edges;
mod equivalences;
mod exclusions;

pub(super) use self::disequalities::disequality;
use crate::Problem;

pub(super) fn restate(problem: &mut Problem) {
    disequalities::merge(problem);
    let mut graph = exclusions::Exclusions::new(&problem.constraints, &problem.domains);
    if graph.as_ref().is_some_and(|graph| equivalences::substitute(graph, &mut problem.constraints))
    {
        graph = exclusions::Exclusions::new(&problem.constraints, &problem.domains);
    }
    graph.inspect(|graph| cover::cover(graph, &graph.seeds, &mut problem.constraints));
}
