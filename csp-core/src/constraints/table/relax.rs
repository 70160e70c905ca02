//! Tables in the linear relaxation.

use crate::constraints::algorithms::ones;
use crate::constraints::{Affine, Column, Relaxer};
use crate::kernel::{Literal, View};
use crate::terms::{Map, Set};

/// A table with more rows gets a column for each only if one of its operands tells them apart.
const MAX_EXTRAS: usize = 256;

/// Just one of the rows is in use.
pub(super) fn of_rows<'r>(
    rows: impl Iterator<Item = &'r [i64]>,
    views: &[View],
    relaxer: &mut dyn Relaxer,
) -> Option<()> {
    let bounds = Vec::from_iter(views.iter().map(|&view| relaxer.bounds(view)));
    let is_possible =
        |row: &&[i64]| row.iter().zip(&bounds).all(|(it, ends)| (ends.0..=ends.1).contains(it));
    let rows = Vec::from_iter(rows.filter(is_possible));
    let is_key = |&place: &usize| {
        let mut seen = Set::default();
        relaxer.small_domain(views[place]).is_some()
            && rows.iter().all(|row| seen.insert(row[place]))
    };
    let key = (0..views.len()).filter(is_key).min_by_key(|&it| bounds[it].1.abs_diff(bounds[it].0));
    ((key.is_some() || rows.len() <= MAX_EXTRAS) && relaxer.affords(rows.len() * views.len()))
        .then_some(())?;
    let case = |row: &&[i64]| {
        key.map_or_else(|| relaxer.extra(), |it| Column::Test(Literal::equal(views[it], row[it])))
    };
    let cases = Vec::from_iter(rows.iter().map(case));
    relaxer.equal(Affine::total(cases.iter().copied()), Affine::number(1));
    for (place, &view) in views.iter().enumerate().filter(|it| Some(it.0) != key) {
        relaxer.choice(
            view,
            &Vec::from_iter(cases.iter().zip(&rows).map(|(&case, row)| (case, row[place]))),
        );
    }
    Some(())
}

/// For pairs, as bits from these bases: of some values of the one operand, and those of the other that
/// go with none of them, at most one is taken.
pub(super) fn of_pairs(
    partners: &[u64; 64],
    bases: [i64; 2],
    views: &[View],
    relaxer: &mut dyn Relaxer,
) -> Option<()> {
    let [xs, ys] = <[_; 2]>::try_from(relaxer.all_values(views)?).ok()?;
    let bits = |values: Vec<i64>, base: i64| {
        let places = values.into_iter().filter_map(|it| u32::try_from(it.checked_sub(base)?).ok());
        places.filter_map(|it| 1_u64.checked_shl(it)).fold(0, |all, bit| all | bit)
    };
    let (xs, ys) = (bits(xs, bases[0]), bits(ys, bases[1]));
    let sets = ones(xs).map(|x| ys & !partners[x]).filter(|&it| it != 0);
    let taken =
        Map::from_iter(sets.map(|set| (set, ones(xs).filter(move |&x| partners[x] & set == 0))));
    for (set, own) in taken {
        let own = own.map(|it| Literal::equal(views[0], bases[0] + it as i64));
        let total = Affine::total(
            own.chain(ones(set).map(|it| Literal::equal(views[1], bases[1] + it as i64))),
        );
        relaxer.affords(total.terms.len()).then(|| relaxer.at_most(total, Affine::number(1)))?;
    }
    Some(())
}
