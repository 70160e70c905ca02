//! Counting several values at once.

use std::iter::from_fn;
use std::sync::Arc;

use super::CountFilter;
use crate::constraints::algorithms::{Flow, Graph, refill};
use crate::constraints::backoff::add_strong;
use crate::constraints::residue::Residue;
use crate::constraints::{Constraint, Global, exprs};
use crate::kernel::{Change, Conflict, Filter, Installer, Priority, Propagated, Rest, Store, View};
use crate::{Domain, Expr};

/// For each `(value, total)` of `totals`, exactly `total` of `items` equal `value`. Other values
/// may occur freely.
///
/// With [`Consistency::Domain`](crate::Consistency::Domain) the items keep only values that the
/// bounds of the totals allow. By default it reasons so for as long as that prunes.
///
/// ```
/// use csp_core::{Model, global_cardinality};
///
/// // A number whose first digit counts its zeros, the second its ones, and so on.
/// let mut model = Model::new();
/// let digits: [_; 10] = model.int_vars(0..=9);
/// model.post(global_cardinality(digits, (0..).zip(digits)));
/// let solution = model.compile()?.solutions().next().unwrap();
/// assert_eq!(solution.values(), [6, 2, 1, 0, 0, 0, 1, 0, 0, 0]);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn global_cardinality(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    totals: impl IntoIterator<Item = (i64, impl Into<Expr>)>,
) -> Constraint {
    let (values, totals): (Vec<_>, Vec<_>) = totals.into_iter().unzip();
    Constraint::global(Cardinality { values }, exprs(totals).chain(exprs(items)))
}

/// The operands are a total for each value, and then the items.
struct Cardinality {
    values: Vec<i64>,
}

impl Global for Cardinality {
    fn kind(&self) -> &'static str {
        "global_cardinality"
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let (totals, items) = values.split_at(self.values.len());
        let occurrences = |value| items.iter().filter(|&item| item == value).count() as i64;
        self.values.iter().zip(totals).all(|(value, &total)| occurrences(value) == total)
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Box::new(super::residue::Occurrences::new(self.values.clone(), 0)))
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (totals, items) = views.split_at(self.values.len());
        let mut bins: Vec<_> = self.values.iter().copied().zip(totals.iter().copied()).collect();
        bins.sort_unstable();
        bins.dedup_by(|&mut (value, total), kept| {
            if value == kept.0 {
                let value = View::constant(value.clamp(Domain::MIN - 1, Domain::MAX + 1));
                let filter = CountFilter::new(items, value, total, &mut installer.store);
                (installer.add(Priority::Linear, filter))
                    .watch(items, Change::Domain)
                    .watch(&[total], Change::Bounds);
            }
            value == kept.0
        });
        let scope = Scope { items: items.into(), bins: bins.into() };
        let (choices, counts, bounds) = Default::default();
        let tally = Tally { scope: scope.clone(), choices, counts, totals: bounds };
        (installer.add(Priority::Costly, tally))
            .watch(items, Change::Domain)
            .watch(totals, Change::Bounds);
        add_strong(Distribution { scope, flow: Flow::default() }, views, installer);
    }
}

#[derive(Clone)]
struct Scope {
    items: Box<[View]>,
    /// The distinct counted values in ascending order, each with its total.
    bins: Box<[(i64, View)]>,
}

impl Scope {
    /// The bins that the item can go in, found by leapfrogging. One past the last stands for all
    /// the values that are not counted.
    fn bins_of<'a>(&'a self, item: View, store: &'a Store) -> impl Iterator<Item = usize> {
        let (mut bin, mut uncounted) = (0, store.size(item));
        from_fn(move || {
            while let Some(&(wanted, _)) = self.bins.get(bin)
                && let Some(value) = store.first_from(item, wanted)
            {
                if value == wanted {
                    (bin, uncounted) = (bin + 1, uncounted - 1);
                    return Some(bin - 1);
                }
                bin += self.bins[bin..].partition_point(|other| other.0 < value);
            }
            (std::mem::take(&mut uncounted) > 0).then_some(self.bins.len())
        })
    }

    fn list_choices(&self, choices: &mut Graph, store: &mut Store) -> Result<(), Conflict> {
        choices.clear();
        for &item in &self.items {
            store.spend(store.size(item).min(self.bins.len() as u64) as usize)?;
            choices.add_node(self.bins_of(item, store).map(|bin| bin as u32));
        }
        Ok(())
    }

    fn exclude(&self, item: View, bin: usize, store: &mut Store) -> Result<(), Conflict> {
        if let Some(&(value, _)) = self.bins.get(bin) {
            return store.remove(item, value);
        }
        store.spend(self.bins.len())?;
        store.keep_listed(item, self.bins.iter().map(|bin| bin.0))
    }
}

/// Compares each total with the items that must and that can have its value, and the sum of the
/// totals with the number of items.
struct Tally {
    scope: Scope,
    choices: Graph,
    /// By bin: how many items must go in it, and how many can.
    counts: Vec<(i64, i64)>,
    /// By bin: the bounds of its total.
    totals: Vec<(i64, i64)>,
}

impl Tally {
    fn bound_totals(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Scope { items, bins } = &self.scope;
        self.totals.clear();
        for (&(_, total), &(least, most)) in bins.iter().zip(&self.counts) {
            store.set_bounds(total, least, most)?;
            self.totals.push(store.bounds(total));
        }
        self.totals.push(self.counts[bins.len()]);
        let sums = self.totals.iter().fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        let (rise, fall) = (items.len() as i64 - sums.0, sums.1 - items.len() as i64);
        for (bin, bounds) in self.totals.iter_mut().enumerate() {
            *bounds = (bounds.0.max(bounds.1 - fall), bounds.1.min(bounds.0 + rise));
            if let Some(&(_, total)) = bins.get(bin) {
                store.set_bounds(total, bounds.0, bounds.1)?;
            }
        }
        Ok(())
    }
}

impl Filter for Tally {
    fn run(&mut self, store: &mut Store) -> Propagated {
        self.scope.list_choices(&mut self.choices, store)?;
        refill(&mut self.counts, self.scope.bins.len() + 1, (0, 0));
        for item in 0..self.scope.items.len() {
            let bins = self.choices.targets(item);
            bins.iter().for_each(|&bin| self.counts[bin as usize].1 += 1);
            self.counts[bins[0] as usize].0 += i64::from(bins.len() == 1);
        }
        self.bound_totals(store)?;
        for (item, &view) in self.scope.items.iter().enumerate() {
            let bins = Some(self.choices.targets(item)).filter(|bins| bins.len() > 1);
            let bins = bins.unwrap_or_default().iter().map(|&bin| bin as usize);
            store.spend(bins.len())?;
            let needy = bins.clone().find(|&bin| self.totals[bin].0 == self.counts[bin].1);
            for bin in bins {
                if self.totals[bin].1 == self.counts[bin].0 || needy.is_some_and(|it| it != bin) {
                    self.scope.exclude(view, bin, store)?;
                }
            }
        }
        Ok(Rest::Unsettled)
    }
}

/// Keeps the values of the items that some distribution within the bounds of the totals uses.
struct Distribution {
    scope: Scope,
    flow: Flow,
}

impl Filter for Distribution {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Scope { items, bins } = &self.scope;
        self.scope.list_choices(&mut self.flow.choices, store)?;
        // The tally has run first, so the totals are not negative.
        let loads = bins.iter().map(|bin| (store.min(bin.1) as usize, store.max(bin.1) as usize));
        self.flow.loads.clear();
        self.flow.loads.extend(loads.chain([(0, items.len())]));
        self.flow.solve(store)?;
        for (item, &view) in items.iter().enumerate() {
            store.spend(self.flow.choices.targets(item).len())?;
            self.flow.impossible(item).try_for_each(|bin| self.scope.exclude(view, bin, store))?;
        }
        Ok(Rest::Fixpoint)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::RangeInclusive;

    use super::global_cardinality;
    use crate::testing::{Draw, Harness, Strength, check, narrowed};
    use crate::{Consistency, Constraint, Domain, Expr, IntVar};

    fn with_totals(draw: &mut Draw, total: fn(&mut Draw) -> Expr) -> Constraint {
        let values = draw.window(4);
        let mut counted: Vec<_> = values.clone().filter(|_| !draw.one_in(3)).collect();
        if draw.one_in(10) {
            counted.extend([draw.pick(&[i64::MIN, i64::MAX, *values.start()]); 2]);
        }
        let totals: Vec<_> = counted.into_iter().map(|value| (value, total(draw))).collect();
        global_cardinality(draw.operands(0..=6, values), totals)
    }

    #[test]
    fn fixed_totals_are_domain_consistent_on_request() {
        check(Strength::Domain, |draw| {
            let total = |draw: &mut Draw| draw.pick(&[0, 1, 1, 1, 2]).into();
            with_totals(draw, total).with_consistency(Consistency::Domain)
        });
    }

    #[test]
    fn totals_may_be_variables() {
        let build = |draw: &mut Draw| with_totals(draw, |draw| draw.operand(-1..=3));
        let harness = Harness { space: 1000, ..Harness::new(Strength::Forward) };
        harness.check(|draw| {
            build(draw).with_consistency(draw.pick(&[Consistency::Value, Consistency::Domain]))
        });
        Harness { is_adaptive: true, ..harness }.check(build);
    }

    /// The first two domains are the totals of 0 and of 1.
    fn tallied<const N: usize>(domains: [RangeInclusive<i64>; N]) -> Vec<(i64, i64)> {
        let build = |vars: &[IntVar]| {
            global_cardinality(&vars[2..], (0..).zip(&vars[..2]))
                .with_consistency(Consistency::Value)
        };
        narrowed(&domains.map(Domain::from), build).unwrap().iter().map(Domain::bounds).collect()
    }

    #[test]
    fn totals_add_up_to_the_number_of_items() {
        assert_eq!(tallied([1..=2, -5..=9, 0..=1, 0..=1, 0..=1, 0..=1])[1], (2, 3));
    }

    #[test]
    fn counting_alone_settles_full_and_needy_values() {
        assert_eq!(tallied([1..=1, 0..=9, 0..=0, 0..=2, 0..=2])[3..], [(1, 2); 2]);
        assert_eq!(tallied([2..=2, 0..=9, 0..=2, 0..=2, 1..=2])[2..], [(0, 0), (0, 0), (1, 2)]);
    }

    #[test]
    fn a_repeated_value_beyond_every_domain_never_occurs() {
        for (item, value) in [(Domain::MIN, i64::MIN), (Domain::MAX, i64::MAX)] {
            let domains = [Domain::from([item - item.signum(), item])];
            let left = narrowed(&domains, |vars| global_cardinality(vars, [(value, 0); 2]));
            assert_eq!(left.unwrap(), domains);
        }
    }
}
