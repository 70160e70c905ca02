//! The global constraints that take more than lists of operands, by name.

use csp_core::{self as csp, Constraint, Rectangle, Task, graph};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::callbacks::{call_python, give_up};
use crate::declared;
use crate::held::Slot;
use crate::read::{Memory, Read};

#[pyclass(frozen, module = "csp_core._native")]
pub struct Automaton(csp::Automaton);

#[pymethods]
impl Automaton {
    #[new]
    fn new(start: usize, transitions: Vec<(usize, i64, usize)>, accepting: Vec<usize>) -> Self {
        Self(csp::Automaton::new(start, transitions, accepting))
    }
}

#[pyclass(frozen, module = "csp_core._native")]
pub struct Graph(graph::Graph);

#[pymethods]
impl Graph {
    #[new]
    fn new(node_count: usize, edges: Vec<(usize, usize)>) -> Self {
        Self(graph::Graph::new(node_count, edges))
    }
}

/// `groups` are its lists of operands, and `data` is whatever else it takes.
pub fn global(
    kind: &str,
    groups: &[Vec<Read>],
    data: &Bound<'_, PyAny>,
    new: &mut Memory,
) -> PyResult<Option<Constraint>> {
    let native = |of: &Bound<'_, PyAny>| {
        PyResult::Ok(of.getattr("_native")?.cast_into::<Graph>()?.get().0.clone())
    };
    let graph = || native(data);
    let rows = || data.extract::<Vec<Vec<i64>>>();
    let groups: Vec<&[Read]> = groups.iter().map(Vec::as_slice).collect();
    Ok(Some(match (kind, &groups[..]) {
        ("all_different", &[items]) => csp::all_different(items),
        ("all_different_except", &[items]) => {
            csp::all_different_except(items, crate::terms::domain(data.extract()?))
        }
        ("global_cardinality", &[items, totals]) => {
            csp::global_cardinality(items, data.extract::<Vec<i64>>()?.into_iter().zip(totals))
        }
        ("table", &[items]) => csp::table(items, rows()?),
        ("forbidden", &[items]) => csp::forbidden(items, rows()?),
        ("regular", &[word]) => {
            csp::regular(word, &data.getattr("_native")?.cast_into::<Automaton>()?.get().0)
        }
        ("predicate", &[items]) => predicate(items, new.hold(data)?),
        ("disjunctive", &[starts, durations, ref presences @ ..]) => {
            csp::disjunctive(tasks(starts, durations, presences))
        }
        ("disjunctive_with_setups", &[starts, durations, ref presences @ ..]) => {
            csp::disjunctive_with_setups(tasks(starts, durations, presences), rows()?)
        }
        ("no_overlap", &[all]) => csp::no_overlap(
            all.as_chunks()
                .0
                .iter()
                .map(|[x, y, width, height]| Rectangle::new(x, y, width, height)),
        ),
        ("bin_packing", &[bins, loads]) => {
            csp::bin_packing(bins.iter().zip(data.extract::<Vec<i64>>()?), loads)
        }
        ("routes", &[chosen]) => {
            let (ends, loads): (Vec<_>, Option<(Vec<i64>, _)>) = data.extract()?;
            let arcs = ends.into_iter().zip(chosen).map(|((from, to), chosen)| (from, to, chosen));
            match loads {
                Some((demands, capacity)) => csp::routes_with_capacity(arcs, demands, capacity),
                None => csp::routes(arcs),
            }
        }
        ("cumulative", &[starts, durations, demands, [capacity], ref presences @ ..]) => {
            csp::cumulative(tasks(starts, durations, presences).into_iter().zip(demands), capacity)
        }

        ("connected", &[nodes]) => graph::connected(&graph()?, nodes),
        ("connected_by_edges", &[nodes, edges]) => {
            graph::connected_by_edges(&graph()?, nodes, edges)
        }
        ("single_loop", &[nodes, edges]) => graph::single_loop(&graph()?, nodes, edges),
        ("tree", &[nodes, edges]) => graph::tree(&graph()?, nodes, edges),
        ("path", &[nodes, edges]) => {
            let (graph, from, to): (Bound<'_, PyAny>, _, _) = data.extract()?;
            graph::path(&native(&graph)?, nodes, edges, from, to)
        }
        ("regions", &[labels, sizes]) => graph::regions(&graph()?, labels, sizes),
        ("regions_by_size", &[sizes]) => graph::regions_by_size(&graph()?, sizes),
        _ => return Ok(declared::global(kind, &groups)),
    }))
}

/// There are `presences` if some task is optional.
fn tasks(starts: &[Read], durations: &[Read], presences: &[&[Read]]) -> Vec<Task> {
    let task = |(place, (start, duration))| match presences {
        [presences] => Task::optional(start, duration, &presences[place] as &Read),
        _ => Task::new(start, duration),
    };
    starts.iter().zip(durations).enumerate().map(task).collect()
}

fn predicate(items: &[Read], function: Slot) -> Constraint {
    csp::predicate_slice(items, move |values| {
        call_python(|py| {
            let Some(function) = function.get(py) else { give_up() };
            let answer = function.call1(PyTuple::new(py, values)?)?;
            if answer.is_none() {
                return Err(PyTypeError::new_err(format!(
                    "the predicate {function} returned None for {values:?}, not True or False"
                )));
            }
            answer.is_truthy()
        })
    })
}
