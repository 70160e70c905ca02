//! How often values occur.

mod cardinality;
mod residue;

use std::sync::Arc;

pub use self::cardinality::global_cardinality;
use super::open::Open;
use super::{Constraint, Global, exprs};
use crate::Domain;
use crate::Expr;
use crate::constraints::residue::Residue;
use crate::kernel::{Cell, Change, Filter, Installer, Priority, Propagated, Rest, Store, View};

/// While the counted value has more candidates than this, they are not tried one by one.
const MAX_CANDIDATES: u64 = 64;

/// Exactly `total` of `items` equal `value`.
///
/// ```
/// use csp_core::{Model, count};
///
/// let mut model = Model::new();
/// let dice: [_; 3] = model.int_vars(1..=6);
/// model.post(count(dice, 6, 2));
/// assert_eq!(model.compile()?.solutions().count(), 15);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn count(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    value: impl Into<Expr>,
    total: impl Into<Expr>,
) -> Constraint {
    Constraint::global(Count, [value.into(), total.into()].into_iter().chain(exprs(items)))
}

/// The operands are the value, the total and the items.
struct Count;

impl Global for Count {
    fn kind(&self) -> &'static str {
        "count"
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values[2..].iter().filter(|&&item| item == values[0]).count() as i64 == values[1]
    }

    fn residue(self: Arc<Self>, domains: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(residue::of_count(&domains[0]))
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let filter = CountFilter::new(&views[2..], views[0], views[1], &mut installer.store);
        installer.add(Priority::Linear, filter).watch(views, Change::Domain);
    }
}

struct CountFilter {
    /// Once the value is fixed, an item is closed when it is sure to equal it or sure not to.
    items: Open<View>,
    /// How many closed items equal the value.
    matches: Cell,
    value: View,
    total: View,
}

impl CountFilter {
    fn new(items: &[View], value: View, total: View, store: &mut Store) -> Self {
        let items = Open::new(items.iter().copied(), store);
        Self { items, matches: store.new_cell(0), value, total }
    }

    fn count_value(&mut self, value: i64, store: &mut Store) -> Propagated {
        let mut least = store.cell(self.matches);
        let open = self.items.sweep(store, |store, item| {
            least += i64::from(store.value(item) == Some(value));
            Ok(store.is_fixed(item) || !store.contains(item, value))
        })?;
        store.set_cell(self.matches, least);
        let most = least + open.len() as i64;
        store.set_bounds(self.total, least, most)?;
        if store.max(self.total) == least {
            open.iter().try_for_each(|&item| store.remove(item, value))?;
        } else if store.min(self.total) == most {
            open.iter().try_for_each(|&item| store.fix(item, value))?;
        } else {
            return Ok(Rest::Fixpoint);
        }
        Ok(Rest::Entailed)
    }

    /// Keeps the candidates for the value that can occur as often as the total allows.
    fn try_candidates(&self, store: &mut Store) -> Propagated {
        let items = self.items.items(store);
        let (mut lowest, mut highest) = (i64::MAX, 0);
        let mut next = Some(store.min(self.value));
        while let Some(value) = next {
            store.spend(items.len())?;
            let holders = || items.iter().filter(|&&item| store.contains(item, value));
            let least = holders().filter(|&&item| store.is_fixed(item)).count() as i64;
            let most = holders().count() as i64;
            if store.first_from(self.total, least).is_some_and(|total| total <= most) {
                (lowest, highest) = (lowest.min(least), highest.max(most));
            } else {
                store.remove(self.value, value)?;
            }
            next = store.first_from(self.value, value + 1);
        }
        store.set_bounds(self.total, lowest, highest).map(|()| Rest::Unsettled)
    }

    /// A value that occurs at all lies within the bounds of the items.
    fn bound_candidates(&self, store: &mut Store) -> Propagated {
        let items = self.items.items(store);
        store.set_bounds(self.total, 0, items.len() as i64)?;
        if store.min(self.total) > 0 {
            let bounds = items.iter().map(|&item| store.bounds(item));
            let (min, max) = bounds.fold((i64::MAX, i64::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)));
            store.set_bounds(self.value, min, max)?;
        }
        Ok(Rest::Unsettled)
    }
}

impl Filter for CountFilter {
    fn run(&mut self, store: &mut Store) -> Propagated {
        match store.size(self.value) {
            1 => self.count_value(store.min(self.value), store),
            2..=MAX_CANDIDATES => self.try_candidates(store),
            _ => self.bound_candidates(store),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::count;
    use crate::testing::{Harness, Strength, check};
    use crate::{Domain, Model};

    #[test]
    fn a_fixed_value_is_domain_consistent() {
        check(Strength::Domain, |draw| {
            let values = draw.window(3);
            let (value, total) = (draw.rng.i64(values.clone()), draw.operand(-1..=4));
            count(draw.operands(0..=5, values), value, total)
        });
    }

    #[test]
    fn a_variable_value_keeps_only_candidates_that_can_meet_the_total() {
        let invariant = |domains: &[Vec<i64>]| {
            let [values, totals, items @ ..] = domains else { unreachable!() };
            let range = |value: &i64| {
                let holders = || items.iter().filter(|item| item.contains(value));
                holders().filter(|item| item.len() == 1).count() as i64..=holders().count() as i64
            };
            let fits = |value| totals.iter().any(|total| range(value).contains(total));
            values.iter().all(fits)
                && values.iter().any(|value| *range(value).start() <= totals[0])
                && values.iter().any(|value| totals.iter().all(|total| total <= range(value).end()))
        };
        Harness { invariant, ..Harness::new(Strength::Forward) }.check(|draw| {
            let values = draw.window(4);
            let (value, total) = (draw.operand(values.clone()), draw.operand(-1..=3));
            if value.terms.iter().any(|term| draw.size(term.1) > 64) {
                draw.strength = Strength::Checking;
            }
            count(draw.operands(0..=4, values), value, total)
        });
    }

    #[test]
    fn a_value_that_must_occur_is_bounded_by_the_items() {
        for (totals, expected) in [(1..=9, -7..=500), (0..=9, Domain::MIN..=Domain::MAX)] {
            let mut model = Model::new();
            let [value, total] = [Domain::MIN..=Domain::MAX, totals].map(|it| model.int_var(it));
            let items = [-7..=300, 0..=500].map(|it| model.int_var(it));
            model.post(count(items, value, total));
            let domains = model.compile().unwrap().solver().propagate().value;
            assert_eq!((&domains[value], domains[total].max()), (&expected.into(), Some(2)));
        }
    }
}
