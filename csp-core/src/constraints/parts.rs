//! Constraints taken apart into a few simple kinds, for methods that run no propagators.

use std::sync::Arc;

use super::global::Form;
pub(crate) use super::global::{Apply, Part, Parts};
use super::linear::Linear;
use crate::Domain;
use crate::kernel::{Var, View};
use crate::terms::{Link, Relation, ascending};

impl Part {
    /// The variables, each once, in ascending order.
    pub fn vars(&self) -> Vec<Var> {
        let (ends, items) = match self {
            Self::Form(form) => return form.vars(),
            Self::Selection { index, value, items } => ([*index, *value], &items[..]),
            Self::Greatest { result, items } => ([*result; 2], &items[..]),
            Self::Function { inputs, result, .. } => ([*result; 2], &inputs[..]),
        };
        ascending(ends.iter().chain(items).map(|view| view.var))
    }

    /// The operand that it computes from the others, and those others.
    pub fn result(&self) -> Option<(View, impl Iterator<Item = &View>)> {
        let (result, index, items) = match self {
            Self::Form(_) => return None,
            Self::Selection { index, value, items } => (value, Some(index), &items[..]),
            Self::Greatest { result, items } => (result, None, &items[..]),
            Self::Function { inputs, result, .. } => (result, None, &inputs[..]),
        };
        Some((*result, items.iter().chain(index)))
    }

    /// The value of its `result` when each `Var` takes the value at its index.
    pub fn compute(&self, values: &[i64]) -> Option<i64> {
        let of = |view: &View| view.outer(values[view.var.index()]);
        match self {
            Self::Form(_) => None,
            Self::Selection { index, items, .. } => {
                items.get(usize::try_from(of(index)).ok()?).map(of)
            }
            Self::Greatest { items, .. } => items.iter().map(of).max(),
            Self::Function { inputs: [x, y], apply, .. } => apply(of(x), of(y)),
        }
    }

    pub fn is_satisfied(&self, values: &[i64]) -> bool {
        match self {
            Self::Form(form) => form.is_satisfied(values),
            _ => self.result().is_some_and(|(result, _)| {
                self.compute(values) == Some(result.outer(values[result.var.index()]))
            }),
        }
    }
}

impl Parts {
    pub fn domain(&self, view: View) -> Domain {
        view.outer_domain(&self.domains[view.var.index()])
    }

    pub fn contains(&self, view: View, value: i64) -> bool {
        self.domains[view.var.index()].contains(view.inner(value))
    }

    /// Whether its values lie within a word of bits.
    pub fn is_narrow(&self, view: View) -> bool {
        let (min, max) = self.domains[view.var.index()].bounds();
        max.abs_diff(min) < 64
    }

    /// Whether each is sure to be a place in a list of this length.
    pub fn are_below(&self, views: &[View], length: usize) -> bool {
        let mut bounds = views.iter().map(|&view| self.domain(view).bounds());
        bounds.all(|(min, max)| min >= 0 && max < length as i64)
    }

    pub fn helper(&mut self, domain: impl Into<Domain>) -> Option<View> {
        self.domains.push(Some(domain.into()).filter(|domain| !domain.is_empty())?);
        Some(Var(self.domains.len() as u32 - 1).into())
    }

    pub fn add(&mut self, part: Part) -> Option<()> {
        let operands = match &part {
            Part::Form(form) => form.arity(),
            Part::Selection { items, .. } | Part::Greatest { items, .. } => items.len() + 2,
            Part::Function { .. } => 3,
        };
        self.room = self.room.checked_sub(operands.max(1))?;
        self.list.push(part);
        Some(())
    }

    pub fn function(
        &mut self,
        inputs: [View; 2],
        result: View,
        apply: impl Fn(i64, i64) -> Option<i64> + Send + Sync + 'static,
    ) -> Option<()> {
        self.add(Part::Function { inputs, result, apply: Arc::new(apply), is_product: false })
    }

    /// The values of fixed items must be gone from the others, unless other parts see to that.
    pub fn all_different(&mut self, items: &[View]) -> Option<()> {
        self.add(Part::Form(Form::AllDifferent(items.into())))
    }

    pub fn require(&mut self, linear: Linear) -> Option<()> {
        self.add(Part::Form(Form::Linear(linear)))
    }

    pub fn require_if(&mut self, literal: View, linear: Linear) -> Option<()> {
        self.add(Part::Form(Form::Reified { linear, literal, link: Link::Implies }))
    }

    /// An odd number of the Booleans are true, or else an even one.
    pub fn parity(&mut self, booleans: &[View], is_odd: bool) -> Option<()> {
        let pairs = self.helper(0..=(booleans.len() as i64 - i64::from(is_odd)).max(0) / 2)?;
        let total = [pairs, pairs, View::constant(is_odd.into())];
        self.require(compare(booleans.iter().copied(), Relation::Equal, total))
    }

    /// A Boolean that is true exactly when `linear` holds.
    pub fn reify(&mut self, linear: Linear) -> Option<View> {
        let literal = self.helper(0..=1)?;
        self.add(Part::Form(Form::Reified { linear, literal, link: Link::Iff }))?;
        Some(literal)
    }

    /// A Boolean that is true exactly when the two are equal.
    pub fn equality(&mut self, x: View, y: View) -> Option<View> {
        if y.var == Var::ZERO && !self.contains(x, y.offset) {
            self.room = self.room.checked_sub(1)?;
            return Some(View::constant(0));
        }
        self.reify(compare([x], Relation::Equal, [y]))
    }

    /// For each item, a Boolean that is true exactly when it equals `value`.
    pub fn equalities(&mut self, items: &[View], value: View) -> Option<Vec<View>> {
        items.iter().map(|&item| self.equality(item, value)).collect()
    }
}

/// `Σ left` in some relation to `Σ right`.
pub(crate) fn compare(
    left: impl IntoIterator<Item = View>,
    relation: Relation,
    right: impl IntoIterator<Item = View>,
) -> Linear {
    Linear::of_views(
        left.into_iter().map(|it| (1, it)).chain(right.into_iter().map(|it| (-1, it))),
        relation,
    )
}
