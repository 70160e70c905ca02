//! Every empty puzzle is either built by formula or known to have no solution.

use magic_model::Rule::{Associative, Bimagic, Blocks, MostPerfect, Pandiagonal, Semi};
use magic_model::{Cell, Grid, MAX_ORDER, Puzzle, Rule, Values};

use crate::puzzle;

#[test]
fn every_order_and_rule_that_has_a_square_gets_one() {
    let rule_sets: [&[Rule]; 5] =
        [&[], &[Associative], &[Pandiagonal], &[Pandiagonal, Associative], &[MostPerfect]];
    for (order, rules) in (3..=MAX_ORDER).flat_map(|order| rule_sets.map(|rules| (order, rules))) {
        if order % 2 == 1 && rules == [MostPerfect] {
            continue;
        }
        let puzzle = puzzle(order, rules);
        let singly_even = order % 4 == 2 && !rules.is_empty();
        let too_small =
            (order == 3 && rules.contains(&Pandiagonal)) || (order == 4 && rules.len() == 2);
        assert_eq!(puzzle.obstacle().is_some(), singly_even, "{order} {rules:?}");
        for seed in [None, Some(order as u64)] {
            assert_eq!(
                puzzle.construction(seed).is_some(),
                !singly_even && !too_small,
                "{order} {rules:?} {seed:?}"
            );
        }
    }
    assert!(puzzle(4, &[Blocks]).construction(None).is_some());
}

#[test]
fn evenly_spaced_values_take_the_places_of_their_ranks() {
    let tens = Puzzle::with_values(6, Values::new((1..=36).map(|k| 10 * k)).unwrap()).unwrap();
    assert_eq!(
        tens.construction(None),
        puzzle(6, &[]).construction(None).map(|square| square.map(|k| 10 * k))
    );
}

#[test]
fn a_square_that_disagrees_with_a_given_is_withheld() {
    let mut puzzle = puzzle(5, &[]);
    puzzle.give(Cell::new(3, 3), 1).unwrap();
    assert_eq!(puzzle.construction(None), None);
}

/// The puzzle with the numbers that a solution has in `cells`, so that it is sure to have one.
fn with_givens_from(mut puzzle: Puzzle, square: &Grid<i64>, cells: &[Cell]) -> Puzzle {
    cells.iter().for_each(|&cell| puzzle.give(cell, square[cell]).unwrap());
    puzzle
}

#[test]
fn any_one_given_fits_where_the_diagonals_wrap_or_are_free() {
    let mut rng = fastrand::Rng::with_seed(1);
    let cases: [(&[usize], &[Rule]); 5] = [
        (&[4, 5, 7, 8, 9, 12, 15], &[]),
        (&[4, 5, 7, 8, 9, 12, 15, 21], &[Pandiagonal]),
        (&[4, 8, 12], &[MostPerfect]),
        (&[3, 6, 10], &[Semi]),
        (&[8, 9, 16], &[Bimagic]),
    ];
    for (orders, rules) in cases {
        for &order in orders.iter().cycle().take(4 * orders.len()) {
            let mut puzzle = puzzle(order, rules);
            let cell = Cell::new(rng.usize(1..=order), rng.usize(1..=order));
            puzzle.give(cell, rng.i64(1..=(order * order) as i64)).unwrap();
            assert!(puzzle.fitted_construction(None).is_some(), "{puzzle:?}");
        }
    }
}

#[test]
fn a_few_givens_from_a_rearranged_construction_fit() {
    let cases: [(usize, &[Rule]); 9] = [
        (7, &[Pandiagonal]),
        (9, &[Pandiagonal]),
        (8, &[MostPerfect]),
        (7, &[Pandiagonal, Associative]),
        (9, &[Pandiagonal, Associative]),
        (8, &[Pandiagonal, Associative]),
        (8, &[Associative]),
        (10, &[]),
        (11, &[]),
    ];
    let cells = [Cell::new(1, 1), Cell::new(2, 5), Cell::new(6, 3)];
    for ((order, rules), seed) in cases.into_iter().flat_map(|case| [1, 2].map(|it| (case, it))) {
        let square = puzzle(order, rules).construction(Some(seed)).unwrap();
        let fitted =
            with_givens_from(puzzle(order, rules), &square, &cells).fitted_construction(None);
        assert!(fitted.is_some(), "{order} {rules:?} {seed}");
    }
}

#[test]
fn bimagic_squares_are_built_at_prime_powers_from_eight() {
    let is_built = |order: &usize| puzzle(*order, &[Bimagic]).construction(None).is_some();
    assert_eq!((2..=MAX_ORDER).filter(is_built).collect::<Vec<_>>(), [8, 9, 16, 25, 27, 32]);
    for (order, seed) in [8, 9, 16].into_iter().flat_map(|order| (0..5).map(move |it| (order, it)))
    {
        for rules in [&[Bimagic][..], &[Bimagic, Associative], &[Bimagic, Semi]] {
            assert!(puzzle(order, rules).construction(Some(seed)).is_some(), "{order} {rules:?}");
        }
    }
}

#[test]
fn a_pool_lends_a_run_with_the_sum_and_the_givens() {
    let mut puzzle = Puzzle::from_pool(7, Values::new(1..=200).unwrap()).unwrap();
    puzzle.set_sum(700).unwrap();
    puzzle.give(Cell::new(2, 2), 80).unwrap();
    assert_eq!(puzzle.fitted_construction(None).unwrap().entries().iter().min(), Some(&76));
}
