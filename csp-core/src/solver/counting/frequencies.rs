use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::kernel::{Var, View};
use crate::method::Tally;
use crate::solver::solution::{FOREIGN, entry};
use crate::terms::{Lineage, Sorting, assignment};
use crate::{IntVar, Problem, Variable};

/// In how many solutions each variable has each value: see [`frequencies`](crate::Solver::frequencies).
///
/// A variable that a projection leaves out may have no values here. The methods panic if a variable is
/// not one of the compiled model's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frequencies {
    model: Lineage,
    views: Vec<View>,
    total: BigUint,
    counts: BTreeMap<(Var, i64), BigUint>,
}

impl Frequencies {
    pub(super) fn new(problem: &Problem, mut tally: Tally) -> Self {
        if !tally.is_zero() {
            // Each variable that presolve has fixed is a view of this one.
            tally.frequencies.insert((View::constant(0).var, 0), tally.count.clone());
        }
        let (model, views) = (problem.model.lineage().clone(), problem.views.clone());
        Self { model, views, total: tally.count, counts: tally.frequencies }
    }

    /// The number of solutions.
    pub fn total(&self) -> &BigUint {
        &self.total
    }

    /// The number of solutions in which `var` has `value`.
    pub fn of<V: Variable>(&self, var: V, value: V::Value) -> BigUint {
        let (var, value) = assignment((var, value));
        let view = self.view(var);
        self.counts.get(&(view.var, view.inner(value))).cloned().unwrap_or_default()
    }

    /// The same as a share of all solutions, from 0 to 1. With no solution it is 0.
    pub fn share<V: Variable>(&self, var: V, value: V::Value) -> f64 {
        // Either number may be beyond `f64`, so only their leading bits are divided.
        let leading = |number: &BigUint| {
            let dropped = number.bits().saturating_sub(64);
            ((number >> dropped).iter_u64_digits().sum::<u64>() as f64, dropped as f64)
        };
        let (part, whole) = (leading(&self.of(var, value)), leading(&self.total));
        part.0 / whole.0.max(1.0) * (part.1 - whole.1).exp2()
    }

    /// The values that `var` takes, in ascending order, each with its number of solutions. For a
    /// Boolean, see [`BoolVar::var`](crate::BoolVar::var).
    pub fn values(&self, var: IntVar) -> Vec<(i64, &BigUint)> {
        let view = self.view(var);
        let entries = self.counts.range((view.var, i64::MIN)..=(view.var, i64::MAX));
        let mut values: Vec<_> = entries.map(|(key, count)| (view.outer(key.1), count)).collect();
        values.order_by_key(|value| value.0);
        values
    }

    fn view(&self, var: IntVar) -> View {
        *entry(&self.model, &self.views, var).expect(FOREIGN)
    }
}
