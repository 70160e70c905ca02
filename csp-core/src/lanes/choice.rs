//! What each node branches on next.

use super::key;
use super::program::Group;
use super::step::Notes;
use super::strategy::{FRACTION_BITS, SCORE_LIMIT, Strategy};
use super::sweep::Sweep;
use super::vector::Vector;

impl<V: Vector> Sweep<'_, V> {
    /// Finds each lane's best row, and fails the lanes that have an empty one.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn choose_row(&mut self, strategy: &Strategy) -> Notes<V> {
        let zero = self.zero();
        let one = zero.bits(1);
        // Scores are taken from their limit, so that masking one to 0 puts it last.
        let (mut best, mut key, mut open, mut least_size) = (zero, zero, zero, one);
        for id in 0..self.rows.len() {
            let size = self.load(&self.rows[id].mask).size();
            let is_open = size.exceeds(one);
            (open, least_size) = (open - is_open, least_size.least(size));
            if let Some(handicap) = strategy.handicaps[id] {
                let lead = zero.bits((SCORE_LIMIT - handicap).into()) - (size << FRACTION_BITS);
                let (lead, own) = (lead & is_open, zero.bits(key::new::<V::Word>(id, 0)) + size);
                // A later row has a greater key.
                (best, key) = (best.greatest(lead), key.greatest(own & lead.exceeds(best)));
            }
        }
        self.fail(least_size.is_zero());
        Notes { key, values: !zero, open }
    }

    /// Where a value of a permutation has fewer places than the best row has values, chooses to
    /// put that value in its first place.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn choose_place(&self, group: &Group, highest: bool, notes: &mut Notes<V>) {
        let zero = self.zero();
        // Bit `v` of `digits[d]` is digit `d` of the number of open rows that have value `v`.
        let (mut digits, mut many, mut present, mut taken) = ([zero; 4], zero, zero, zero);
        for &(row, shift) in &group.members {
            let mut carry = self.mask(row) << shift;
            (present, taken) = (present | carry, taken | (carry & carry.is_fixed()));
            for digit in &mut digits {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
            many = many | carry;
        }
        let (fewest, places) = least_count(digits, present & !taken & !many);
        let value = if highest {
            zero.bits(1).shifted_up(fewest.highest()) & fewest
        } else {
            fewest & (zero - fewest)
        };

        let (mut first_row, mut bit) = (zero, zero);
        for &(row, shift) in group.members.iter().rev() {
            let own = self.mask(row) & (value >> shift);
            let lacks = own.is_zero();
            first_row = lacks.choose(first_row, zero.bits(key::new::<V::Word>(row as usize, 0)));
            bit = own | (bit & lacks);
        }
        let has_no_spare = present.size().equals(zero.bits(group.members.len() as u64));
        let is_fewer = (notes.key & zero.bits(key::size_mask::<V::Word>())).exceeds(places);
        let is_better = has_no_spare & is_fewer & !value.is_zero();
        notes.key = is_better.choose(first_row + places, notes.key);
        notes.values = is_better.choose(bit, notes.values);
    }
}

/// The `candidates` with the least count, and that count. Each value is one column of bits, with
/// its count written downwards in binary, so all are compared at once from the top digit:
///
/// ```text
/// value        d c b a
/// count        5 3 2 6    candidates left    least count so far
/// digits[2]    1 0 0 1    . c b .            0      some have a 0, and the others drop out
/// digits[1]    0 1 1 1    . c b .            01     none has a 0, so all stay
/// digits[0]    1 1 0 0    . . b .            010
/// ```
#[cfg_attr(not(debug_assertions), inline(always))]
fn least_count<V: Vector>(digits: [V; 4], mut candidates: V) -> (V, V) {
    let mut count = candidates.bits(0);
    for &digit in digits.iter().rev() {
        let all_have_one = (candidates & !digit).is_zero();
        candidates = candidates & (all_have_one | !digit);
        count = (count << 1) | (all_have_one & count.bits(1));
    }
    (candidates, count)
}
