//! Classical constructions, which give the search a square to start from.
//!
//! Each yields the ranks 0 to n² − 1. Most write a rank as two digits in base n and balance each
//! digit along every line. Digits are centred, so a balanced line sums to 0.

use fastrand::Rng;

use crate::symmetry::Motion;
use crate::{Cell, Grid, Puzzle, Rule};

impl Puzzle {
    /// A solution built by formula, if the values are evenly spaced and a formula for the order and
    /// the rules happens to agree with the givens. A `seed` rearranges it.
    ///
    /// ```
    /// use magic_model::{Puzzle, Rule};
    ///
    /// let mut puzzle = Puzzle::new(12)?;
    /// puzzle.add_rule(Rule::MostPerfect)?;
    /// assert!(puzzle.faults(&puzzle.construction(None).unwrap()).is_empty());
    /// # Ok::<(), magic_model::PuzzleError>(())
    /// ```
    pub fn construction(&self, seed: Option<u64>) -> Option<Grid<i64>> {
        if !self.values().are_evenly_spaced() {
            return None;
        }
        let order = self.order();
        let mut ranks = match order % 4 {
            0 if self.has_rule(Rule::Associative) => doubly_even_associative(order),
            0 => most_perfect(order),
            2 => singly_even(order),
            _ => odd(order),
        };
        if let Some(seed) = seed {
            ranks = self.rearranged(&ranks, &mut Rng::with_seed(seed));
        }
        let square = ranks.map(|&rank| self.values().as_slice()[rank]);
        self.faults(&square).is_empty().then_some(square)
    }

    /// Moves the cells at random, in a way that keeps the rules.
    fn rearranged(&self, ranks: &Grid<usize>, rng: &mut Rng) -> Grid<usize> {
        let order = self.order();
        let wraps = self.has_rule(Rule::Pandiagonal) || self.has_rule(Rule::MostPerfect);
        let motion = Motion::random(order, !wraps, rng);
        let shifts = if wraps && !self.has_rule(Rule::Associative) { order } else { 1 };
        let mut shift = || rng.u32(..shifts as u32) as usize;
        let motion = motion.shifted(shift(), shift());
        Grid::from_fn(order, |cell| ranks[motion.apply(cell)])
    }
}

/// The knight's-move square: associative, and pandiagonal except at order 3.
fn odd(order: usize) -> Grid<usize> {
    let (n, half) = (order as i64, order as i64 / 2);
    let digits = odd_digits(order);
    let digit = |place: i64| (digits[place.rem_euclid(n) as usize] + half) as usize;
    Grid::from_fn(order, |cell| {
        let (i, j) = (cell.row as i64 - 1 - half, cell.column as i64 - 1 - half);
        order * digit(i + 2 * j) + digit(i - 2 * j)
    })
}

/// The centred digits in an order with `digits[n − k] = −digits[k]`. When 3 divides n, a broken
/// diagonal meets only every third digit, so those must cancel as well.
fn odd_digits(order: usize) -> Vec<i64> {
    let mut leading = Vec::new();
    if order.is_multiple_of(3) && order > 3 {
        let start: &[i64] = if order / 3 % 4 == 3 { &[1, 2, -3] } else { &[1, -2, 3, 4, -6] };
        leading = cancelling(start, 1, order / 3);
    }
    let spare =
        (1..=order as i64 / 2).filter(|size| leading.iter().all(|digit| digit.abs() != *size));
    let (ones, threes) = ((1..order).step_by(3), (3..=order / 2).step_by(3));
    let places: Vec<usize> =
        if leading.is_empty() { (1..=order / 2).collect() } else { ones.chain(threes).collect() };
    let mut digits = vec![0; order];
    for (place, digit) in places.into_iter().zip(leading.iter().copied().chain(spare)) {
        (digits[place], digits[order - place]) = (digit, -digit);
    }
    digits
}

/// Extends `start` to `count` numbers with the same sum, whose sizes go on rising by `stride`.
fn cancelling(start: &[i64], stride: i64, count: usize) -> Vec<i64> {
    let largest = start.last().map_or(0, |last| last.abs());
    let more = (1..)
        .zip([1, -1, -1, 1].into_iter().cycle())
        .map(|(k, sign)| sign * (largest + k * stride));
    start.iter().copied().chain(more).take(count).collect()
}

/// One digit runs along the rows and the other down the columns, each negated in some lines.
/// `digits` are doubled to keep them whole: the odd numbers from 1 − n to n − 1.
fn crossed(digits: &[i64], signs: [i64; 4]) -> Grid<usize> {
    let order = digits.len();
    let digit = |line: usize, place: usize| {
        (signs[(line - 1) % 4] * digits[place - 1] + order as i64 - 1) as usize / 2
    };
    Grid::from_fn(order, |Cell { row, column }| order * digit(row, column) + digit(column, row))
}

/// Neighbouring lines have opposite signs, and digits half the order apart cancel.
fn most_perfect(order: usize) -> Grid<usize> {
    let half = (1..order as i64).step_by(2);
    crossed(&half.clone().chain(half.map(|digit| -digit)).collect::<Vec<_>>(), [1, -1, 1, -1])
}

/// Mirrored lines have the same sign, and mirrored digits cancel. From order 8 the digits can be
/// signed so that the broken diagonals cancel too.
fn doubly_even_associative(order: usize) -> Grid<usize> {
    let start: &[i64] =
        if order.is_multiple_of(8) { &[1, -3, -5, 7] } else { &[1, 3, 5, -7, 9, -11] };
    let mut digits = vec![0; order];
    for (k, digit) in cancelling(start, 2, order / 2).into_iter().enumerate() {
        let digit = if k % 2 == 0 { digit } else { -digit };
        (digits[2 * k], digits[order - 1 - 2 * k]) = (digit, -digit);
    }
    crossed(&digits, [1, -1, -1, 1])
}

/// Conway's LUX method: each cell of an odd square becomes a 2×2 block in one of three patterns.
fn singly_even(order: usize) -> Grid<usize> {
    const L: [[usize; 2]; 2] = [[3, 0], [1, 2]];
    const U: [[usize; 2]; 2] = [[0, 3], [1, 2]];
    const X: [[usize; 2]; 2] = [[0, 3], [2, 1]];
    let coarse = odd(order / 2);
    let middle = order / 4 + 1;
    Grid::from_fn(order, |cell| {
        let block = Cell::new(cell.row.div_ceil(2), cell.column.div_ceil(2));
        let pattern = match (block.row as i64 - middle as i64, block.column == middle) {
            (0, true) | (1, false) => U,
            (..=1, _) => L,
            _ => X,
        };
        4 * coarse[block] + pattern[(cell.row - 1) % 2][(cell.column - 1) % 2]
    })
}
