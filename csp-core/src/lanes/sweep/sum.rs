//! Linear constraints. They share each row's bounds, which are read from the masks once before
//! them all and written back once after.

use super::Sweep;
use crate::lanes::program::{Divisor, Equation, Guard, RECIPROCAL_BITS, RowId, Sum};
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
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn read_bounds(&mut self, rows: &[RowId]) {
        for &row in rows {
            let mask = self.mask(row);
            self.set_bounds(row, mask.lowest(), mask.highest());
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn write_bounds(&mut self, rows: &[RowId]) {
        let (all, two) = (!self.zero(), self.zero().bits(2));
        for &row in rows {
            let (low, high) = self.bounds(row);
            self.keep(row, all.shifted_up(low) & (two.shifted_up(high) + all));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bounds(&self, row: RowId) -> (V, V) {
        let row = &self.rows[row as usize];
        (self.load(&row.low), self.load(&row.high))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set_bounds(&mut self, row: RowId, low: V, high: V) {
        let row = &mut self.rows[row as usize];
        low.store(row.low.as_mut());
        high.store(row.high.as_mut());
    }

    /// Keeps a row within `rise` of its low bound and within `fall` of its high one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn tighten(&mut self, row: RowId, rise: V, fall: V) {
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
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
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
        let open = plus.open | minus.open;
        // Not every instruction set can shift each lane down by its own number.
        let mirrored = !half
            & match (is_pair & magnitude.exceeds(top)).lanes() {
                0 => open.shifted_up(top - magnitude).reversed(),
                _ => open.reversed().moved(magnitude - top),
            };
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

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn sum(&mut self, sum: &Sum) {
        let zero = self.zero();
        // How far the sum may rise from its least value, and fall from its greatest, to the total.
        let (mut rise, mut fall) = (zero.number(sum.total), zero.number(-sum.total));
        for term in &sum.terms {
            let (low, high) = self.bounds(term.row);
            let (least, greatest) = if term.weight > 0 { (low, high) } else { (high, low) };
            rise = rise - least * zero.number(term.weight);
            fall = fall + greatest * zero.number(term.weight);
        }
        for &(literal, weight) in &sum.literals {
            let ((is_true, is_false), weight) = (self.truth(literal), zero.number(weight));
            (rise, fall) = (rise - (weight & is_true), fall + (weight & !is_false));
        }
        let (cannot_hold, cannot_fail) = if sum.is_equality {
            ((rise | fall).is_negative(), (rise | fall).is_zero())
        } else {
            (rise.is_negative(), !fall.exceeds(zero))
        };
        let must_hold = self.refute(sum.must_hold, cannot_hold);
        let must_fail = self.refute(sum.must_fail, cannot_fail);

        let range = rise + fall;
        if sum.is_equality && !matches!(sum.must_fail, Guard::Never) {
            self.exclude(sum, rise, range, must_fail & !cannot_hold);
        }
        let fall = if sum.is_equality {
            must_hold.choose(fall, range)
        } else {
            must_fail.choose(fall - zero.bits(1), range)
        };
        let rise = must_hold.choose(rise, range);
        for &term in &sum.terms {
            let (up, down) = if term.weight > 0 { (rise, fall) } else { (fall, rise) };
            self.tighten(term.row, steps(up, term.divisor), steps(down, term.divisor));
        }
        for &(literal, weight) in &sum.literals {
            let ((is_true, is_false), weight) = (self.truth(literal), zero.number(weight));
            self.settle(literal, weight.exceeds(fall) & !is_false, weight.exceeds(rise) & !is_true);
        }
    }

    /// Where `active` and one term alone is open, removes the value that would reach the total.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn exclude(&mut self, sum: &Sum, rise: V, range: V, active: V) {
        for term in &sum.terms {
            if !term.is_span {
                let ((low, high), steps) = (self.bounds(term.row), steps(rise, term.divisor));
                let size = rise.number(term.weight.abs());
                let hits = ((high - low) * size).equals(range) & (steps * size).equals(rise);
                let place = if term.weight > 0 { low + steps } else { high - steps };
                self.keep(term.row, !(active & hits & rise.bits(1).shifted_up(place)));
            }
        }
        for &(literal, weight) in &sum.literals {
            let (is_true, is_false) = self.truth(literal);
            let is_alone = active & !(is_true | is_false) & range.equals(rise.number(weight));
            self.settle(literal, is_alone & rise.is_zero(), is_alone & rise.equals(range));
        }
    }
}

/// How many places a term can move within `room`, or for a large weight perhaps more.
#[cfg_attr(not(debug_assertions), inline(always))]
fn steps<V: Vector>(room: V, divisor: Divisor) -> V {
    match divisor {
        Divisor::One => room,
        Divisor::Short { shift, cap, reciprocal } => {
            ((room >> shift).least(room.bits(cap)) * room.bits(reciprocal)) >> RECIPROCAL_BITS
        }
        Divisor::Long(reciprocal) => {
            let mut block = <V::Word as Word>::Block::default();
            room.store(block.as_mut());
            for word in block.as_mut() {
                let room: u64 = (*word).into();
                *word = Word::truncated(((u128::from(room) * u128::from(reciprocal)) >> 64) as u64);
            }
            V::load(room.simd(), block.as_ref())
        }
    }
}
