//! Sums over rows that differ, and permutations that overlap.

use super::Sweep;
use crate::lanes::program::{DistinctSum, MAX_RUNS, Overlap, RowId, Run, Sets};
use crate::lanes::vector::{Vector, Word};

/// The values of a run, and those that it takes at its least and at its greatest.
#[derive(Clone, Copy)]
struct Extremes<V> {
    present: V,
    fixed: V,
    least: V,
    greatest: V,
}

impl<V: Vector> Sweep<'_, V> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn union(&self, rows: &[(RowId, u32)]) -> V {
        let mut all = self.zero();
        for &(row, shift) in rows {
            all = all | self.mask(row) << shift;
        }
        all
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remove_from(&mut self, rows: &[(RowId, u32)], lost: V) {
        for &(row, shift) in rows {
            self.keep(row, !(lost >> shift));
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn overlap(&mut self, Overlap { sides: [left, right], values }: &Overlap) {
        let lost = (self.union(left) ^ self.union(right)) & self.zero().bits(*values);
        self.remove_from(left, lost);
        self.remove_from(right, lost);
    }

    /// A set is left if each of its values has a member, and each member one of its values. What
    /// all such sets have, the peers lose.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn sets(&mut self, Sets { run, sets }: &Sets) {
        let (zero, absent) = (self.zero(), !self.union(&run.members));
        let (mut allowed, mut needed) = (zero, !zero);
        for &bits in sets {
            let set = zero.bits(bits);
            let mut is_lost = !(set & absent).is_zero();
            for &(row, shift) in &run.members {
                is_lost = is_lost | (self.mask(row) & zero.bits(bits >> shift)).is_zero();
            }
            (allowed, needed) = (allowed | (set & !is_lost), needed & (set | is_lost));
        }
        self.remove_from(&run.members, !allowed);
        self.remove_from(&run.peers, needed);
    }

    /// The argument of [`DistinctAtMost`](crate::constraints::all_different::sum), from both ends.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn distinct_sum(
        &mut self,
        &DistinctSum { ref runs, ref plus, ref minus, total }: &DistinctSum,
    ) {
        let zero = self.zero();
        let (mut rise, mut fall) = (zero.number(total), zero.number(-total));
        let mut all =
            [Extremes { present: zero, fixed: zero, least: zero, greatest: zero }; MAX_RUNS];
        for (run, extremes) in runs.iter().zip(&mut all) {
            let (low, high) = self.extremes(run, extremes);
            (rise, fall) =
                if run.is_negative { (rise + high, fall - low) } else { (rise - low, fall + high) };
        }
        for &row in plus {
            let (low, high) = self.bounds(row);
            (rise, fall) = (rise - low, fall + high);
        }
        for &row in minus {
            let (low, high) = self.bounds(row);
            (rise, fall) = (rise + high, fall - low);
        }
        self.fail((rise | fall).is_negative());
        for (run, extremes) in runs.iter().zip(&all) {
            let (up, down) = if run.is_negative { (fall, rise) } else { (rise, fall) };
            self.narrow_run(run, extremes, up, down);
        }
        for (rows, up, down) in [(plus, rise, fall), (minus, fall, rise)] {
            for &row in rows {
                self.tighten(row, up, down);
            }
        }
    }

    /// Gives the least and the greatest total.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn extremes(&mut self, run: &Run, found: &mut Extremes<V>) -> (V, V) {
        let (zero, present) = (self.zero(), self.union(&run.members));
        let (mut free_below, mut free_above, mut fixed) = (present, present, zero);
        let (mut low_total, mut high_total) = (zero, zero);
        for &(row, shift) in &run.members {
            let ((low, high), bit) = (self.bounds(row), zero.bits(1 << shift));
            let (first, last) = (bit.shifted_up(low), bit.shifted_up(high));
            fixed = fixed | (first & last);
            let (upwards, downwards) =
                (free_below & (zero - first), free_above & (last + last + !zero));
            self.fail(upwards.is_zero() | downwards.is_zero());
            let (least, greatest) = (upwards.lowest(), downwards.highest());
            free_below = free_below ^ upwards ^ upwards.without_lowest();
            free_above = free_above ^ zero.bits(1).shifted_up(greatest);
            (low_total, high_total) = (low_total + least, high_total + greatest);
        }
        *found = Extremes {
            present,
            fixed,
            least: present ^ free_below,
            greatest: present ^ free_above,
        };
        (low_total, high_total)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn narrow_run(&mut self, run: &Run, extremes: &Extremes<V>, rise: V, fall: V) {
        let &Extremes { present, fixed, least, greatest } = extremes;
        let (zero, top) = (self.zero(), u64::from(V::Word::BITS) - 1);
        let (one, last) = (zero.bits(1), zero.bits(1 << top));
        let (ceiling, floor) =
            ((least & !fixed).highest() + rise, (greatest & !fixed).lowest() - fall);
        for &(row, shift) in &run.members {
            // Neither holds for a fixed member, which must keep its value.
            let ((low, high), shift) = (self.bounds(row), zero.bits(shift.into()));
            self.set_bounds(
                row,
                low.greatest((floor - shift).least(high)),
                high.least((ceiling - shift).greatest(low)),
            );
        }
        if !run.peers.is_empty() {
            // A value is needed if the nearest spare one is out of reach.
            let below = ((present ^ least | last).lowest() - rise).greatest(zero);
            let above = ((present ^ greatest | one).highest() + fall).least(zero.bits(top));
            let needed =
                (least & (one.shifted_up(below) - one)) | (greatest & (!one).shifted_up(above));
            self.remove_from(&run.peers, needed);
        }
    }
}
