use smallvec::SmallVec;

use super::{Atom, Call, Expr, Function, Walk};
use crate::terms::{Domain, IntVar, Sorting};

/// A linear expression in which each variable occurs once, in order, and no coefficient is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Terms<V> {
    pub terms: SmallVec<[(i128, V); 1]>,
    pub constant: i128,
}

/// Sums within this cannot overflow when two are added or subtracted.
const MAGNITUDE_LIMIT: u128 = 1 << 126;

impl<V: Copy + Ord> Terms<V> {
    pub fn new(mut terms: SmallVec<[(i128, V); 1]>, constant: i128) -> Self {
        if terms.is_sorted_by(|a, b| a.1 < b.1) && terms.iter().all(|term| term.0 != 0) {
            return Self { terms, constant };
        }
        terms.order_by_key(|term| term.1);
        terms.dedup_by(|next, kept| {
            let is_repeat = next.1 == kept.1;
            kept.0 = kept.0.saturating_add(if is_repeat { next.0 } else { 0 });
            is_repeat
        });
        terms.retain(|term| term.0 != 0);
        Self { terms, constant }
    }

    pub fn constant(constant: i128) -> Self {
        Self { terms: SmallVec::new(), constant }
    }

    /// The variable, if there is just one.
    pub fn only(&self) -> Option<V> {
        if let [(_, var)] = self.terms[..] { Some(var) } else { None }
    }

    pub fn negated(mut self) -> Self {
        self.terms.iter_mut().for_each(|term| term.0 = -term.0);
        Self { constant: -self.constant, ..self }
    }

    /// Unless a number leaves `i64`.
    pub fn scaled(&self, factor: i128) -> Option<Self> {
        let times =
            |it: i128| it.checked_mul(factor).filter(|it| it.unsigned_abs() <= i64::MAX as u128);
        let terms = self.terms.iter().map(|&(own, var)| Some((times(own)?, var)));
        Some(Self::new(terms.collect::<Option<_>>()?, times(self.constant)?))
    }

    pub fn plus_constant(self, constant: i128) -> Self {
        Self { constant: self.constant + constant, ..self }
    }

    /// Adds up sums whose numbers are far from the ends of `i128`.
    pub fn total<'a>(sums: impl IntoIterator<Item = &'a Self>) -> Self
    where
        V: 'a,
    {
        let (mut terms, mut constant) = (SmallVec::new(), 0);
        for sum in sums {
            terms.extend_from_slice(&sum.terms);
            constant += sum.constant;
        }
        Self::new(terms, constant)
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self::total([self, &other.clone().negated()])
    }

    /// Its value, given each variable's, for a sum that cannot overflow.
    pub fn value(&self, of: impl Fn(V) -> i128) -> i128 {
        self.terms.iter().fold(self.constant, |total, &(factor, var)| total + factor * of(var))
    }

    /// The least and greatest value, unless some partial sum could come near the ends of `i128`.
    pub fn range<'a>(&self, domain_of: impl Fn(V) -> &'a Domain) -> Option<(i128, i128)> {
        let (mut min, mut max) = (self.constant, self.constant);
        let mut magnitude = self.constant.unsigned_abs();
        for &(coefficient, var) in &self.terms {
            let (low, high) = term_range(coefficient, domain_of(var))?;
            magnitude = magnitude.checked_add(low.unsigned_abs().max(high.unsigned_abs()))?;
            (min, max) = (min.checked_add(low)?, max.checked_add(high)?);
        }
        (magnitude < MAGNITUDE_LIMIT).then_some((min, max))
    }
}

pub(crate) fn term_range(coefficient: i128, domain: &Domain) -> Option<(i128, i128)> {
    let (min, max) = domain.bounds();
    let ends = (coefficient.checked_mul(min.into())?, coefficient.checked_mul(max.into())?);
    Some((ends.0.min(ends.1), ends.0.max(ends.1)))
}

impl Terms<IntVar> {
    /// Unless the expression is not linear.
    pub fn of(expr: &Expr) -> Option<Self> {
        let (sum, calls) = Self::and_calls(expr);
        calls.is_empty().then_some(sum)
    }

    /// The linear part of an expression, and its other terms in the order that they were written.
    pub fn and_calls(expr: &Expr) -> (Self, Vec<(i128, &Call)>) {
        let walk = Walk::through([expr], |call| call.function == Function::Sum);
        let (mut terms, mut factors) = (SmallVec::new(), vec![0_i128; walk.calls.len()]);
        let mut constant = 0_i128;
        let mut add = |factors: &mut [i128], sum: &Expr, factor: i128| {
            constant = constant.saturating_add(factor.saturating_mul(sum.constant.into()));
            for (coefficient, atom) in &sum.terms {
                let coefficient = factor.saturating_mul((*coefficient).into());
                match atom {
                    Atom::Var(var) => terms.push((coefficient, *var)),
                    Atom::Call(call) => {
                        let total = &mut factors[walk.place(call)];
                        *total = total.saturating_add(coefficient);
                    }
                }
            }
        };
        add(&mut factors, expr, 1);
        for (place, call) in walk.calls.iter().enumerate().rev() {
            if call.function == Function::Sum {
                let factor = factors[place];
                add(&mut factors, &call.operands[0], factor);
            }
        }
        let calls = factors.into_iter().zip(walk.calls).filter(|it| it.1.function != Function::Sum);
        (Self::new(terms, constant), calls.collect())
    }
}
