//! Domain consistency for an equation, by trying the assignments of all terms but one.

use super::form::Linear;
use super::reasons::Demand;
use super::term::Term;
use crate::kernel::{Filter, Inequality, Literal, Peak, Propagated, Reason, Rest, Store};
use crate::terms::Sorting;

/// With more assignments than this to try, the filter waits for the domains to shrink.
const MAX_ASSIGNMENTS: u64 = 1 << 14;

/// Whether following the equation value by value is worth it without being asked.
pub(super) fn is_cheap(linear: &Linear, store: &Store) -> bool {
    linear.vars().any(|var| store.size(var) <= 64)
}

pub(super) struct Supports {
    terms: Box<[Term]>,
    rhs: i64,
    /// By term: the values that occur in some solution.
    supported: Vec<Vec<i64>>,
    peak: Peak,
}

impl Supports {
    /// `i64` arithmetic must be enough for the equation.
    pub fn new(linear: &Linear) -> Self {
        let supported = vec![Vec::new(); linear.terms.len()];
        Self {
            terms: Term::all_of(linear),
            rhs: linear.rhs as i64,
            supported,
            peak: Peak::default(),
        }
    }

    /// Records every way in which the terms from `place` on sum to `total`, and tells whether
    /// there is one. Each level doubles the assignments at least, so it goes 15 deep at most.
    fn collect(&mut self, place: usize, total: i64, store: &Store) -> bool {
        let Term { coefficient, var } = self.terms[place];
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

    /// Cites the domain of one of two terms, and the lack of a partner for each of its values.
    fn cite_unmatched(&self, reason: &mut Reason) -> Option<()> {
        let mut pair: [Term; 2] = self.terms[..].try_into().ok()?;
        pair.order_by_key(|term| reason.max(term.var) - reason.min(term.var));
        let [own, other] = pair;
        reason.cite_domain(own.var);
        let mut from = i64::MIN;
        for _ in 0..=MAX_ASSIGNMENTS {
            let Some(value) = reason.first_from(own.var, from) else { return Some(()) };
            let rest = self.rhs - own.coefficient * value;
            if rest % other.coefficient == 0 {
                let partner = rest / other.coefficient;
                if reason.contains(other.var, partner) {
                    return None;
                }
                reason.cite(Literal::different(other.var, partner));
            }
            from = value + 1;
        }
        None
    }
}

impl Filter for Supports {
    fn run(&mut self, store: &mut Store) -> Propagated {
        self.terms.order_by_key(|term| (store.size(term.var), term.var));
        let tried = &self.terms[..self.terms.len() - 1];
        let assignments =
            tried.iter().fold(1, |n: u64, term| n.saturating_mul(store.size(term.var)));
        if assignments > MAX_ASSIGNMENTS {
            return Ok(Rest::Fixpoint);
        }
        store.spend(assignments as usize)?;
        let start = tried.partition_point(|term| store.is_fixed(term.var));
        let fixed: i64 =
            tried[..start].iter().map(|term| term.coefficient * store.min(term.var)).sum();
        self.supported.iter_mut().for_each(Vec::clear);
        self.collect(start, self.rhs - fixed, store);
        let listed: usize = self.supported[start..].iter().map(Vec::capacity).sum();
        store.reserve_scratch(&mut self.peak, size_of::<i64>() * listed)?;
        for (term, values) in self.terms.iter().zip(&mut self.supported).skip(start) {
            values.sort_unstable();
            store.keep_listed(term.var.into(), values.iter().copied())?;
        }
        Ok(Rest::Fixpoint)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let by_bounds = Demand::equation(&self.terms, self.rhs).refute(reason);
        by_bounds.or_else(|| self.cite_unmatched(reason))
    }

    fn inequality(&self, bound: Literal, _: &Store) -> Option<Inequality> {
        Demand::equation(&self.terms, self.rhs).inequality(bound)
    }
}
