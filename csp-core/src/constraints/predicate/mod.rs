//! A constraint given by a closure.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use smallvec::SmallVec;

use super::widening::cite_needed;
use super::{Constraint, Global};
use crate::Expr;
use crate::kernel::{
    Change, Conflict, Filter, Installer, Peak, Priority, Propagated, Reason, Rest, Store, Var, View,
};
use crate::terms::ascending;

/// With at most this many assignments left, each value is tried for a support.
const MAX_ASSIGNMENTS: u64 = 1 << 12;
/// The last open variable has its values tried if there are at most this many.
const MAX_VALUES: u64 = 1 << 16;

/// `holds` is true of the values of `items`. It must give the same answer for the same values.
///
/// Once the items have at most 4,096 assignments left, or one variable with at most 65,536 values,
/// every value that cannot make it true is removed.
///
/// ```
/// use csp_core::{Model, predicate};
///
/// let mut model = Model::new();
/// let sides = model.int_vars(1..=12);
/// model.post(predicate(sides, |[a, b, c]| a < b && a * a + b * b == c * c));
/// assert_eq!(model.compile()?.solutions().count(), 2);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn predicate<const N: usize>(
    items: [impl Into<Expr>; N],
    holds: impl Fn([i64; N]) -> bool + Send + Sync + 'static,
) -> Constraint {
    predicate_slice(items, move |values| holds(std::array::from_fn(|place| values[place])))
}

/// Like [`predicate`], for any number of items.
///
/// ```
/// use csp_core::{Model, predicate_slice};
///
/// let mut model = Model::new();
/// let cage = model.int_var_vec(3, 1..=6);
/// model.post(predicate_slice(&cage, |values| values.iter().product::<i64>() == 4));
/// assert_eq!(model.compile()?.solutions().count(), 6);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn predicate_slice(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    holds: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
) -> Constraint {
    Constraint::global(Predicate { holds }, items)
}

struct Predicate<F> {
    holds: F,
}

impl<F: Fn(&[i64]) -> bool + Send + Sync + 'static> Global for Predicate<F> {
    fn kind(&self) -> &'static str {
        "predicate"
    }

    fn is_opaque(&self) -> bool {
        true
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        (self.holds)(values)
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let vars = ascending(views.iter().map(|view| view.var));
        let operands = views.iter().map(|&view| (view, vars.partition_point(|&it| it < view.var)));
        let filter = SupportSearch {
            predicate: self,
            operands: operands.collect(),
            wheels: vars.iter().map(|&var| Wheel { var, values: Vec::new(), at: 0 }).collect(),
            tuple: vec![0; views.len()],
            peak: Peak::default(),
        };
        installer.add(Priority::Last, filter).watch(&vars, Change::Domain);
    }
}

/// One variable of an odometer that runs through the assignments.
struct Wheel {
    var: Var,
    /// Each value, and whether it is known to have a support.
    values: Vec<(i64, bool)>,
    at: usize,
}

impl Wheel {
    /// Moves on, and tells whether that was possible without starting over.
    fn turn(&mut self) -> bool {
        self.at = if self.at + 1 < self.values.len() { self.at + 1 } else { 0 };
        self.at > 0
    }
}

struct SupportSearch<F> {
    predicate: Arc<Predicate<F>>,
    /// Each operand, and the wheel of its variable.
    operands: Box<[(View, usize)]>,
    wheels: Box<[Wheel]>,
    tuple: Vec<i64>,
    peak: Peak,
}

impl<F: Fn(&[i64]) -> bool> SupportSearch<F> {
    /// Turns all wheels but `held` until the predicate holds, and marks the values they then show.
    fn find_support(&mut self, held: Option<usize>, store: &mut Store) -> Result<bool, Conflict> {
        loop {
            // The closure may well be slower than an elementary step.
            store.spend(32 + self.tuple.len())?;
            for (value, &(view, wheel)) in self.tuple.iter_mut().zip(&self.operands) {
                let Wheel { values, at, .. } = &self.wheels[wheel];
                *value = view.outer(values[*at].0);
            }
            if (self.predicate.holds)(&self.tuple) {
                break;
            }
            let mut wheels = self.wheels.iter_mut().enumerate();
            if !wheels.any(|(place, wheel)| Some(place) != held && wheel.turn()) {
                return Ok(false);
            }
        }
        for wheel in &mut self.wheels {
            wheel.values[std::mem::take(&mut wheel.at)].1 = true;
        }
        Ok(true)
    }
}

impl<F: Fn(&[i64]) -> bool + Send + Sync> Filter for SupportSearch<F> {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let sizes = self.wheels.iter().map(|wheel| store.size(wheel.var));
        let is_last = sizes.clone().filter(|&size| size > 1).count() <= 1;
        if sizes.fold(1, u64::saturating_mul) > if is_last { MAX_VALUES } else { MAX_ASSIGNMENTS } {
            return Ok(Rest::Fixpoint);
        }
        for wheel in &mut self.wheels {
            wheel.at = 0;
            wheel.values.clear();
            wheel.values.extend(store.values(wheel.var).map(|value| (value, false)));
        }
        let listed: usize = self.wheels.iter().map(|wheel| wheel.values.capacity()).sum();
        store.reserve_scratch(&mut self.peak, size_of::<(i64, bool)>() * listed)?;
        if !self.find_support(None, store)? {
            return Err(Conflict);
        }
        for held in 0..self.wheels.len() {
            for at in 0..self.wheels[held].values.len() {
                let (value, is_supported) = self.wheels[held].values[at];
                self.wheels[held].at = at;
                if !is_supported && !self.find_support(Some(held), store)? {
                    store.remove(self.wheels[held].var, value)?;
                }
            }
            self.wheels[held].at = 0;
            self.wheels[held].values.retain(|&(_, is_supported)| is_supported);
        }
        Ok(if is_last { Rest::Entailed } else { Rest::Fixpoint })
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let vars: SmallVec<[View; 8]> = self.wheels.iter().map(|wheel| wheel.var.into()).collect();
        let holds = |values: &[i64]| {
            let tuple = self.operands.iter().map(|&(view, wheel)| view.outer(values[wheel]));
            (self.predicate.holds)(&tuple.collect::<SmallVec<[_; 8]>>())
        };
        cite_needed(&vars, holds, reason)
    }
}
