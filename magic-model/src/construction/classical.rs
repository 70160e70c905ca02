//! Classical constructions.
//!
//! Each yields the ranks 0 to n² − 1. Most write a rank as two digits in base n and balance each
//! digit along every line. Digits are centred, so a balanced line sums to 0.

use fastrand::Rng;

use super::draw::below;
use crate::{Cell, Grid};

/// A magic square of any order but 2. It is pandiagonal wherever one of its kind can be, and
/// most-perfect if 4 divides the order and it need not be `associative`.
pub(super) fn square(order: usize, associative: bool) -> Grid<usize> {
    match order % 4 {
        0 if associative => doubly_even_associative(order),
        0 => most_perfect(order),
        2 => singly_even(order),
        _ => odd(order, KNIGHT),
    }
}

/// For an odd order, a class for each digit from 0. Every line of the square, broken diagonals
/// included, holds all digits of a class equally often, so those may be exchanged.
pub(super) fn digit_classes(order: usize) -> Vec<usize> {
    let mut classes = vec![0; order];
    if order.is_multiple_of(3) {
        for (place, digit) in odd_digits(order).into_iter().enumerate() {
            classes[(digit + order as i64 / 2) as usize] = place % 3;
        }
    }
    classes
}

/// Another square of an odd order above 3, with the same properties and digit classes.
pub(super) fn odd_at_random(order: usize, rng: &mut Rng) -> Grid<usize> {
    let n = order as i64;
    // Whether a line along which a digit's place moves by `step` meets all places, or every third.
    let spreads =
        |step: i64, most: i64| (most + 1..=n).all(|factor| n % factor != 0 || step % factor != 0);
    let suits = |slope: i64| spreads(slope, 1) && spreads(slope + 1, 3) && spreads(slope - 1, 3);
    let slopes: Vec<i64> = (1..n).filter(|&slope| suits(slope)).collect();
    let [high, low] = [(); 2].map(|()| slopes[below(slopes.len(), rng)]);
    odd(order, if spreads(high - low, 1) { [high, low] } else { KNIGHT })
}

/// Equal digits lie a knight's move apart.
const KNIGHT: [i64; 2] = [2, -2];

/// Each digit is constant along lines of one slope. The square is associative, and pandiagonal
/// except at order 3.
fn odd(order: usize, [high, low]: [i64; 2]) -> Grid<usize> {
    let (n, half) = (order as i64, order as i64 / 2);
    let digits = odd_digits(order);
    let digit = |place: i64| (digits[place.rem_euclid(n) as usize] + half) as usize;
    Grid::from_fn(order, |cell| {
        let (i, j) = (cell.row as i64 - 1 - half, cell.column as i64 - 1 - half);
        order * digit(i + high * j) + digit(i + low * j)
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
    let coarse = odd(order / 2, KNIGHT);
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
