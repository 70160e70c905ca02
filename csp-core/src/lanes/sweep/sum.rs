//! Linear constraints. They share each row's bounds, which are read from the masks once before
//! them all and written back once after.

use super::Sweep;
use crate::lanes::program::{Comparison, Equation, Guard, RECIPROCAL_BITS, RowId, Weighted};
use crate::lanes::vector::{Vector, Word};

/// One side of an equation.
#[derive(Clone, Copy)]
struct Side<V> {
    low: V,
    high: V,
    /// The total of the fixed rows.
    fixed: V,
    /// Minus the number of fixed rows.
    fixed_count: V,
    /// The union of the open rows.
    open: V,
}

impl<V: Vector> Sweep<'_, V> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn read_bounds(&mut self, rows: &[RowId]) {
        for &row in rows {
            let mask = self.mask(row);
            self.set_bounds(row, mask.lowest(), mask.highest());
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn write_bounds(&mut self, rows: &[RowId]) {
        let (all, two) = (!self.zero(), self.zero().bits(2));
        for &row in rows {
            let (low, high) = self.bounds(row);
            self.keep(row, all.shifted_up(low) & (two.shifted_up(high) + all));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bounds(&self, row: RowId) -> (V, V) {
        let row = &self.rows[row as usize];
        (self.load(&row.low), self.load(&row.high))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set_bounds(&mut self, row: RowId, low: V, high: V) {
        let row = &mut self.rows[row as usize];
        low.store(row.low.as_mut());
        high.store(row.high.as_mut());
    }

    /// Keeps a row within `rise` of its low bound and within `fall` of its high one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tighten(&mut self, row: RowId, rise: V, fall: V) {
        let (low, high) = self.bounds(row);
        self.set_bounds(row, low.greatest(high - fall), high.least(low + rise));
    }

    /// Tightens bounds and, where two rows are open, matches their values up:
    ///
    /// ```text
    /// a + b = 5    place        5 4 3 2 1 0
    ///              a | b        1 1 0 1 1 0
    ///              mirrored     0 1 1 0 1 1    so only 1 and 4 remain
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn equation<const HAS_MINUS: bool>(&mut self, equation: &Equation) {
        let zero = self.zero();
        let minus_rows = if HAS_MINUS { &equation.minus[..] } else { &[] };
        let (plus, minus) = (self.side(&equation.plus), self.side(minus_rows));
        let total = zero.number(equation.total);
        let (rise, fall) = (total - plus.low + minus.high, plus.high - minus.low - total);
        self.fail((rise | fall).is_negative());

        let rest = total - plus.fixed + minus.fixed;
        let open_plus = plus.fixed_count + zero.bits(equation.plus.len() as u64);
        let open_minus = minus.fixed_count + zero.bits(minus_rows.len() as u64);
        let is_pair = (open_plus + open_minus).equals(zero.bits(2));
        let magnitude = if HAS_MINUS { rest.greatest(zero - rest) } else { rest };
        let top = zero.bits(u64::from(V::Word::BITS) - 1);
        // Two distinct rows cannot each be half of the rest.
        let half = (zero.bits(equation.is_distinct.into()) & !magnitude).shifted_up(magnitude >> 1);
        let mirrored = (plus.open | minus.open).reversed().moved(magnitude - top) & !half;
        let (mut for_plus, mut for_minus) = (mirrored, mirrored);
        if HAS_MINUS {
            let is_difference = open_plus.equals(open_minus);
            for_plus = is_difference.choose(minus.open.moved(rest), mirrored);
            for_minus = is_difference.choose(plus.open.moved(zero - rest), mirrored);
        }
        self.narrow_side(&equation.plus, rise, fall, is_pair & !for_plus);
        self.narrow_side(minus_rows, fall, rise, is_pair & !for_minus);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn side(&self, rows: &[RowId]) -> Side<V> {
        let zero = self.zero();
        let mut side = Side { low: zero, high: zero, fixed: zero, fixed_count: zero, open: zero };
        for &row in rows {
            let (low, high) = self.bounds(row);
            let is_fixed = low.equals(high);
            side.low = side.low + low;
            side.high = side.high + high;
            side.fixed = side.fixed + (low & is_fixed);
            side.fixed_count = side.fixed_count + is_fixed;
            side.open = side.open | (self.mask(row) & !is_fixed);
        }
        side
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn narrow_side(&mut self, rows: &[RowId], rise: V, fall: V, unmatched: V) {
        for &row in rows {
            let (low, high) = self.bounds(row);
            self.keep(row, !(unmatched & !low.equals(high)));
            self.tighten(row, rise, fall);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn comparison(&mut self, comparison: &Comparison) {
        let zero = self.zero();
        // How far the sum may rise from its least value, and fall from its greatest, to the total.
        let (mut rise, mut fall) = (zero.number(comparison.total), zero.number(-comparison.total));
        for term in &comparison.terms {
            let (low, high) = self.bounds(term.row);
            let (least, greatest) = if term.weight > 0 { (low, high) } else { (high, low) };
            rise = rise - least * zero.number(term.weight);
            fall = fall + greatest * zero.number(term.weight);
        }
        let (cannot_hold, cannot_fail) = if comparison.is_equality {
            ((rise | fall).is_negative(), (rise | fall).is_zero())
        } else {
            (rise.is_negative(), !fall.exceeds(zero))
        };
        let must_hold = self.refute(comparison.must_hold, cannot_hold);
        let must_fail = self.refute(comparison.must_fail, cannot_fail);

        let span = rise + fall;
        if comparison.is_equality && !matches!(comparison.must_fail, Guard::Never) {
            for &term in &comparison.terms {
                self.exclude(term, rise, span, must_fail & !cannot_hold);
            }
        }
        let fall = if comparison.is_equality {
            must_hold.choose(fall, span)
        } else {
            must_fail.choose(fall - zero.bits(1), span)
        };
        let rise = must_hold.choose(rise, span);
        for &term in &comparison.terms {
            let (up, down) = if term.weight > 0 { (rise, fall) } else { (fall, rise) };
            self.tighten(term.row, steps(up, term), steps(down, term));
        }
    }

    /// Switches a guard off where `impossible`, and tells where it is on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn refute(&mut self, guard: Guard, impossible: V) -> V {
        match guard {
            Guard::Never => self.zero(),
            Guard::Always => {
                self.fail(impossible);
                !self.zero()
            }
            Guard::When(row, bit) => {
                let bit = impossible.bits(bit);
                self.keep(row, !(bit & impossible));
                self.mask(row).equals(bit)
            }
        }
    }

    /// Where `active` and the term alone is open, removes the value that would reach the total.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn exclude(&mut self, term: Weighted, rise: V, span: V, active: V) {
        let ((low, high), steps) = (self.bounds(term.row), steps(rise, term));
        let size = rise.number(term.weight.abs());
        let hits = active & ((high - low) * size).equals(span) & (steps * size).equals(rise);
        let place = if term.weight > 0 { low + steps } else { high - steps };
        self.keep(term.row, !(hits & rise.bits(1).shifted_up(place)));
    }
}

/// How many places a term can move within `room`. For a large weight it may say one too many.
#[cfg_attr(not(debug_assertions), inline(always))]
fn steps<V: Vector>(room: V, term: Weighted) -> V {
    if term.weight.abs() == 1 {
        return room;
    }
    (room.least(room.number(64 * term.weight.abs())) * room.number(term.reciprocal))
        >> RECIPROCAL_BITS
}
