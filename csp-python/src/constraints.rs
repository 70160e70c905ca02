//! The global constraints, by name.

use csp_core::{self as csp, BoolVar, Constraint, Expr, Task, graph};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::callbacks::{call_python, give_up};
use crate::held::Slot;
use crate::model::Model;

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

/// `groups` are its lists of operands, `presences` are its tasks', and `data` is whatever else it takes.
pub fn global(
    model: &mut Model,
    kind: &str,
    groups: &[Vec<Expr>],
    presences: &[Option<BoolVar>],
    data: &Bound<'_, PyAny>,
) -> PyResult<Constraint> {
    let graph = || PyResult::Ok(&data.cast::<Graph>()?.get().0);
    let rows = || data.extract::<Vec<Vec<i64>>>();
    let groups: Vec<&[Expr]> = groups.iter().map(Vec::as_slice).collect();
    Ok(match (kind, &groups[..]) {
        ("all_different", &[items]) => csp::all_different(items),
        ("all_different_except", &[items]) => {
            csp::all_different_except(items, crate::terms::domain(data.extract()?))
        }
        ("global_cardinality", &[items, totals]) => {
            csp::global_cardinality(items, data.extract::<Vec<i64>>()?.into_iter().zip(totals))
        }
        ("inverse", &[forward, backward]) => csp::inverse(forward, backward),
        ("circuit", &[next]) => csp::circuit(next),
        ("subcircuit", &[next]) => csp::subcircuit(next),
        ("table", &[items]) => csp::table(items, rows()?),
        ("forbidden", &[items]) => csp::forbidden(items, rows()?),
        ("lex_less", &[left, right]) => csp::lex_less(left, right),
        ("lex_at_most", &[left, right]) => csp::lex_at_most(left, right),
        ("regular", &[word]) => csp::regular(word, &data.cast::<Automaton>()?.get().0),
        ("predicate", &[items]) => predicate(items, model.hold(data)?),
        ("disjunctive", &[starts, durations]) => {
            csp::disjunctive(tasks(starts, durations, presences))
        }
        ("cumulative", &[starts, durations, demands, [capacity]]) => {
            csp::cumulative(tasks(starts, durations, presences).zip(demands), capacity)
        }

        ("abs", [[x], [result]]) => csp::abs(x, result),
        ("times", [[x, y], [result]]) => csp::times(x, y, result),
        ("div", [[x, y], [result]]) => csp::div(x, y, result),
        ("rem", [[x, y], [result]]) => csp::modulo(x, y, result),
        ("pow", [[x, y], [result]]) => csp::pow(x, y, result),
        ("minimum", &[items, [result]]) => csp::minimum(items, result),
        ("maximum", &[items, [result]]) => csp::maximum(items, result),
        ("count", [[value, items @ ..], [result]]) => csp::count(items, value, result),
        ("element", [[index, items @ ..], [result]]) => csp::element(items, index, result),

        ("connected", &[nodes]) => graph::connected(graph()?, nodes),
        ("connected_by_edges", &[nodes, edges]) => {
            graph::connected_by_edges(graph()?, nodes, edges)
        }
        ("single_loop", &[nodes, edges]) => graph::single_loop(graph()?, nodes, edges),
        ("tree", &[nodes, edges]) => graph::tree(graph()?, nodes, edges),
        ("path", &[nodes, edges]) => {
            let (graph, from, to): (Bound<'_, Graph>, _, _) = data.extract()?;
            graph::path(&graph.get().0, nodes, edges, from, to)
        }
        ("regions", &[labels, sizes]) => graph::regions(graph()?, labels, sizes),
        ("regions_by_size", &[sizes]) => graph::regions_by_size(graph()?, sizes),
        _ => return Err(PyValueError::new_err(format!("no {kind} takes these operands"))),
    })
}

fn tasks(
    starts: &[Expr],
    durations: &[Expr],
    presences: &[Option<BoolVar>],
) -> impl Iterator<Item = Task> {
    starts.iter().zip(durations).zip(presences).map(
        |((start, duration), presence)| match presence {
            Some(presence) => Task::optional(start, duration, *presence),
            None => Task::new(start, duration),
        },
    )
}

fn predicate(items: &[Expr], function: Slot) -> Constraint {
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
