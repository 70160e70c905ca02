//! Linear operations. They add up the places of bits, not values.

use super::operations::{Group, Guard, Literal};
use super::rows::RowId;
use crate::terms::ascending;

/// `Σ plus − Σ minus = total`
#[derive(Clone, PartialEq)]
pub struct Equation {
    pub plus: Vec<RowId>,
    pub minus: Vec<RowId>,
    pub total: i64,
    /// Whether some group keeps any two of the rows off the same bit.
    pub is_distinct: bool,
}

impl Equation {
    /// Each term's weight is 1 or −1.
    pub fn new(terms: impl Iterator<Item = (i64, RowId)> + Clone, total: i64) -> Self {
        let with = |sign| terms.clone().filter(|term| term.0 == sign).map(|term| term.1).collect();
        Self { plus: with(1), minus: with(-1), total, is_distinct: false }
    }

    pub fn rows(&self) -> impl Iterator<Item = RowId> + '_ {
        self.plus.iter().chain(&self.minus).copied()
    }

    pub fn note_groups(&mut self, groups: &[Group]) {
        let covers = |group: &Group| self.rows().all(|row| group.members.contains(&(row, 0)));
        // Two views of one variable may share a row, which does not differ from itself.
        let has_repeats = || ascending(self.rows()).len() < self.rows().count();
        self.is_distinct = groups.iter().any(covers) && !has_repeats();
    }

    pub fn cost(&self) -> u64 {
        28 + 15 * self.rows().count() as u64
    }
}

/// The terms and the weights of the true literals add up to `total`, or to at most that.
pub struct Sum {
    pub terms: Vec<Weighted>,
    /// Each weight is positive.
    pub literals: Vec<(Literal, i64)>,
    pub is_equality: bool,
    pub total: i64,
    pub must_hold: Guard,
    pub must_fail: Guard,
}

#[derive(Clone, Copy)]
pub struct Weighted {
    pub row: RowId,
    pub weight: i64,
    pub is_span: bool,
    pub divisor: Divisor,
}

/// How to divide by a weight, which vectors cannot do. A quotient may come out too large, but
/// never too small.
#[derive(Clone, Copy)]
pub enum Divisor {
    One,
    /// For quotients up to 64: drop `shift` bits, cap at `cap`, and multiply by `reciprocal`.
    Short {
        shift: u32,
        cap: u64,
        reciprocal: u64,
    },
    /// For any quotient: lane by lane, multiply by this reciprocal and drop 64 bits.
    Long(u64),
}

/// With so many bits in a short reciprocal, 64 times it still fits in a word.
pub const RECIPROCAL_BITS: u32 = 25;
/// A short divisor keeps so many bits of its weight, about as many as its reciprocal then has.
const WEIGHT_BITS: u32 = 13;

impl Weighted {
    /// The weight must not be 0.
    pub fn new(row: RowId, weight: i64, is_span: bool) -> Self {
        let divisor = match weight.unsigned_abs() {
            1 => Divisor::One,
            size if is_span => Divisor::Long(u64::MAX / size + 1),
            size => {
                let shift = (size.ilog2() + 1).saturating_sub(WEIGHT_BITS);
                let reciprocal = (1u64 << RECIPROCAL_BITS).div_ceil(size >> shift);
                Divisor::Short { shift, cap: 64 * (size >> shift), reciprocal }
            }
        };
        Self { row, weight, is_span, divisor }
    }
}

#[cfg(test)]
mod tests {
    use super::{Equation, Group};

    #[test]
    fn a_row_does_not_differ_from_itself() {
        let groups = [Group { members: vec![(0, 0), (1, 0)], is_shifted: false, is_tight: false }];
        let is_distinct = |rows: [u32; 2]| {
            let mut equation = Equation::new(rows.into_iter().map(|row| (1, row)), 4);
            equation.note_groups(&groups);
            equation.is_distinct
        };
        assert_eq!([[0, 1], [1, 1], [1, 2]].map(is_distinct), [true, false, false]);
    }
}
