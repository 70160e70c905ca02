//! What depends on one small variable alone is worked out for each of its values, which leaves
//! nothing of its spelling: `x = 1 or x = 2` is a membership, and `Σ v·(x = v)` is `x`.

use smallvec::{SmallVec, smallvec};

use super::{Graph, Slot, Sole, Sum, slots};
use crate::Domain;
use crate::terms::{Function, Sorting};

impl Graph {
    /// Of terms with a sole variable, when that has this value. There is none after an overflow.
    fn value_at(&self, terms: &[(i128, Slot)], constant: i128, value: i64) -> Option<i128> {
        terms.iter().try_fold(constant, |total, &(factor, slot)| {
            let own = match self.node(slot) {
                Some(node) => self.result_at(&node.function, &node.operands, value)?,
                None => value.into(),
            };
            total.checked_add(factor.checked_mul(own)?)
        })
    }

    fn result_at(&self, function: &Function, operands: &[Sum], value: i64) -> Option<i128> {
        let values = operands.iter().map(|it| self.value_at(&it.terms, it.constant, value));
        function.apply(&values.collect::<Option<SmallVec<[_; 4]>>>()?).ok()
    }

    /// For a number that takes several steps from one small variable: that, and the number for each
    /// value between its bounds. A missing value repeats the first.
    pub fn as_lookup(&self, slot: Slot) -> Option<(Slot, Vec<i64>)> {
        let (Sole(var, _), node) = (self.sole(slot)?, self.node(slot)?);
        let is_step = |it: Slot| {
            self.node(it).is_some_and(|it| !it.function.is_truth() && it.function != Function::Sum)
        };
        (is_step(slot) && slots(&node.operands).any(is_step)).then_some(())?;
        let (domain, (min, max)) = (self.domain(var), self.domain(var).bounds());
        let at = |value| {
            let result = self.result_at(
                &node.function,
                &node.operands,
                if domain.contains(value) { value } else { min },
            )?;
            i32::try_from(result).ok().map(i64::from)
        };
        Some((var, (min..=max).map(at).collect::<Option<_>>()?))
    }

    /// The literal for a truth value, if it depends on one small variable.
    pub(super) fn as_membership(&mut self, function: &Function, operands: &[Sum]) -> Option<Sum> {
        let Sole(var, _) = self.sole_among(function, operands)?;
        let mut allowed = Vec::new();
        for value in self.domain(var).iter() {
            allowed.extend((self.result_at(function, operands, value)? == 1).then_some(value));
        }
        Some(self.membership(var, &allowed.into()))
    }

    /// The sum with one term for any several nodes that depend on the same variable alone.
    pub(super) fn gathered(&mut self, sum: Sum) -> Sum {
        let nodes = &sum.terms[sum.terms.partition_point(|term| self.is_var(term.1))..];
        if nodes.len() < 2 {
            return sum;
        }
        let var_of = |term: &(i128, Slot)| self.sole(term.1).map(|it| it.0);
        let mut terms = Vec::from_iter(sum.terms.iter().map(|term| (var_of(term), *term)));
        terms.order_by_key(|it| it.0);
        let mut parts = vec![Sum::constant(sum.constant)];
        for group in terms.chunk_by(|a, b| a.0 == b.0) {
            let terms: SmallVec<[(i128, Slot); 1]> = group.iter().map(|it| it.1).collect();
            let is_several = terms.iter().filter(|term| !self.is_var(term.1)).count() > 1;
            let one = group[0].0.filter(|_| is_several).and_then(|var| {
                self.function_of(var, |graph, value| graph.value_at(&terms, 0, value))
            });
            parts.push(one.unwrap_or(Sum { terms, constant: 0 }));
        }
        Sum::total(&parts)
    }

    /// A function of a small variable, given by its values, as a line, a step or a list.
    pub fn function_of(
        &mut self,
        var: Slot,
        of: impl Fn(&Self, i64) -> Option<i128>,
    ) -> Option<Sum> {
        self.sole(var)?;
        let at = |value| Some((value, i32::try_from(of(self, value)?).ok()?.into()));
        let points: Vec<(i64, i64)> = self.domain(var).iter().map(at).collect::<Option<_>>()?;
        let ((first, base), (last, top)) = (points[0], points[points.len() - 1]);
        let slope = (top - base) / (last - first).max(1);
        let place = Sum::from(var).plus_constant(-i128::from(first));
        let times =
            |factor: i64, view: Sum| Some(view.scaled(factor.into())?.plus_constant(base.into()));
        if points.iter().all(|&(x, y)| y - base == slope * (x - first)) {
            return times(slope, place);
        }
        let others = || points.iter().filter(|point| point.1 != base);
        let step = others().next()?.1;
        if others().all(|point| point.1 == step) {
            let literal = self.membership(var, &others().map(|point| point.0).collect::<Domain>());
            return times(step - base, literal);
        }
        let mut list: SmallVec<[_; 16]> = smallvec![base; (last - first) as usize + 1];
        points.iter().for_each(|&(x, y)| list[(x - first) as usize] = y);
        Some(self.apply(Function::Lookup(list[..].into()), vec![place]))
    }
}
