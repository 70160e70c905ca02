//! Operations on bounds that are not linear. They are what spans have instead of tables.

use super::{Row, Sweep};
use crate::lanes::program::{Call, Greatest, Lookup, Number, RowId, places};
use crate::lanes::vector::{Vector, Word};

impl<V: Vector> Sweep<'_, V> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn range(&self, number: Number) -> (V, V) {
        let ((low, high), offset) = (self.bounds(number.row), self.zero().number(number.offset));
        if number.is_negated {
            (offset - high, offset - low)
        } else {
            (offset + low, offset + high)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn confine(&mut self, number: Number, min: V, max: V) {
        let offset = min.number(number.offset);
        if number.is_negated {
            self.confine_places(number.row, offset - max, offset - min);
        } else {
            self.confine_places(number.row, min - offset, max - offset);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn confine_places(&mut self, row: RowId, min: V, max: V) {
        let (low, high) = self.bounds(row);
        let (low, high) = (low.greatest(min), high.least(max));
        self.fail(low.exceeds(high));
        self.set_bounds(row, low, high);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn lookup(&mut self, lookup: &Lookup) {
        let (mask, (low, high)) = (self.mask(lookup.row), self.bounds(lookup.span));
        let (mut kept, mut least, mut greatest) = (self.zero(), high, self.zero());
        for &(place, bits) in &lookup.levels {
            let place = mask.bits(place);
            let own = mask & mask.bits(bits) & !(low.exceeds(place) | place.exceeds(high));
            let is_absent = own.is_zero();
            least = least.least(is_absent.choose(high, place));
            (kept, greatest) = (kept | own, is_absent.choose(greatest, place));
        }
        self.set_mask(lookup.row, kept);
        self.set_bounds(lookup.span, least, greatest);
    }

    /// Bounds the product by the factors.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn product(&mut self, [x, y, product]: [Number; 3]) {
        let ((x_min, x_max), (y_min, y_max)) = (self.range(x), self.range(y));
        let (a, b, c, d) = (x_min * y_min, x_min * y_max, x_max * y_min, x_max * y_max);
        self.confine(product, a.least(b).least(c.least(d)), a.greatest(b).greatest(c.greatest(d)));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn greatest(&mut self, Greatest { result, items }: &Greatest) {
        let (floor, ceiling) = self.range(*result);
        let (mut min, mut max, mut reaching) = (floor, floor + floor.number(-1), self.zero());
        for &item in items {
            let (low, high) = self.range(item);
            (min, max) = (min.greatest(low), max.greatest(high));
            reaching = reaching - !floor.exceeds(high);
        }
        self.confine(*result, min, max);
        let has_one = reaching.equals(floor.bits(1));
        for &item in items {
            let (low, high) = self.range(item);
            self.confine(item, (has_one & !floor.exceeds(high)).choose(floor, low), ceiling);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn call(&mut self, call: &Call) {
        let (x, y) = (self.bounds(call.inputs[0].row), self.bounds(call.inputs[1].row));
        let due = (x.0.equals(x.1) & y.0.equals(y.1) & self.failed.is_zero()).lanes();
        if due != 0 {
            call_each(self.rows, call, due);
            let (low, high) = self.bounds(call.result.row);
            self.fail(low.exceeds(high));
        }
    }
}

/// Fixes the result in these lanes, or crosses its bounds.
#[inline(never)]
fn call_each<W: Word>(rows: &mut [Row<W>], call: &Call, lanes: u32) {
    for lane in places(lanes.into()).map(|lane| lane as usize) {
        // A lane that holds no node may hold any number.
        let [x, y] = call.inputs.map(|Number { row, is_negated, offset }| {
            let place: u64 = rows[row as usize].low.as_ref()[lane].into();
            if is_negated {
                offset.wrapping_sub_unsigned(place)
            } else {
                offset.wrapping_add_unsigned(place)
            }
        });
        let Number { row, is_negated, offset } = call.result;
        let Row { low, high, .. } = &mut rows[row as usize];
        let (low, high) = (&mut low.as_mut()[lane], &mut high.as_mut()[lane]);
        let place = (call.apply)(x, y)
            .map(|value| {
                if is_negated { offset.saturating_sub(value) } else { value.saturating_sub(offset) }
            })
            .and_then(|place| u64::try_from(place).ok())
            .filter(|place| ((*low).into()..=(*high).into()).contains(place));
        [*low, *high] = place.map_or([1, 0], |place| [place; 2]).map(W::truncated);
    }
}
