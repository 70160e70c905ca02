//! A maximum's operands, and the arguments for what either filter does to them.

use crate::constraints::places::Places;
use crate::kernel::{Inequality, Literal, Reason, Sense, Store, View};

pub(super) struct Greatest {
    pub result: View,
    pub items: Box<[View]>,
    places: Places,
}

impl Greatest {
    pub fn new(result: View, items: Box<[View]>) -> Self {
        Self { result, items, places: Places::default() }
    }

    /// An item exceeds the result, or all fall short of it.
    pub fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let Self { result, ref items, ref mut places } = *self;
        let own = reason.subject().and_then(|var| places.find(items, var)).map(|it| items[it]);
        if own.is_some_and(|item| reason.cite_above(item, result, 1).is_some()) {
            return Some(());
        }
        let (min, max) = reason.bounds(result);
        let mut reach = i64::MIN;
        for &item in items {
            let bounds = reason.bounds(item);
            if bounds.0 > max {
                return reason.cite_above(item, result, 1);
            }
            reach = reach.max(bounds.1);
        }
        (reach < min).then(|| {
            let free = match own {
                Some(item) => reason.free_bounds(item).1 + 1,
                None => reason.free_bounds(result).0,
            };
            let threshold = free.clamp(reach + 1, min);
            reason.cite(Literal::at_least(result, threshold));
            items.iter().for_each(|&item| reason.cite(Literal::at_most(item, threshold - 1)));
        })
    }

    /// No item exceeds the result, which in turn does not exceed the only item that can reach it.
    pub fn inequality(&self, bound: Literal, store: &Store) -> Option<Inequality> {
        let Self { result, ref items, .. } = *self;
        let raises = |view: View| (bound.sense == Sense::AtLeast) != view.negated;
        let is_result = bound.var == result.var;
        let own = items.iter().copied().find(|item| item.var == bound.var);
        if is_result && raises(result) {
            let &highest = items.iter().max_by_key(|&&item| store.min(item))?;
            return Some(at_most(highest, result, Vec::new()));
        } else if let Some(item) = own.filter(|&item| !is_result && !raises(item)) {
            return Some(at_most(item, result, Vec::new()));
        }
        let min = store.min(result);
        let (contenders, others): (Vec<View>, Vec<View>) =
            items.iter().partition(|&&item| store.max(item) >= min);
        let &[only] = &contenders[..] else { return None };
        let threshold = others.iter().map(|&item| store.max(item)).max().unwrap_or(i64::MIN);
        let below = others.iter().map(|&item| Literal::at_most(item, threshold));
        Some(at_most(
            result,
            only,
            below.chain([Literal::at_least(result, threshold + 1)]).collect(),
        ))
    }
}

fn at_most(x: View, y: View, conditions: Vec<Literal>) -> Inequality {
    let sign = |view: View| if view.negated { -1 } else { 1 };
    let limit = i128::from(y.offset) - i128::from(x.offset);
    Inequality { terms: vec![(sign(x), x.var), (-sign(y), y.var)], limit, conditions }
}
