use super::Sweep;
use crate::lanes::program::Distance;
use crate::lanes::vector::{Vector, Word};

impl<V: Vector> Sweep<'_, V> {
    /// `z = |x − y|`. It is exact once any of the three is fixed, and until then it caps `z`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn distance(&mut self, distance: &Distance) {
        let (up, down) = (distance.shift.max(0) as u32, (-distance.shift).max(0) as u32);
        let (x, y) = (self.mask(distance.x), self.mask(distance.y));
        let z = (self.mask(distance.z) << up) >> down;
        let (x_low, y_low, all) = (x.lowest(), y.lowest(), !self.zero());

        // With one end fixed at `pivot`, the other end and the distance mirror each other there.
        let (x_is_fixed, y_is_fixed) = (x.is_fixed(), y.is_fixed());
        let (pivot, other) = (y_is_fixed.choose(y_low, x_low), y_is_fixed.choose(x, y));
        let to_top = z.bits(u64::from(V::Word::BITS) - 1) - pivot;
        let ends = z.shifted_up(pivot) | z.reversed().shifted_down(to_top);
        let gaps = other.shifted_down(pivot) | other.reversed().shifted_down(to_top);
        let widest = (x.highest() - y_low).greatest(y.highest() - x_low);
        let z = z & (x_is_fixed | y_is_fixed).choose(gaps, z.bits(2).shifted_up(widest) + all);

        let (gap, z_is_open) = (z.lowest(), !z.is_fixed());
        let around_y = y.shifted_up(gap) | y.shifted_down(gap) | z_is_open;
        let around_x = x.shifted_up(gap) | x.shifted_down(gap) | z_is_open;
        self.set_mask(distance.x, x & around_y & (ends | !y_is_fixed));
        self.set_mask(distance.y, y & around_x & (ends | !x_is_fixed | y_is_fixed));
        self.set_mask(distance.z, (z << down) >> up);
    }
}
