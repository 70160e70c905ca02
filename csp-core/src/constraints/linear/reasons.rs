//! Why a linear constraint, or its negation, cannot hold.

use smallvec::SmallVec;

use super::number::Number;
use super::term::Term;
use crate::kernel::{Inequality, Literal, Reason, Sense, View};
use crate::terms::{Relation, Sorting};

/// `Σ terms` in some relation to `rhs`, as a propagator enforces it.
pub(super) struct Demand<'a, N> {
    pub terms: &'a [Term],
    pub relation: Relation,
    pub rhs: N,
    /// If not, it is the negation that is enforced.
    pub holds: bool,
}

impl<'a, N: Number> Demand<'a, N> {
    pub fn equation(terms: &'a [Term], rhs: N) -> Self {
        Self { terms, relation: Relation::Equal, rhs, holds: true }
    }

    pub fn refute(&self, reason: &mut Reason) -> Option<()> {
        let rhs = self.rhs;
        match (self.relation, self.holds) {
            (Relation::AtMost, true) => self.exceeds(1, rhs, reason),
            (Relation::AtMost, false) => self.exceeds(-1, -rhs - N::from(1), reason),
            (Relation::Equal, true) | (Relation::Different, false) => {
                self.exceeds(1, rhs, reason).or_else(|| self.exceeds(-1, -rhs, reason))
            }
            _ => self.hits(reason),
        }
    }

    /// Cites why `sign · Σ terms > limit`.
    fn exceeds(&self, sign: i64, limit: N, reason: &mut Reason) -> Option<()> {
        let mut raised = SmallVec::<[_; 16]>::new();
        let mut slack = -limit - N::from(1);
        for term in self.terms {
            let view = View::signed(term.var, (term.coefficient < 0) != (sign < 0));
            let (size, min) = (term.coefficient.abs(), reason.min(view));
            slack = slack + N::from(size) * min.into();
            let steps = N::from(min) - reason.root_bounds(view).0.into();
            if steps > N::from(0) {
                raised.push((steps * size.into(), size.into(), Literal::at_least(view, min)));
            }
        }
        (slack >= N::from(0)).then(|| cite_enough(&mut raised, slack, reason))
    }

    /// Cites why `Σ terms = rhs`.
    fn hits(&self, reason: &mut Reason) -> Option<()> {
        let mut total = N::from(0);
        for term in self.terms {
            let value = reason.value(term.var)?;
            reason.cite(Literal::equal(term.var, value));
            total = total + N::from(term.coefficient) * value.into();
        }
        (total == self.rhs).then_some(())
    }

    /// See [`Filter::inequality`](crate::kernel::Filter::inequality).
    pub fn inequality(&self, bound: Literal) -> Option<Inequality> {
        let rhs: i128 = self.rhs.into();
        let moved = self.terms.iter().find(|term| term.var == bound.var)?;
        let is_capped = (moved.coefficient > 0) == (bound.sense == Sense::AtMost);
        let (sign, limit) = match (self.relation, self.holds) {
            (Relation::AtMost, true) => (1, rhs),
            (Relation::AtMost, false) => (-1, -rhs - 1),
            (Relation::Equal, false) | (Relation::Different, true) => return None,
            _ if is_capped => (1, rhs),
            _ => (-1, -rhs),
        };
        let terms = self.terms.iter().map(|term| (sign * i128::from(term.coefficient), term.var));
        Some(Inequality { terms: terms.collect(), limit, conditions: Vec::new() })
    }
}

/// Each literal raises a sum above its least at the root by so much in all, and by so much for each
/// step of its value. Cites enough of them to lose no more than `slack`.
#[inline]
pub(crate) fn cite_enough<N: Number>(
    raised: &mut [(N, N, Literal)],
    mut slack: N,
    reason: &mut Reason,
) {
    // Dropping the smallest first drops the most. What slack is left weakens the others.
    if raised.iter().any(|it| it.0 <= slack) {
        raised.order_by_key(|it| it.0);
    }
    for &mut (rise, step, mut literal) in raised {
        if reason.subject() == Some(literal.var) {
            // What is supposed costs nothing to cite.
        } else if rise <= slack {
            slack = slack - rise;
            continue;
        } else if step <= slack {
            let steps = if literal.sense == Sense::AtLeast { -slack } else { slack } / step;
            (literal.value, slack) = ((N::from(literal.value) + steps).into() as i64, slack % step);
        }
        reason.cite(literal);
    }
}

/// Cites why two views share no value.
pub(super) fn cite_disjoint(x: View, y: View, reason: &mut Reason) -> Option<()> {
    // What is supposed of the subject is free, so as little as can be is asked of the other.
    let (x, y) = if reason.subject() == Some(y.var) { (y, x) } else { (x, y) };
    let (own, other) = (reason.bounds(x), reason.bounds(y));
    if own.0 == own.1 {
        return (!reason.contains(y, own.0)).then(|| {
            reason.cite(Literal::equal(x, own.0));
            reason.cite(Literal::different(y, own.0));
        });
    }
    if other.0 == other.1 && (own.0..=own.1).contains(&other.0) {
        return (!reason.contains(x, other.0)).then(|| {
            reason.cite(Literal::equal(y, other.0));
            reason.cite(Literal::different(x, other.0));
        });
    }
    // Each step crosses the longer of the two gaps that start at `from`.
    let mut from = i64::MIN;
    while from != i64::MAX {
        let [a, b] = [x, y].map(|view| reason.first_from(view, from).unwrap_or(i64::MAX));
        let (view, next) = match b {
            _ if a >= b => (x, a),
            i64::MAX => (y, b),
            _ => (y, b.min(own.1 + 1)),
        };
        if next == from {
            return None;
        }
        reason.cite_absent(view, from, next - 1);
        from = next;
    }
    Some(())
}
