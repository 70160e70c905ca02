//! An array of variables. All is domain-consistent, except that a value whose domain spans more
//! than a word has only its bounds narrowed until the index is known.

use std::sync::Arc;

use super::constants::Constants;
use super::index::item_at;
use super::long::Long;
use super::selection::Selection;
use crate::Domain;
use crate::Expr;
use crate::constraints::parts::Parts;
use crate::constraints::residue::Residue;
use crate::constraints::{Affine, Global, Relaxer};
use crate::kernel::Literal;
use crate::kernel::{Change, Installer, Priority, View};
use crate::terms::Function;
use crate::terms::Phrases;

/// A pass over so many items is cheaper than keeping track of which have changed.
pub(super) const MAX_SHORT: usize = 64;

/// The operands are the index, the value and the items.
pub(in crate::constraints) struct Variables;

impl Global for Variables {
    fn kind(&self) -> &'static str {
        "element"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        Some(words.equation(Function::Element, operands, 1))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        item_at(&values[2..], values[0]) == Some(&values[1])
    }

    fn slope(&self, _: &[f64]) -> f64 {
        1.0
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Box::new(super::residue::Choice))
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        super::parts::of_variables(views, parts)
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        let Some(places) = relaxer.afforded_values(views[0], 8) else {
            return;
        };
        let (value, (min, max)) = (views[1], relaxer.bounds(views[1]));
        let (mut least, mut greatest) = (Affine::number(min), Affine::number(max));
        for (place, &item) in
            places.into_iter().filter_map(|it| Some((it, item_at(&views[2..], it)?)))
        {
            let (is_chosen, (low, high)) = (Literal::equal(views[0], place), relaxer.bounds(item));
            least.add(i128::from(low.max(min)) - i128::from(min), &is_chosen.into());
            greatest.add(i128::from(high.min(max)) - i128::from(max), &is_chosen.into());
            if low < high {
                relaxer.require_if(is_chosen, Affine::from(value).plus(-1, item));
                relaxer.require_if(is_chosen, Affine::from(item).plus(-1, value));
            }
        }
        relaxer.at_most(least, value);
        relaxer.at_most(value, greatest);
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (ends, items) = views.split_at(2);
        let numbers = items.iter().map(|&item| installer.store.value(item));
        if let Some(numbers) = numbers.collect::<Option<Vec<_>>>() {
            // The meter remembers a limit.
            _ = installer.store.reserve(2 * size_of_val(&numbers[..]));
            return Arc::new(Constants::new(&numbers)).install(ends, installer);
        }
        let filter = Selection { index: ends[0], value: ends[1], items: items.into() };
        if items.len() > MAX_SHORT {
            let filter = Long::new(filter, installer.new_inbox(items.len()), &mut installer.store);
            (installer.add(Priority::Linear, filter))
                .report(items, Change::Domain)
                .watch(ends, Change::Domain);
            return;
        }
        let within_reach = (0..).zip(items).filter(|it| installer.store.contains(ends[0], it.0));
        let watched: Vec<_> = within_reach.map(|it| *it.1).collect();
        (installer.add(Priority::Linear, filter))
            .watch(ends, Change::Domain)
            .watch(&watched, Change::Domain);
    }
}
