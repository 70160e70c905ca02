use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Matrix, Rows, forbidden, table};
use crate::kernel::NoHook;
use crate::terms::Meter;
use crate::testing::{
    Draw, Harness, Strength, check_clauses, check_explained, narrowed, stops_within,
};
use crate::{Constraint, Domain, Expr, Model};

/// Checks the constraint's own oracle, which the harness trusts, against the rows as given.
fn listed(items: Vec<Expr>, rows: &[Vec<i64>], are_allowed: bool, probe: &[i64]) -> Constraint {
    let constraint = if are_allowed { table(items, rows) } else { forbidden(items, rows) };
    let crate::constraints::Rule::Global(global) = &constraint.rule else { unreachable!() };
    assert!(rows.iter().all(|row| global.is_satisfied(row) == are_allowed));
    assert_eq!(global.is_satisfied(probe), rows.iter().any(|row| row == probe) == are_allowed);
    constraint
}

fn drawn(draw: &mut Draw, width: usize, span: i64, count: usize, are_allowed: bool) -> Constraint {
    let values = draw.window(span);
    let mut numbers: Vec<_> = draw.set(values.clone()).iter().chain(values.clone()).collect();
    if draw.one_in(10) {
        numbers.extend([i64::MIN, i64::MAX]);
    }
    let mut row = || (0..width).map(|_| draw.pick(&numbers)).collect::<Vec<_>>();
    let (rows, probe): (Vec<_>, _) = ((0..count).map(|_| row()).collect(), row());
    listed((0..width).map(|_| draw.operand(values.clone())).collect(), &rows, are_allowed, &probe)
}

#[test]
fn pairs_are_domain_consistent() {
    check_explained(Strength::Domain, |draw| {
        let count = draw.length(0..=20);
        drawn(draw, 2, 7, count, true)
    });
}

#[test]
fn allowed_rows_are_domain_consistent() {
    check_explained(Strength::Domain, |draw| {
        let (width, count) = (draw.length(0..=4), draw.pick(&[0, 5, 20, 64, 150, 300]));
        drawn(draw, width, 5, count, true)
    });
}

#[test]
fn forbidden_rows_are_domain_consistent() {
    Harness { instances: 300, ..Harness::explained(Strength::Domain) }.check(|draw| {
        let (width, count) = (draw.length(0..=4), draw.pick(&[0, 5, 20, 64, 150, 400]));
        drawn(draw, width, 4, count, false)
    });
}

/// The rows of each value in the first column then lie in few of many words.
#[test]
fn long_tables_are_domain_consistent() {
    for (are_allowed, count) in [(true, 900), (false, 3000)] {
        let harness = Harness { instances: 30, ..Harness::explained(Strength::Domain) };
        harness.check(|draw| drawn(draw, 3, 13, count, are_allowed));
    }
}

#[test]
fn many_values_in_many_rows() {
    let rows: Vec<_> = (0..2000).map(|n| [n, n * n, n % 7]).collect();
    let domains = [(Domain::MIN..=Domain::MAX).into(), (100..=1 << 20).into(), [3].into()];
    let left = narrowed(&domains, |v| table(v, &rows)).unwrap();
    let kept: BTreeSet<_> = (10..=1024).filter(|n| n % 7 == 3).collect();
    assert_eq!(left[0], kept.iter().copied().collect());
    assert_eq!(left[1], kept.iter().map(|n| n * n).collect());
    assert!(stops_within(1, &domains, |v| table(v, &rows)));
}

#[test]
fn a_row_of_the_wrong_length_is_named() {
    let mut model = Model::new();
    let pair: [_; 2] = model.int_vars(0..3);
    model.post(forbidden(pair, [&[0, 1][..], &[2]]));
    let message = model.compile().unwrap_err().to_string();
    assert_eq!(message, "forbidden #0: row 1 has 1 values for 2 columns");
}

#[test]
fn pairs_get_a_matrix_while_each_column_fits_a_word() {
    let fits = |last: [i64; 2]| Matrix::new(&Rows::new(2, [[-1, 5], last]).unwrap()).is_some();
    assert_eq!([[62, 68], [63, 68], [62, 69]].map(fits), [true, false, false]);
}

#[test]
fn small_tables_become_clauses() {
    check_clauses(Strength::Domain, 40, |draw| {
        let (width, count) = (draw.length(2..=4), draw.pick(&[0, 5, 20, 64]));
        drawn(draw, width, 5, count, true)
    });
}

/// Too many values for the harness, and enough for every short cut that many values allow.
#[test]
fn wide_columns_keep_just_the_values_of_live_rows() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let (step, values) = ([1, 7, 100_000][seed as usize % 3], rng.i64(70..600));
        let rows: Vec<_> =
            (0..900).map(|_| [values, values, 5].map(|end| step * rng.i64(0..end))).collect();
        let mut model = Model::new();
        let vars: [_; 3] = model.int_vars(-step * values..=step * values);
        model.post(table([vars[0] + 0, 0 - vars[1], vars[2] + 0], &rows));
        let problem = model.compile().unwrap();
        let mut views = vars.map(|var| problem.views[var.index()]);
        views[1] = views[1].negative();
        let mut network = problem.network(Meter::unlimited());
        network.propagate(&mut NoHook).unwrap();
        for _ in 0..60 {
            network.push_level();
            let store = &mut network.store;
            let view = views[rng.usize(..3)];
            let (inner, min) = (store.nth(view, rng.u64(..store.size(view))), store.min(view));
            _ = match rng.u8(..6) {
                0 => store.fix(view, inner),
                1 => store.set_min(view, inner),
                2 => store.set_max(view, inner),
                3 => store.remove(view, inner),
                _ => store.remove(view, min),
            };
            let is_live = |row: &&[i64; 3]| (0..3).all(|it| store.contains(views[it], row[it]));
            let live: Vec<_> = rows.iter().filter(is_live).collect();
            network.propagate(&mut NoHook).unwrap();
            for (place, view) in views.into_iter().enumerate() {
                assert_eq!(network.store.domain(view), live.iter().map(|row| row[place]).collect());
            }
            while network.store.level() > 0 && (live.len() < 50 || rng.bool()) {
                network.pop_level();
            }
        }
    }
}
