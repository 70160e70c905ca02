//! Covers a relation between two rows with few shapes, each a handful of vector instructions.
//! A knight's move is eight diagonals; `abs` is one diagonal and one antidiagonal.

use crate::lanes::program::{Diagonal, Shapes, places};

/// For each place of `x`, the mask of the `y` that go with it.
pub(super) type Grid = [u64; 64];

#[derive(Clone, Copy)]
enum Shape {
    Diagonal(i32),
    Antidiagonal(i32),
    Block(u64, u64),
}

impl Shape {
    /// The `y` that the shape, or the whole line that it lies on, pairs with this `x`.
    fn at(self, x: u32) -> u64 {
        let bit = |place: i32| u32::try_from(place).map_or(0, |place| 1u64.unbounded_shl(place));
        match self {
            Self::Diagonal(offset) => bit(x as i32 + offset),
            Self::Antidiagonal(offset) => bit(63 - x as i32 + offset),
            Self::Block(xs, ys) => ys * (xs >> x & 1),
        }
    }
}

/// Greedily takes the shape that covers the most pairs not yet covered.
pub(super) fn cover(grid: &Grid) -> Shapes {
    let xs: Vec<u32> = (0..64).filter(|&x| grid[x as usize] != 0).collect();
    let row = |x: u32| grid[x as usize];
    let block = |ys: u64| {
        Shape::Block(xs.iter().filter(|&&x| row(x) & ys == ys).fold(0, |all, x| all | 1 << x), ys)
    };
    let all_ys = xs.iter().fold(0, |all, &x| all | row(x));
    let column =
        |y: u32| xs.iter().map(|&x| row(x)).filter(|ys| ys >> y & 1 == 1).fold(!0, |a, b| a & b);
    let (x_top, y_top) = (xs.last().map_or(0, |&x| x as i32), 63 - all_ys.leading_zeros() as i32);
    let candidates = (xs.iter().map(|&x| row(x)).chain(places(all_ys).map(column)).map(block))
        .chain((-63..=x_top + y_top - 63).map(Shape::Antidiagonal))
        .chain((-x_top..=y_top).map(Shape::Diagonal));

    let mut uncovered = *grid;
    let gain = |shape: Shape, uncovered: &Grid| -> u32 {
        xs.iter().map(|&x| (shape.at(x) & uncovered[x as usize]).count_ones()).sum()
    };
    let mut candidates: Vec<_> = candidates.map(|shape| (gain(shape, grid), shape)).collect();
    let mut shapes = Shapes::default();
    // Gains only fall, so the best by its old gain is the best if that gain still stands.
    while let Some((known, shape)) =
        candidates.iter_mut().filter(|it| it.0 > 0).max_by_key(|it| it.0)
    {
        let (shape, now) = (*shape, gain(*shape, &uncovered));
        if std::mem::replace(known, now) != now {
            continue;
        }
        xs.iter().for_each(|&x| uncovered[x as usize] &= !shape.at(x));
        let ys = xs.iter().fold(0, |all, &x| all | (shape.at(x) & row(x)));
        match shape {
            Shape::Diagonal(offset) => shapes.diagonals.push(Diagonal { ys, offset }),
            Shape::Antidiagonal(offset) => shapes.antidiagonals.push(Diagonal { ys, offset }),
            Shape::Block(xs, ys) => shapes.blocks.push((xs, ys)),
        }
    }
    shapes
}
