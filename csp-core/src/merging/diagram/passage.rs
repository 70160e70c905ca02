//! One constraint's share of one step: from the number of a residue and a value to the next number.

use super::layout::Field;
use super::reader::Reader;
use crate::constraints::residue::State;
use crate::merging::keys::Keys;

/// In place of an outcome: the constraint cannot hold.
pub(super) const DEAD: u64 = u64::MAX;
const UNKNOWN: u64 = u64::MAX - 1;

/// What becomes of a constraint's residue.
pub(super) enum Fate {
    /// The outcome is its number.
    Kept,
    /// One variable is left, with these values, and the outcome is the mask of those ruled out.
    /// Constraints that rule out the same values between them then leave the same state.
    Narrows(Vec<i64>),
    /// No variable is left, and the outcome is 0.
    Ends,
}

pub(super) struct Passage {
    pub part: usize,
    pub reader: Reader,
    pub level: usize,
    pub fate: Fate,
    pub from: Field,
    pub to: Field,
    pub before: Keys,
    pub after: Keys,
    /// The residue of the state in hand.
    pub current: u32,
    /// By residue and the value's rank, unless residues seldom recur.
    pub outcomes: Vec<u64>,
    /// By residue in `after`, if it narrows.
    pub masks: Vec<u64>,
    pub scratch: State,
    /// The steps of work that the meter has not been told of.
    pub work: usize,
}

impl Passage {
    pub fn remember(&mut self, values: usize) {
        self.outcomes = vec![UNKNOWN; self.before.len() * values];
    }

    /// `value` is at `rank` among so many `values`.
    #[inline]
    pub fn outcome(&mut self, value: i64, rank: usize, values: usize) -> u64 {
        if self.outcomes.is_empty() {
            return self.compute(value);
        }
        let at = self.current as usize * values + rank;
        if self.outcomes[at] == UNKNOWN {
            self.outcomes[at] = self.compute(value);
        }
        self.outcomes[at]
    }

    fn compute(&mut self, value: i64) -> u64 {
        let Self { reader, scratch, .. } = self;
        self.before.get(self.current).clone_into(scratch);
        self.work += 4 + scratch.len();
        if !reader.read(self.level, value, scratch) {
            return DEAD;
        }
        if let Fate::Ends = self.fate {
            return 0;
        }
        self.work += 8 + scratch.len();
        let id = self.after.insert(scratch);
        let Fate::Narrows(values) = &self.fate else { return id.into() };
        if id as usize == self.masks.len() {
            self.work += values.len() * (4 + scratch.len());
            self.masks.push(values.iter().rev().fold(0, |mask, &last| {
                self.after.get(id).clone_into(scratch);
                mask << 1 | u64::from(!reader.read(self.level + 1, last, scratch))
            }));
        }
        self.masks[id as usize]
    }

    pub fn bytes(&self) -> usize {
        self.before.bytes() + self.after.bytes() + 8 * (self.outcomes.len() + self.masks.len())
    }
}
