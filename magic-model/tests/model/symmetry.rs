//! Counting by symmetry agrees with listing every square.

use std::collections::BTreeSet;

use magic_model::Rule::{Associative, Bimagic, Blocks, MostPerfect, Pandiagonal, Semi};
use magic_model::{Cell, Grid, Part, Puzzle, Rule, Squares, Values};

use crate::puzzle;

fn solutions(puzzle: &Puzzle, part: &Part) -> BTreeSet<Grid<i64>> {
    let square = puzzle.model().within(part);
    let problem = square.model().compile().unwrap();
    problem.solutions().map(|solution| square.cells().map(|&var| solution[var])).collect()
}

fn turns(square: &Grid<i64>) -> impl Iterator<Item = Grid<i64>> {
    let order = square.order();
    (0..8).map(move |turn| {
        let flip = |line, bit: u8| if turn & bit == 0 { line } else { order + 1 - line };
        Grid::from_fn(order, |Cell { row, column }| {
            let (row, column) = (flip(row, 1), flip(column, 2));
            square[if turn & 4 == 0 { Cell::new(row, column) } else { Cell::new(column, row) }]
        })
    })
}

/// Checks every way of counting `puzzle` against the full list, and that its first part has `weight`.
#[track_caller]
fn assert_agree(mut puzzle: Puzzle, givens: &[(usize, usize, i64)], weight: u64) {
    for &(row, column, value) in givens {
        puzzle.give(Cell::new(row, column), value).unwrap();
    }
    let all = solutions(&puzzle, &puzzle.listing(Squares::All));
    assert!(!all.is_empty());
    let smallest =
        all.iter().map(|square| turns(square).filter(|turn| all.contains(turn)).min().unwrap());
    let smallest: BTreeSet<_> = smallest.collect();
    assert_eq!(solutions(&puzzle, &puzzle.listing(Squares::Distinct)), smallest);

    for (squares, expected) in [(Squares::All, all.len()), (Squares::Distinct, smallest.len())] {
        let counts = puzzle
            .census(squares)
            .into_iter()
            .map(|part| part.weight() * solutions(&puzzle, &part).len() as u64);
        assert_eq!(counts.sum::<u64>(), expected as u64, "{squares:?}");
    }
    assert_eq!(puzzle.census(Squares::All)[0].weight(), weight);
}

fn with_values(order: usize, values: impl IntoIterator<Item = i64>) -> Puzzle {
    Puzzle::with_values(order, Values::new(values).unwrap()).unwrap()
}

#[test]
fn order_one() {
    assert_agree(puzzle(1, &[]), &[], 2);
    assert_agree(puzzle(1, &[Pandiagonal, Associative]), &[], 1);
    assert_agree(with_values(1, [-7]), &[(1, 1, -7)], 1);
}

#[test]
fn order_three() {
    assert_agree(puzzle(3, &[]), &[], 16);
    assert_agree(puzzle(3, &[]), &[(2, 2, 5)], 16);
    assert_agree(puzzle(3, &[]), &[(1, 2, 1)], 2);
    assert_agree(puzzle(3, &[]), &[(1, 1, 2), (3, 3, 8)], 4);
    assert_agree(puzzle(3, &[Associative]), &[], 8);
}

#[test]
fn every_rule() {
    assert_agree(puzzle(4, &[Blocks]), &[(1, 1, 1), (4, 4, 16)], 4);
    assert_agree(puzzle(4, &[Pandiagonal]), &[], 256);
    assert_agree(puzzle(4, &[Pandiagonal, Blocks]), &[], 32);
    assert_agree(puzzle(4, &[Pandiagonal]), &[(1, 2, 5)], 8);
    assert_agree(puzzle(4, &[Pandiagonal]), &[(1, 2, 5), (3, 4, 12)], 16);
    assert_agree(puzzle(4, &[MostPerfect]), &[], 32);
    assert_agree(puzzle(4, &[Associative]), &[], 32);
}

#[test]
fn givens_on_a_diagonal() {
    assert_agree(puzzle(4, &[]), &[(1, 1, 1)], 4);
    assert_agree(puzzle(4, &[]), &[(1, 4, 16), (2, 3, 5)], 2);
    assert_agree(puzzle(4, &[]), &[(1, 1, 7), (1, 2, 2)], 1);
}

#[test]
fn givens_in_complementary_pairs() {
    assert_agree(puzzle(4, &[]), &[(1, 1, 1), (4, 4, 16)], 8);
    assert_agree(puzzle(4, &[]), &[(1, 1, 2), (2, 2, 15)], 4);
    assert_agree(puzzle(4, &[]), &[(1, 2, 3), (1, 3, 14)], 4);
    assert_agree(puzzle(4, &[]), &[(1, 1, 1), (1, 4, 16), (2, 1, 12), (2, 4, 5)], 2);
    let pairs = [
        (1, 1, 17),
        (5, 5, 9),
        (1, 2, 24),
        (5, 4, 2),
        (1, 3, 1),
        (5, 3, 25),
        (2, 2, 5),
        (4, 4, 21),
        (2, 4, 14),
        (4, 2, 12),
    ];
    assert_agree(puzzle(5, &[]), &pairs, 2);
}

#[test]
fn a_given_in_the_centre() {
    let diagonal = [(1, 1, 1), (2, 2, 2), (3, 3, 13), (4, 4, 24), (5, 5, 25)];
    assert_agree(puzzle(5, &[Associative]), &diagonal, 2);
}

#[test]
fn other_values() {
    assert_agree(with_values(3, [5, 17, 29, 47, 59, 71, 89, 101, 113]), &[], 16);
    // Every sum of one of 0, 1, 2, 4 and one of 0, 5, 10, 15: these do not pair off.
    let uneven = || with_values(4, (0..20).filter(|value| value % 5 != 3));
    assert_agree(uneven(), &[(1, 1, 0)], 4);
    assert_agree(uneven(), &[(1, 1, 0), (4, 4, 19)], 4);
}

fn pool(
    order: usize,
    values: impl IntoIterator<Item = i64>,
    sum: Option<i64>,
    rules: &[Rule],
) -> Puzzle {
    let mut puzzle = Puzzle::from_pool(order, Values::new(values).unwrap()).unwrap();
    sum.into_iter().for_each(|sum| puzzle.set_sum(sum).unwrap());
    rules.iter().for_each(|&rule| puzzle.add_rule(rule).unwrap());
    puzzle
}

#[test]
fn a_pool_has_a_complement_only_if_that_keeps_the_sum() {
    assert_agree(pool(1, 1..=4, None, &[]), &[], 2);
    assert_agree(pool(3, 1..=13, None, &[]), &[], 16);
    assert_agree(pool(3, 1..=13, Some(21), &[]), &[], 16);
    assert_agree(pool(3, 1..=13, Some(18), &[]), &[], 8);
    assert_agree(pool(3, (1..=12).chain([15]), None, &[]), &[], 8);
    assert_agree(pool(3, 1..=13, None, &[]), &[(1, 2, 7)], 4);
    assert_agree(pool(3, 1..=13, None, &[Associative]), &[], 8);
    assert_agree(pool(4, 1..=17, None, &[Pandiagonal]), &[(1, 1, 2), (1, 2, 16)], 4);
}

#[test]
fn semi_magic_squares_have_their_lines_in_any_order() {
    assert_agree(puzzle(3, &[Semi]), &[], 144);
    assert_agree(puzzle(3, &[Semi]), &[(1, 2, 5)], 16);
    assert_agree(puzzle(3, &[Semi]), &[(1, 1, 1)], 8);
    assert_agree(puzzle(3, &[Semi, Associative]), &[], 8);
    assert_agree(pool(3, 1..=10, None, &[Semi]), &[], 144);
    assert_agree(puzzle(4, &[Semi]), &[(1, 1, 1), (1, 2, 16), (2, 1, 8)], 4);
    assert_agree(puzzle(4, &[Semi, Pandiagonal]), &[], 32);
    assert_agree(puzzle(4, &[Semi, MostPerfect]), &[], 256);
}

#[test]
fn bimagic_squares() {
    let values = [1, 7, 11, 13, 17, 22, 26, 35, 37, 43, 46, 53, 61, 62, 67, 71];
    assert_agree(pool(4, values, None, &[Semi, Bimagic]), &[(1, 1, 1)], 72);
    let spare = values.into_iter().chain([72]);
    assert_agree(pool(4, spare, Some(143), &[Semi, Bimagic]), &[(1, 1, 1), (2, 2, 71)], 8);
    // A shift would take a bimagic diagonal to a broken one, so none of the 25 is left.
    assert_eq!(puzzle(5, &[Pandiagonal, Bimagic]).census(Squares::All)[0].weight(), 32);
}

#[test]
#[ignore = "slow unless optimised: cargo test --release -p magic-model -- --ignored"]
fn larger_puzzles() {
    assert_agree(puzzle(4, &[]), &[], 64);
    assert_agree(puzzle(4, &[Blocks]), &[], 32);
    assert_agree(puzzle(5, &[Pandiagonal, Associative]), &[(3, 3, 13)], 16);
    assert_agree(puzzle(5, &[Pandiagonal]), &[], 800);
    assert_agree(puzzle(5, &[Pandiagonal]), &[(1, 2, 13)], 32);
    assert_agree(puzzle(5, &[Pandiagonal]), &[(1, 1, 1), (1, 2, 25)], 4);
    assert_agree(puzzle(5, &[Pandiagonal]), &[(3, 3, 13)], 32);
    assert_agree(puzzle(5, &[]), &[(1, 1, 1), (5, 5, 25), (2, 2, 2), (4, 4, 24)], 4);
}
