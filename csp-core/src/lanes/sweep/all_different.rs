use super::Sweep;
use crate::lanes::program::Group;
use crate::lanes::vector::Vector;

impl<V: Vector> Sweep<'_, V> {
    /// Removes the fixed values from the other members. If `COUNTS`, it also fails on too few
    /// values and, when none is spare, gives a value with one place left to that member.
    ///
    /// ```text
    /// a  0010   fixed
    /// b  0111 → 0101    taken   0010
    /// c  0111 → 0101    lonely  1000
    /// d  1101 → 1000
    /// ```
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn all_different<const SHIFTED: bool, const COUNTS: bool>(&mut self, group: &Group) {
        let zero = self.zero();
        let (mut taken, mut clashes, mut once, mut twice) = (zero, zero, zero, zero);
        for &(row, shift) in &group.members {
            let (row, shift) = (&self.rows[row as usize], if SHIFTED { shift } else { 0 });
            let (fixed, mask) = (self.load(&row.fixed) << shift, self.load(&row.mask) << shift);
            clashes = clashes | (taken & fixed);
            taken = taken | fixed;
            if COUNTS {
                twice = twice | (once & mask);
                once = once | mask;
            }
        }

        self.fail(clashes);
        let mut lonely = zero;
        if COUNTS {
            let spare = once.size() - zero.bits(group.members.len() as u64);
            self.fail(spare.is_negative());
            lonely = once & !twice & spare.is_zero();
        }
        for &(id, shift) in &group.members {
            let (row, shift) = (&self.rows[id as usize], if SHIFTED { shift } else { 0 });
            let mut mask = self.load(&row.mask) & !(taken >> shift);
            if COUNTS {
                let own = mask & (lonely >> shift);
                mask = own | (mask & own.is_zero());
            }
            // A fixed member has just lost its own value. If it clashed, the lane has failed.
            self.set_mask(id, mask | self.load(&row.fixed));
        }
    }
}
