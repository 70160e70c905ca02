//! Narrows the declared domains, so that they get a fitting representation and overflow is judged
//! on the values that can really occur.

use std::ops::RangeInclusive;

use crate::constraints::Rule;
use crate::constraints::linear::{ceil_div, floor_div};
use crate::problem::Deduction;
use crate::terms::{Relation, Test};
use crate::terms::{Terms, term_range};
use crate::{ConstraintId, Domain, Error, IntVar, Model};

/// Only a variable with a wider span than this has its bounds inferred from sums. The store
/// keeps the holes of a narrower one as bits, which is several times faster.
const WIDE: u64 = 1 << 13;
const ROUNDS: usize = 8;
/// Narrowing copies the domain, so doing it to a ragged one again and again would be quadratic.
const MAX_RANGES: usize = 256;

struct Narrowing<'a> {
    domains: &'a mut [Domain],
    deductions: Vec<Deduction>,
}

/// Takes the constraints that the domains now express out of `pending`. No domain becomes empty:
/// a constraint that would empty one stays, and fails at the root.
pub(super) fn narrow(
    model: &Model,
    pending: &mut Vec<ConstraintId>,
    domains: &mut [Domain],
) -> Result<Vec<Deduction>, Error> {
    let constraint = |id: ConstraintId| &model.constraints()[id.index()];
    let mut narrowing = Narrowing { domains, deductions: Vec::new() };
    pending.retain(|&id| match (&constraint(id).rule, &constraint(id).operands[..]) {
        (Rule::Holds(test), [expr]) => !narrowing.fold(&Terms::of(expr), test, id),
        _ => true,
    });

    let mut sums: Vec<_> = (pending.iter())
        .filter(|&&id| constraint(id).scope().any(|var| narrowing.is_wide(var)))
        .filter_map(|&id| Some((id, Terms::of_comparison(constraint(id))?)))
        .collect();
    for _ in 0..ROUNDS {
        let known = narrowing.deductions.len();
        for (id, (sum, relation)) in &sums {
            let defined = matches!(constraint(*id).rule, Rule::Defines);
            let only = constraint(*id).scope().next().filter(|_| defined);
            narrowing.infer(sum, *relation, only, *id);
        }
        if narrowing.deductions.len() == known {
            break;
        }
        // A chain then settles in two rounds, whichever way it was posted.
        sums.reverse();
    }

    // Least values run up a chain, and then greatest values down it.
    let links = super::chains::links(model, pending);
    for (id, sum) in &links {
        narrowing.follow(sum, -1, *id);
    }
    for (id, sum) in links.iter().rev() {
        narrowing.follow(sum, 1, *id);
    }

    for &id in pending.iter().filter(|&&id| matches!(constraint(id).rule, Rule::Defines)) {
        let range = Terms::of(&constraint(id).operands[1]).range(|var| narrowing.domain(var));
        if !range.is_some_and(|(min, max)| super::lower::fits_a_variable(min, max)) {
            return Err(super::overflow(model, id));
        }
    }
    Ok(narrowing.deductions)
}

impl Narrowing<'_> {
    fn domain(&self, var: IntVar) -> &Domain {
        &self.domains[var.index()]
    }

    fn is_wide(&self, var: IntVar) -> bool {
        let (min, max) = self.domain(var).bounds();
        max.abs_diff(min) > WIDE
    }

    /// Tells whether the variable's domain now lies within `allowed`.
    fn restrict(&mut self, var: IntVar, allowed: Domain, cause: ConstraintId) -> bool {
        if self.domain(var).ranges().nth(MAX_RANGES).is_some() {
            return false;
        }
        let narrowed = self.domain(var).intersection(&allowed);
        if narrowed.is_empty() {
            return false;
        }
        if narrowed != *self.domain(var) {
            self.domains[var.index()] = narrowed;
            self.deductions.push(Deduction { var, allowed, cause });
        }
        true
    }

    /// Moves a test of one variable into its domain, and tells whether it did.
    fn fold(&mut self, sum: &Terms<IntVar>, test: &Test, cause: ConstraintId) -> bool {
        let allowed = allowed_by(sum, test, self.domains);
        allowed.is_some_and(|(var, allowed)| self.restrict(var, allowed, cause))
    }

    /// Bounds the term with this sign of a sum that is at most 0.
    fn follow(&mut self, sum: &Terms<IntVar>, sign: i128, cause: ConstraintId) -> Option<bool> {
        let (min, _) = sum.range(|var| self.domain(var))?;
        let &(coefficient, var) = sum.terms.iter().find(|term| term.0.signum() == sign)?;
        let (low, _) = term_range(coefficient, self.domain(var))?;
        Some(self.restrict(var, solve(coefficient, -UNBOUNDED, low - min).into(), cause))
    }

    /// Bounds the wide variables of a sum, or `only` one, by what the other terms leave room for.
    fn infer(
        &mut self,
        sum: &Terms<IntVar>,
        relation: Relation,
        only: Option<IntVar>,
        cause: ConstraintId,
    ) -> Option<()> {
        let (min, max) = sum.range(|var| self.domain(var))?;
        for &(coefficient, var) in &sum.terms {
            if self.is_wide(var) && only.is_none_or(|only| only == var) {
                let (low, high) = term_range(coefficient, self.domain(var))?;
                let least = match relation {
                    Relation::Equal => high - max,
                    Relation::AtMost => low,
                    Relation::Different => return None,
                };
                self.restrict(var, solve(coefficient, least, low - min).into(), cause);
            }
        }
        Some(())
    }
}

/// If a test is of one variable: that, and its values that pass.
pub(crate) fn allowed_by(
    sum: &Terms<IntVar>,
    test: &Test,
    domains: &[Domain],
) -> Option<(IntVar, Domain)> {
    let [(coefficient, var)] = sum.terms[..] else { return None };
    let within =
        |low: i128, high: i128| solve(coefficient, low - sum.constant, high - sum.constant);
    let allowed = match test {
        Test::Compare(Relation::Equal) => within(0, 0).into(),
        Test::Compare(Relation::Different) => Domain::from(within(0, 0)).complement(),
        Test::Compare(Relation::AtMost) => within(-UNBOUNDED, 0).into(),
        Test::In(set) => {
            let ends = set.ranges().map(RangeInclusive::into_inner);
            Domain::from_ranges(ends.map(|(low, high)| within(low.into(), high.into())))
        }
    };
    // A negated set lists the other values of `i64`, and says nothing of those beyond.
    let is_judged = |(min, max): (i128, i128)| {
        matches!(test, Test::Compare(_)) || (min >= i64::MIN.into() && max <= i64::MAX.into())
    };
    sum.range(|var| &domains[var.index()]).is_some_and(is_judged).then_some((var, allowed))
}

/// Beyond any sum that `Terms::range` accepts.
const UNBOUNDED: i128 = 3 << 125;

/// The values `x` of a variable with `low ≤ coefficient · x ≤ high`.
fn solve(coefficient: i128, low: i128, high: i128) -> RangeInclusive<i64> {
    let (low, high) = if coefficient < 0 { (-high, -low) } else { (low, high) };
    Domain::clipped(ceil_div(low, coefficient.abs()), floor_div(high, coefficient.abs()))
}
