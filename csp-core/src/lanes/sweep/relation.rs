//! Constraints that were tabulated. Both kinds keep exactly the values that have a support.

use super::Sweep;
use crate::lanes::program::{Diagonal, Relation, Table};
use crate::lanes::vector::{Vector, Word};

impl<V: Vector> Sweep<'_, V> {
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn relation(&mut self, relation: &Relation) {
        let (x, y, shapes) = (self.mask(relation.x), self.mask(relation.y), &relation.shapes);
        let (mut xs, mut ys) = along(&shapes.diagonals, 0, x, y);
        if !shapes.antidiagonals.is_empty() {
            let narrower_by = 64 - V::Word::BITS as i32;
            let (mirrored, more) = along(&shapes.antidiagonals, narrower_by, x.reversed(), y);
            (xs, ys) = (xs | mirrored.reversed(), ys | more);
        }
        for &(block_xs, block_ys) in &shapes.blocks {
            let (x, y) = (x & x.bits(block_xs), y & y.bits(block_ys));
            (xs, ys) = (xs | (x & !y.is_zero()), ys | (y & !x.is_zero()));
        }
        self.set_mask(relation.x, xs);
        self.set_mask(relation.y, ys);
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn table(&mut self, table: &Table) {
        // The bounds have been written back, so their place is free to gather supports.
        let zero = self.zero();
        for &row in &table.rows {
            zero.store(self.rows[row as usize].low.as_mut());
        }
        for masks in table.boxes.chunks_exact(table.rows.len()) {
            let mut misses = zero;
            for (&row, &mask) in table.rows.iter().zip(masks) {
                misses = misses | (self.mask(row) & zero.bits(mask)).is_zero();
            }
            for (&row, &mask) in table.rows.iter().zip(masks) {
                let supports =
                    self.load(&self.rows[row as usize].low) | (zero.bits(mask) & !misses);
                supports.store(self.rows[row as usize].low.as_mut());
            }
        }
        for &row in &table.rows {
            self.keep(row, self.load(&self.rows[row as usize].low));
        }
    }
}

/// The values of `x` and `y` that support each other along some diagonal.
#[cfg_attr(not(debug_assertions), inline(always))]
fn along<V: Vector>(diagonals: &[Diagonal], extra_offset: i32, x: V, y: V) -> (V, V) {
    let (mut xs, mut ys) = (x.bits(0), x.bits(0));
    for diagonal in diagonals {
        let (y, offset) = (y & y.bits(diagonal.ys), diagonal.offset + extra_offset);
        let places = offset.unsigned_abs();
        if offset >= 0 {
            let met = (x << places) & y;
            (xs, ys) = (xs | (met >> places), ys | met);
        } else {
            let met = (x >> places) & y;
            (xs, ys) = (xs | (met << places), ys | met);
        }
    }
    (xs, ys)
}
