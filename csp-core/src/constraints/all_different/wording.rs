//! Words for all-different.

use std::collections::HashMap;

use crate::constraints::Why;
use crate::terms::Terms;
use crate::terms::words::{all_of, values};
use crate::{Domain, Expr, IntVar};

/// Looking for a crowd takes quadratic time, and failures are put in words as the search goes.
const MOST_SURVEYED: usize = 256;

/// Operands that all lie within a range, and are at least as many as its values.
struct Crowd<'a> {
    members: Vec<&'a Expr>,
    room: Domain,
}

impl Why<'_> {
    pub(in crate::constraints) fn distinct_fails(&self, operands: &[Expr]) -> Option<String> {
        let mut holders = HashMap::new();
        let clash = operands.iter().find_map(|expr| {
            let value = self.fixed(expr)?;
            let pair = all_of([holders.insert(value, expr)?, expr], |it| self.words.expr(it));
            Some(format!("{pair} would both be {value}"))
        });
        clash.or_else(|| {
            let Crowd { members, room } = self.crowd(operands, 1, |_| true)?;
            let (count, names) = (members.len(), all_of(members, |it| self.words.expr(it)));
            Some(format!(
                "{names} need {count} different values, but can only be {}",
                values(&room)
            ))
        })
    }

    pub(in crate::constraints) fn distinct_prunes(
        &self,
        operands: &[Expr],
        var: IntVar,
        left: &Domain,
    ) -> Option<String> {
        let own = operands.iter().find(|&expr| *expr == Expr::from(var))?;
        let removed = self.domains[var.index()].difference(left);
        let holders: Vec<_> = (operands.iter())
            .filter_map(|expr| Some((expr, self.fixed(expr)?)))
            .filter(|&(_, value)| removed.contains(value))
            .collect();
        let rest = removed.difference(&holders.iter().map(|&(_, value)| value).collect());
        let say = |&(expr, value): &(&Expr, i64)| format!("{} is {value}", self.words.expr(expr));
        let mut reasons: Vec<_> = holders.iter().map(say).collect();
        if !rest.is_empty() {
            let explains =
                |it: &Crowd| !it.members.contains(&own) && rest.difference(&it.room).is_empty();
            let Crowd { members, room } = self.crowd(operands, 0, explains)?;
            let names = all_of(members, |it| self.words.expr(it));
            reasons.push(format!("{names} use up {}", values(&room).replace(" or ", " and ")));
        }
        Some(all_of(reasons, |reason| reason))
    }

    fn fixed(&self, expr: &Expr) -> Option<i64> {
        self.bounds(expr).filter(|(min, max)| min == max).map(|(value, _)| value)
    }

    fn bounds(&self, expr: &Expr) -> Option<(i64, i64)> {
        let terms = Terms::of(expr);
        let (min, max) = terms.range(|var| &self.domains[var.index()])?;
        Some((min.try_into().ok()?, max.try_into().ok()?))
    }

    /// The smallest crowd that suits, and has so many more members than values.
    fn crowd<'e>(
        &self,
        operands: &'e [Expr],
        excess: u64,
        suits: impl Fn(&Crowd) -> bool,
    ) -> Option<Crowd<'e>> {
        if operands.len() > MOST_SURVEYED {
            return None;
        }
        let mut ranges: Vec<_> =
            operands.iter().filter_map(|it| Some((self.bounds(it)?, it))).collect();
        ranges.sort_by_key(|&((_, max), _)| max);
        let from = |low: i64| {
            let mut members = Vec::new();
            ranges.iter().filter(|((min, _), _)| *min >= low).find_map(|&((_, high), expr)| {
                members.push(expr);
                let is_full = members.len() as u64 > high.abs_diff(low).saturating_add(excess);
                is_full
                    .then(|| Crowd { members: members.clone(), room: (low..=high).into() })
                    .filter(&suits)
            })
        };
        let crowds = ranges.iter().filter_map(|&((low, _), _)| from(low));
        let mut smallest = crowds.min_by_key(|crowd| crowd.members.len())?;
        smallest.members.sort_by_key(|expr| expr.terms.first().map(|term| term.1));
        Some(smallest)
    }
}
