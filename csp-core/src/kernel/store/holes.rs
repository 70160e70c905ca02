//! The values that a wide domain lacks between its bounds.

use std::collections::VecDeque;

use fixedbitset::{Block, FixedBitSet};

use super::bits::bit_range;
use crate::Domain;

/// The widest span that gets a bit for each value.
const MAX_BITS: u64 = 1 << 13;
const BLOCK: usize = Block::BITS as usize;

/// The values missing from a domain that is too wide for one word.
///
/// Only holes between the current bounds mean anything, and every query starts between them.
/// Since both bounds are present, a scan for a present value always ends.
pub(super) enum Holes {
    /// Bit `i` is set when `base + i` is missing. Nothing is allocated before the first hole.
    Bits {
        base: i64,
        span: usize,
        missing: FixedBitSet,
    },
    Ranges(Ranges),
}

/// Missing ranges from first to last value, in order. They may touch, so that each can be undone.
///
/// A bound that moves has to count the holes it passes, which is several times faster here than in
/// a tree. Propagators make holes in ascending or descending order, so most land at an end.
type Ranges = VecDeque<(i64, i64)>;

impl Holes {
    pub fn of(domain: &Domain) -> Self {
        let (min, max) = domain.bounds();
        let span = max.abs_diff(min) + 1;
        let mut holes = if span <= MAX_BITS && span / 64 <= domain.len() {
            Self::Bits { base: min, span: span as usize, missing: FixedBitSet::new() }
        } else {
            Self::Ranges(Ranges::new())
        };
        for (below, above) in domain.ranges().zip(domain.ranges().skip(1)) {
            holes.insert(below.end() + 1, above.start() - 1);
        }
        holes
    }

    #[inline]
    pub fn contains(&self, value: i64) -> bool {
        match self {
            Self::Bits { base, missing, .. } => missing.contains((value - base) as usize),
            Self::Ranges(ranges) => reaching(ranges, value).next().is_some_and(|it| it.0 <= value),
        }
    }

    /// If the value is missing: the first and last of some missing ones around it.
    #[inline]
    pub fn around(&self, value: i64) -> Option<(i64, i64)> {
        match self {
            Self::Bits { .. } => self.contains(value).then_some((value, value)),
            Self::Ranges(ranges) => reaching(ranges, value).next().filter(|it| it.0 <= value),
        }
    }

    /// What it has allocated.
    #[inline]
    pub fn bytes(&self) -> usize {
        match self {
            Self::Bits { missing, .. } => missing.len() / 8,
            Self::Ranges(ranges) => ranges.capacity() * size_of::<(i64, i64)>(),
        }
    }

    /// Takes out `low..=high`, all of which must be present, and tells how many bytes it allocated.
    #[inline]
    pub fn insert(&mut self, low: i64, high: i64) -> usize {
        let before = self.bytes();
        match self {
            Self::Bits { base, span, missing } => {
                missing.grow(*span);
                (low..high + 1).for_each(|value| missing.insert((value - *base) as usize));
            }
            Self::Ranges(ranges) => ranges.insert(place(ranges, low), (low, high)),
        }
        self.bytes() - before
    }

    /// Undoes an `insert` of the same range.
    #[inline]
    pub fn remove(&mut self, low: i64, high: i64) {
        match self {
            Self::Bits { base, missing, .. } => {
                (low..high + 1).for_each(|value| missing.remove((value - *base) as usize));
            }
            Self::Ranges(ranges) => drop(ranges.remove(place(ranges, low))),
        }
    }

    /// The least present value that is at least `value`, and how many values between `from` and
    /// it are present.
    #[inline]
    pub fn skip_up(&self, from: i64, value: i64) -> (i64, u64) {
        (self.present_from(value), value.abs_diff(from) - self.count(from, value - 1))
    }

    /// The mirror image of `skip_up`.
    #[inline]
    pub fn skip_down(&self, from: i64, value: i64) -> (i64, u64) {
        (self.present_until(value), value.abs_diff(from) - self.count(value + 1, from))
    }

    /// The least present value that is at least `value`.
    #[inline]
    pub fn present_from(&self, mut value: i64) -> i64 {
        match self {
            Self::Bits { base, missing, .. } => {
                let (blocks, bit) = (missing.as_slice(), (value - base) as usize);
                let mut block = bit / BLOCK;
                let mut present = !blocks[block] & (Block::MAX << (bit % BLOCK));
                while present == 0 {
                    block += 1;
                    present = !blocks[block];
                }
                base + (block * BLOCK) as i64 + i64::from(present.trailing_zeros())
            }
            Self::Ranges(ranges) => {
                let mut above = reaching(ranges, value);
                while let Some((_, high)) = above.next().filter(|it| it.0 <= value) {
                    value = high + 1;
                }
                value
            }
        }
    }

    /// The greatest present value that is at most `value`.
    #[inline]
    pub fn present_until(&self, mut value: i64) -> i64 {
        match self {
            Self::Bits { base, missing, .. } => {
                let (blocks, bit) = (missing.as_slice(), (value - base) as usize);
                let mut block = bit / BLOCK;
                let mut present = !blocks[block] & (Block::MAX >> (BLOCK - 1 - bit % BLOCK));
                while present == 0 {
                    block -= 1;
                    present = !blocks[block];
                }
                base + (block * BLOCK) as i64 + i64::from(present.ilog2())
            }
            Self::Ranges(ranges) => {
                let mut below = ranges.range(..ranges.partition_point(|it| it.0 <= value)).rev();
                while let Some((low, _)) = below.next().filter(|it| it.1 >= value) {
                    value = low - 1;
                }
                value
            }
        }
    }

    /// The end of the run of present values that starts at `value`, or `limit` if that is less.
    pub fn run_end(&self, value: i64, limit: i64) -> i64 {
        let hole = match self {
            Self::Bits { .. } => (value..=limit).find(|&value| self.contains(value)),
            Self::Ranges(ranges) => overlapping(ranges, value, limit).next().map(|(low, _)| low),
        };
        hole.map_or(limit, |hole| hole - 1)
    }

    /// Bit `i` tells whether `low + i` is missing, as far as `high`, which is less than 64 on.
    pub fn bits(&self, low: i64, high: i64) -> u64 {
        match self {
            Self::Bits { base, missing, .. } => {
                let (first, last) = ((low - base) as usize, (high - base) as usize);
                let blocks = missing.as_slice().get(first / BLOCK..=last / BLOCK);
                let join = |bits: u128, &block: &Block| bits << BLOCK | block as u128;
                (blocks.unwrap_or_default().iter().rfold(0, join) >> (first % BLOCK)) as u64
            }
            Self::Ranges(ranges) => (overlapping(ranges, low, high))
                .fold(0, |bits, (start, end)| bits | bit_range(start - low, end - low)),
        }
    }

    /// How many of `low..=high`, which is not empty, are missing.
    #[inline]
    fn count(&self, low: i64, high: i64) -> u64 {
        match self {
            Self::Bits { base, missing, .. } => {
                let (blocks, first, last) =
                    (missing.as_slice(), (low - base) as usize, (high - base) as usize);
                let mut bits = blocks[first / BLOCK] & (Block::MAX << (first % BLOCK));
                let mut count = 0;
                for &next in &blocks[first / BLOCK + 1..last / BLOCK + 1] {
                    count += bits.count_ones();
                    bits = next;
                }
                u64::from(count + (bits << (BLOCK - 1 - last % BLOCK)).count_ones())
            }
            Self::Ranges(ranges) => {
                overlapping(ranges, low, high).map(|(start, end)| end.abs_diff(start) + 1).sum()
            }
        }
    }
}

/// Where the first range stands that ends at `value` or later.
fn place(ranges: &Ranges, value: i64) -> usize {
    ranges.partition_point(|&(_, high)| high < value)
}

/// The ranges that end at `value` or later.
fn reaching(ranges: &Ranges, value: i64) -> impl Iterator<Item = (i64, i64)> {
    ranges.range(place(ranges, value)..).copied()
}

/// The parts of the ranges that lie within `low..=high`.
fn overlapping(ranges: &Ranges, low: i64, high: i64) -> impl Iterator<Item = (i64, i64)> {
    let touching = reaching(ranges, low).take_while(move |&(start, _)| start <= high);
    touching.map(move |(start, end)| (start.max(low), end.min(high)))
}
