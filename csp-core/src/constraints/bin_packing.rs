//! Items of known weights, in bins.

use std::sync::Arc;

use super::algorithms::refill;
use super::known::Known;
use super::parts::{Parts, compare};
use super::{Affine, Constraint, Global, Relaxer, exprs, linear};
use crate::kernel::{
    Change, Filter, Installer, Literal, Priority, Propagated, Reason, Rest, Store, View,
};
use crate::terms::words::listed;
use crate::terms::{Phrases, Relation, Sorting};
use crate::{Domain, Expr};

/// Each of `items` is a bin, counted from 0, and a weight. The weights in each bin total its entry
/// of `loads`. To give a bin a capacity, give it a variable with that as its greatest value.
///
/// ```
/// use csp_core::{Model, bin_packing};
///
/// let mut model = Model::new();
/// let (loads, bins) = (model.int_vars::<2>(0..=7), model.int_vars::<4>(0..2));
/// model.post(bin_packing(bins.into_iter().zip([5, 4, 3, 2]), loads));
/// assert_eq!(model.compile()?.solutions().count(), 2);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn bin_packing(
    items: impl IntoIterator<Item = (impl Into<Expr>, i64)>,
    loads: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    let (bins, weights): (Vec<_>, Vec<_>) = items.into_iter().unzip();
    if let Some(weight) = weights.iter().find(|&&it| it < 0) {
        Constraint::malformed("bin_packing", format!("the weight {weight} is negative"))
    } else if weights.iter().map(|&it| i128::from(it)).sum::<i128>() > Domain::MAX.into() {
        Constraint::malformed("bin_packing", "the weights total more than 2^62".to_owned())
    } else {
        Constraint::global(BinPacking { weights }, exprs(bins).chain(exprs(loads)))
    }
}

/// The operands are the bin of each item, and then the loads.
struct BinPacking {
    weights: Vec<i64>,
}

impl Global for BinPacking {
    fn kind(&self) -> &'static str {
        "bin_packing"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        let (bins, loads) = operands.split_at(self.weights.len());
        let items = listed(self.weights.iter().zip(bins), ", ", |(weight, bin)| {
            format!("{weight} in {}", words.expr(bin))
        });
        Some(format!("bin_packing([{items}], {})", words.array(loads)))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let (bins, loads) = values.split_at(self.weights.len());
        let mut totals = vec![0; loads.len()];
        let add = |(&bin, weight): (&i64, &i64)| {
            totals.get_mut(usize::try_from(bin).ok()?).map(|it| *it += weight)
        };
        bins.iter().zip(&self.weights).try_for_each(add).is_some() && totals == loads
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        let (bins, loads) = views.split_at(self.weights.len());
        let total = Affine::number(self.weights.iter().sum::<i64>());
        relaxer.equal(Affine::total(loads.iter().copied()), total);
        if relaxer.affords(bins.len().saturating_mul(loads.len())) {
            for (place, &load) in (0..).zip(loads) {
                let add = |sum: Affine, (&bin, &weight): (&View, &i64)| {
                    sum.plus(weight, Literal::equal(bin, place))
                };
                relaxer.equal(bins.iter().zip(&self.weights).fold(Affine::default(), add), load);
            }
        }
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        let (bins, loads) = views.split_at(self.weights.len());
        for &bin in bins {
            parts.require(compare([], Relation::AtMost, [bin]))?;
            parts.require(compare(
                [bin],
                Relation::AtMost,
                [View::constant(loads.len() as i64 - 1)],
            ))?;
        }
        for (place, &load) in (0..).zip(loads) {
            let inside = parts.equalities(bins, View::constant(place))?;
            let terms = self.weights.iter().copied().zip(inside).chain([(-1, load)]);
            parts.require(linear::Linear::of_views(terms, Relation::Equal))?;
        }
        parts.require(compare(
            loads.iter().copied(),
            Relation::Equal,
            [View::constant(self.weights.iter().sum())],
        ))
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (bins, loads) = views.split_at(self.weights.len());
        let mut items = Vec::from_iter(bins.iter().copied().zip(self.weights.iter().copied()));
        items.order_by_key(|item| -item.1);
        let filter = Loads { items, loads: loads.into(), contents: Vec::new() };
        installer
            .add(Priority::Costly, filter)
            .watch(bins, Change::Domain)
            .watch(loads, Change::Bounds);
        let total = self.weights.iter().sum();
        linear::install_sum(loads.iter().map(|&it| (1, it)), Relation::Equal, total, installer);
    }
}

/// What is in a bin, and what may yet go there.
#[derive(Clone, Copy)]
struct Content {
    sure: i64,
    open: i64,
    /// Bit `n` is set if some of the open items weigh `n` together.
    sums: u128,
}

impl Content {
    const EMPTY: Self = Self { sure: 0, open: 0, sums: 1 };

    fn add(&mut self, weight: i64, is_sure: bool) {
        if is_sure {
            self.sure += weight;
        } else {
            self.open += weight;
            self.sums |= if weight < u128::BITS.into() { self.sums << weight } else { 0 };
        }
    }

    /// The least and the greatest load within these bounds that it may come to, if there is one.
    fn loads(&self, (min, max): (i64, i64)) -> Option<(i64, i64)> {
        let (low, high) = (
            min.max(self.sure) - self.sure,
            max.min(self.sure + self.open).checked_sub(self.sure)?,
        );
        if high >= u128::BITS.into() || low > high {
            return (low <= high).then_some((self.sure + low, self.sure + high));
        }
        let sums =
            self.sums & (u128::MAX << low) & (u128::MAX >> (i64::from(u128::BITS) - 1 - high));
        Some((
            self.sure + i64::from(sums.trailing_zeros()),
            self.sure + i64::from(sums.checked_ilog2()?),
        ))
    }
}

struct Loads {
    /// Each with its weight, the heaviest first.
    items: Vec<(View, i64)>,
    loads: Box<[View]>,
    contents: Vec<Content>,
}

impl Loads {
    /// Cites why a bin cannot have its load, if that is so.
    fn cite_misfit(&self, bin: i64, reason: &mut Reason) -> Option<()> {
        let (load, mut content) = (*self.loads.get(usize::try_from(bin).ok()?)?, Content::EMPTY);
        for &(item, weight) in self.items.iter().filter(|it| reason.has(it.0, bin)) {
            content.add(weight, reason.is_only(item, bin));
        }
        let (min, max) = reason.bounds(load);
        reason.work += 2 * self.items.len();
        content.loads((min, max)).is_none().then_some(())?;
        let (is_over, is_under) = (content.sure > max, content.sure + content.open < min);
        // The heaviest that are in it, or that are not, until those show it.
        let (mut inside, mut possible) = (0, self.items.iter().map(|it| it.1).sum::<i64>());
        for &(item, weight) in &self.items {
            if reason.is_only(item, bin) && (if is_over { inside <= max } else { !is_under }) {
                reason.cite(Literal::equal(item, bin));
                inside += weight;
            } else if !reason.has(item, bin) && !is_over && (!is_under || possible >= min) {
                reason.cite(Literal::different(item, bin));
                possible -= weight;
            }
        }
        if is_over {
            reason.cite(Literal::at_most(load, inside - 1));
        } else if is_under {
            reason.cite(Literal::at_least(load, possible + 1));
        } else {
            reason.cite_min(load);
            reason.cite_max(load);
        }
        Some(())
    }
}

impl Filter for Loads {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let last = self.loads.len() as i64 - 1;
        refill(&mut self.contents, self.loads.len(), Content::EMPTY);
        self.items.iter().try_for_each(|it| store.set_bounds(it.0, 0, last))?;
        for &(item, weight) in &self.items {
            store.spend(3 * store.size(item) as usize)?;
            store
                .values(item)
                .for_each(|bin| self.contents[bin as usize].add(weight, store.is_fixed(item)));
        }
        for (&load, content) in self.loads.iter().zip(&self.contents) {
            let (min, max) = content.loads(store.bounds(load)).ok_or(crate::Conflict)?;
            store.set_bounds(load, min, max)?;
        }
        // An item that has moved since only makes these contents a weaker argument.
        for &(item, weight) in self.items.iter().filter(|it| it.1 > 0) {
            if store.is_fixed(item) {
                continue;
            }
            let (contents, loads) = (&self.contents, &self.loads);
            let is_needed = |&bin: &i64| {
                contents[bin as usize].sure + contents[bin as usize].open - weight
                    < store.min(loads[bin as usize])
            };
            let needed = store.values(item).find(is_needed);
            match needed {
                Some(bin) => store.fix(item, bin)?,
                None => store.retain(item, |store, bin| {
                    contents[bin as usize].sure + weight <= store.max(loads[bin as usize])
                })?,
            }
        }
        Ok(Rest::Unsettled)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let (count, subject) = (self.loads.len() as i64, reason.subject());
        let has_no_bin =
            |it: &&(View, i64)| reason.first_from(it.0, 0).is_none_or(|bin| bin >= count);
        if let Some(&(item, _)) = self.items.iter().find(has_no_bin) {
            reason.cite_absent(item, 0, count - 1);
            return Some(());
        }
        let own = self.items.iter().filter(|it| Some(it.0.var) == subject);
        let mut likely = Vec::from_iter(
            own.flat_map(|it| reason.value(it.0).into_iter().chain(reason.denied(it.0))),
        );
        likely.extend((0..).zip(&self.loads).filter(|it| Some(it.1.var) == subject).map(|it| it.0));
        likely.into_iter().chain(0..count).find_map(|bin| {
            reason.may_scan(self.items.len())?;
            self.cite_misfit(bin, reason)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::bin_packing;
    use crate::testing::{Harness, Strength, narrowed};

    #[test]
    fn loads_are_the_totals_of_their_items() {
        Harness { space: 700, own_reasons: 90, ..Harness::new(Strength::Checking) }.check(|draw| {
            let (bins, unit) = (draw.length(1..=3) as i64, draw.pick(&[1, 1, 1, 50]));
            let items = draw.operands(0..=4, -1..=bins - 1);
            let items =
                Vec::from_iter(items.into_iter().map(|it| (it, unit * draw.rng.i64(0..=3))));
            bin_packing(
                items,
                Vec::from_iter(
                    (0..bins).map(|_| draw.var_in(Vec::from_iter((0..=5).map(|it| it * unit)))),
                ),
            )
        });
    }

    #[test]
    fn a_load_is_one_that_some_items_come_to() {
        let domains = [0..=1, 0..=1, 0..=1, 1..=9, 0..=20].map(crate::Domain::from);
        let left = narrowed(&domains, |v| bin_packing(v[..3].iter().zip([4, 4, 7]), &v[3..]));
        assert_eq!(left.map(|it| it[3].bounds()), Some((4, 8)));
    }
}
