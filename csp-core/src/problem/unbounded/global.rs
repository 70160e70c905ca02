//! Lets a global's own propagators narrow operands that have no bounds.
//!
//! They run alone, on the widest domains that there are. A bound that they leave near the end of
//! those is only a trace of it.

use std::sync::Arc;

use super::span::Span;
use crate::constraints::{Constraint, Global, Rule};
use crate::kernel::NoHook;
use crate::problem::graph::Sum;
use crate::terms::{Map, Meter};
use crate::{Domain, Model};

/// A bound up to this magnitude is the constraint's own.
const TRUSTED: i128 = Domain::MAX as i128 / 2;
/// Ample to bound the operands, and an end to bounds that creep.
const WORK_PER_OPERAND: u64 = 1 << 10;

/// Spans that hold the operands in every solution. `None` if nothing is learned.
pub(super) fn narrow(
    global: &Arc<dyn Global>,
    operands: &[Sum],
    spans: &[Span],
) -> Option<Vec<Span>> {
    let (mut alone, mut copies) = (Model::new(), Map::default());
    let copy = |(operand, &[min, max]): (&Sum, &Span)| {
        let range = Domain::clipped(min.unwrap_or(i128::MIN), max.unwrap_or(i128::MAX));
        // A repeated operand stays one variable, so that a square is known for one.
        let key = (operand.terms.clone(), operand.constant);
        *copies.entry(key).or_insert_with(|| alone.int_var(range))
    };
    let vars: Vec<_> = operands.iter().zip(spans).map(copy).collect();
    alone.post(Constraint::new(Rule::Global(Arc::clone(global)), &vars));

    let problem = alone.compile().ok()?;
    let budget = Meter::with_budget(WORK_PER_OPERAND * vars.len() as u64);
    let mut network = problem.network(budget);
    if network.propagate(&mut NoHook).is_err() && network.store.meter.stopped().is_none() {
        // With numbers near the end of the domains, the solutions may just lie further out.
        let total: f64 = spans.iter().flatten().flatten().map(|&end| (end as f64).abs()).sum();
        return (total <= TRUSTED as f64).then(|| vec![[Some(1), Some(0)]; vars.len()]);
    }
    let found = vars.iter().map(|var| {
        let (min, max) = network.store.bounds(problem.views[var.index()]);
        [min, max].map(|end| Some(i128::from(end)).filter(|end| end.abs() <= TRUSTED))
    });
    Some(found.collect())
}
