//! Domain consistency for an equation, by trying the assignments of all terms but one.

use super::Linear;
use crate::kernel::{Filter, Propagated, Rest, Store, Var};

/// With more assignments than this to try, the filter waits for the domains to shrink.
const MAX_ASSIGNMENTS: u64 = 1 << 14;

/// Whether following the equation value by value is worth it without being asked.
pub(super) fn is_cheap(linear: &Linear, store: &Store) -> bool {
    linear.vars().any(|var| store.size(var) <= 64)
}

pub(super) struct Supports {
    terms: Vec<(i64, Var)>,
    rhs: i64,
    /// By term: the values that occur in some solution.
    supported: Vec<Vec<i64>>,
}

impl Supports {
    /// `i64` arithmetic must be enough for the equation.
    pub fn new(linear: &Linear) -> Self {
        let supported = vec![Vec::new(); linear.terms.len()];
        Self { terms: linear.terms.to_vec(), rhs: linear.rhs as i64, supported }
    }

    /// Records every way in which the terms from `place` on sum to `total`, and tells whether
    /// there is one. Each level doubles the assignments at least, so it goes 15 deep at most.
    fn collect(&mut self, place: usize, total: i64, store: &Store) -> bool {
        let (coefficient, var) = self.terms[place];
        let known = self.supported[place].len();
        if place + 1 == self.terms.len() {
            let fits = total % coefficient == 0 && store.contains(var, total / coefficient);
            self.supported[place].extend(fits.then_some(total / coefficient));
        } else {
            for value in store.values(var) {
                if self.collect(place + 1, total - coefficient * value, store) {
                    self.supported[place].push(value);
                }
            }
        }
        self.supported[place].len() > known
    }
}

impl Filter for Supports {
    fn run(&mut self, store: &mut Store) -> Propagated {
        self.terms.sort_unstable_by_key(|&(_, var)| (store.size(var), var));
        let tried = &self.terms[..self.terms.len() - 1];
        let assignments = tried.iter().fold(1, |n: u64, term| n.saturating_mul(store.size(term.1)));
        if assignments > MAX_ASSIGNMENTS {
            return Ok(Rest::Fixpoint);
        }
        store.spend(assignments as usize)?;
        let start = tried.partition_point(|term| store.is_fixed(term.1));
        let fixed: i64 = tried[..start].iter().map(|&(c, var)| c * store.min(var)).sum();
        self.supported.iter_mut().for_each(Vec::clear);
        self.collect(start, self.rhs - fixed, store);
        for (&(_, var), values) in self.terms.iter().zip(&mut self.supported).skip(start) {
            values.sort_unstable();
            store.keep_listed(var.into(), values.iter().copied())?;
        }
        Ok(Rest::Fixpoint)
    }
}
