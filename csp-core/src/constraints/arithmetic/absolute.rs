//! Absolute values: bounds, and every value once the result spans at most a word.

use std::sync::Arc;

use crate::Domain;
use crate::Expr;
use crate::constraints::parts::{Part, Parts};
use crate::constraints::residue::{Residue, Values};
use crate::constraints::{Affine, Global, Relaxer};
use crate::kernel::{Change, Filter, Installer, Priority, Propagated, Reason, Rest, Store, View};
use crate::terms::Function;
use crate::terms::Phrases;
use crate::terms::Relation;

/// The operands are the argument and the result.
pub(crate) struct Absolute;

impl Global for Absolute {
    fn kind(&self) -> &'static str {
        "abs"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        Some(words.equation(Function::Abs, operands, 1))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values[0].checked_abs() == Some(values[1])
    }

    fn slope(&self, _: &[f64]) -> f64 {
        // Above 1, as `x + result = 0` is no plain comparison.
        2.0
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Values::of_function(self, 1, |it| it[0].checked_abs()))
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        parts.add(Part::Greatest { result: views[1], items: vec![views[0], views[0].negative()] })
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        let (x, result) = (views[0], views[1]);
        relaxer.at_most(x, result);
        relaxer.at_most(x.negative(), result);
        // It lies below the line between its two ends.
        let (min, max) = relaxer.bounds(x);
        let (span, rise) = (i128::from(max.abs_diff(min)), max.abs() - min.abs());
        let above = Affine::from(result).plus(-1, Affine::number(min.abs()));
        let along = Affine::from(x).plus(-1, Affine::number(min));
        relaxer.require(Affine::default().plus(span, above).plus(-rise, along), Relation::AtMost);
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let filter = AbsoluteFilter { sides: [views[0], views[0].negative()], result: views[1] };
        installer.add(Priority::Constant, filter).watch(views, Change::Domain);
    }
}

struct AbsoluteFilter {
    /// The argument and its negative.
    sides: [View; 2],
    result: View,
}

impl Filter for AbsoluteFilter {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Self { sides: sides @ [x, minus_x], result } = *self;
        let nearest = sides.iter().filter_map(|&side| store.first_from(side, 0));
        let nearest = nearest.fold(i64::MAX, i64::min);
        store.set_bounds(result, nearest, store.max(x).max(store.max(minus_x)))?;
        let (min, max) = store.bounds(result);
        store.set_bounds(x, -max, max)?;
        store.remove_range(x, 1 - min, min - 1)?;
        let Some(from) = store.window(result) else { return Ok(Rest::Unsettled) };
        let wanted = store.bits(result, from);
        let mut offered = 0;
        for side in sides {
            let bits = store.bits(side, from);
            store.remove_bits(side, from, bits & !wanted)?;
            offered |= bits;
        }
        store.remove_bits(result, from, wanted & !offered)?;
        Ok(if store.is_fixed(result) { Rest::Entailed } else { Rest::Fixpoint })
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        self.sides.iter().try_for_each(|&side| reason.cite_apart(side, self.result, 0))
    }
}
