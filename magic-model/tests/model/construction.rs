//! Every empty puzzle is either built by formula or known to have no solution.

use magic_model::Rule::{Associative, Blocks, MostPerfect, Pandiagonal};
use magic_model::{Cell, MAX_ORDER, Puzzle, Rule, Values};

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
