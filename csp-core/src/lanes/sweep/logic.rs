//! Booleans, each of which is some bits of a row, and the operations that need nothing else.

use super::Sweep;
use crate::lanes::program::{Clause, Guard, Likeness, Literal, Selection};
use crate::lanes::vector::Vector;

impl<V: Vector> Sweep<'_, V> {
    /// Where the literal is sure to be true, and where it is sure to be false.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn truth(&self, literal: Literal) -> (V, V) {
        let mask = self.mask(literal.row);
        ((mask & mask.bits(literal.no)).is_zero(), (mask & mask.bits(literal.yes)).is_zero())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn settle(&mut self, literal: Literal, to_true: V, to_false: V) {
        let lost = (to_true & to_true.bits(literal.no)) | (to_false & to_true.bits(literal.yes));
        self.keep(literal.row, !lost);
    }

    /// Switches a guard off where `impossible`, and tells where it is on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn refute(&mut self, guard: Guard, impossible: V) -> V {
        match guard {
            Guard::Never => self.zero(),
            Guard::Always => {
                self.fail(impossible);
                !self.zero()
            }
            Guard::When(literal) => {
                self.settle(literal, self.zero(), impossible);
                self.truth(literal).0
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn clause(&mut self, clause: &Clause) {
        let zero = self.zero();
        let (mut left, mut holds) = (zero.bits(clause.literals.len() as u64), zero);
        for &literal in &clause.literals {
            let (is_true, is_false) = self.truth(literal);
            (left, holds) = (left + is_false, holds | is_true);
        }
        let needs_last = self.refute(clause.must_hold, left.is_zero()) & left.equals(zero.bits(1));
        let must_fail = self.refute(clause.must_fail, holds);
        for &literal in &clause.literals {
            self.settle(literal, needs_last & !self.truth(literal).1, must_fail);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn likeness(&mut self, likeness: &Likeness) {
        let (x, y) = (self.mask(likeness.x), self.mask(likeness.y));
        let (x_is_fixed, y_is_fixed) = (x.is_fixed(), y.is_fixed());
        let in_y = (x << likeness.shift) & y;
        let (in_x, are_apart) = (in_y >> likeness.shift, in_y.is_zero());
        let must_hold = self.refute(likeness.must_hold, are_apart);
        let must_fail = self.refute(likeness.must_fail, x_is_fixed & y_is_fixed & !are_apart);
        self.keep(likeness.x, !((must_hold & !in_x) | (must_fail & y_is_fixed & in_x)));
        self.keep(likeness.y, !((must_hold & !in_y) | (must_fail & x_is_fixed & in_y)));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn selection(&mut self, selection: &Selection) {
        let (index, value) = (self.mask(selection.index), self.mask(selection.value));
        let (mut indices, mut values) = (self.zero(), self.zero());
        for pick in &selection.picks {
            let own = index & index.bits(pick.indices);
            let shared = ((self.mask(pick.item) << pick.up) >> pick.down) & value & !own.is_zero();
            (indices, values) = (indices | (own & !shared.is_zero()), values | shared);
        }
        self.keep(selection.index, indices);
        self.keep(selection.value, values);
        for pick in &selection.picks {
            let is_picked = (indices & indices.bits(!pick.indices)).is_zero();
            self.keep(pick.item, ((values << pick.down) >> pick.up) | !is_picked);
        }
    }
}
