use smallvec::SmallVec;

use crate::{Domain, Expr, IntVar};

/// A linear expression in which each variable occurs once, in order, and no coefficient is 0.
pub(crate) struct Terms<V> {
    pub terms: SmallVec<[(i128, V); 4]>,
    pub constant: i128,
}

/// Sums within this cannot overflow when two are added or subtracted.
const MAGNITUDE_LIMIT: u128 = 1 << 126;

impl<V: Copy + Ord> Terms<V> {
    pub fn new(mut terms: SmallVec<[(i128, V); 4]>, constant: i128) -> Self {
        terms.sort_by_key(|term| term.1);
        terms.dedup_by(|next, kept| {
            let is_repeat = next.1 == kept.1;
            kept.0 += if is_repeat { next.0 } else { 0 };
            is_repeat
        });
        terms.retain(|term| term.0 != 0);
        Self { terms, constant }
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
    pub fn of(expr: &Expr) -> Self {
        let terms = expr.terms.iter().map(|&(coefficient, var)| (coefficient.into(), var));
        Self::new(terms.collect(), expr.constant.into())
    }
}
