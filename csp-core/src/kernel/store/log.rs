//! The order and the cause of every change, which learning needs and the trail does not keep.
//!
//! An entry is one literal. What a change entails for its own variable gets entries of its own:
//!
//! ```text
//! x in {3, 4}, and a propagator removes 3:    x ≠ 3 (Filter)    x ≥ 4 (Holes)    x = 4 (Bounds)
//! x in 1..=9, and search decides on 5:        x = 5 (Choice)    x ≥ 5 (Value)    x ≤ 5 (Value)
//! ```
//!
//! A variable of two consecutive values gets one entry, a bound.

use std::collections::BTreeMap;

use super::moves::{Chain, Move, Moves};
use super::position::{NEVER, Position};
use super::slot::Slot;
use crate::terms::{Literal, Sense, Var};

/// A variable that spans fewer values than this has a table of when each was removed.
const MAX_TABLE: u64 = 1 << 13;
/// An entry of a `BTreeMap` whose nodes are half full.
const BYTES_PER_RANGE: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// Search chose or assumed it.
    Choice,
    /// The propagator with this index.
    Filter(u32),
    /// A clause. Whoever keeps the log knows what the number stands for.
    Clause(u32),
    /// Likewise, a clause of two literals.
    Pair(u32),
    /// Likewise, an inequality from the linear relaxation.
    Lemma(u32),
    /// A bound moved on over values that were gone.
    Holes,
    /// A bound follows from the variable's value.
    Value,
    /// The value follows from the two bounds.
    Bounds,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub literal: Literal,
    /// For a bound, the one that it replaced. For a removal, the last of the values that went.
    pub other: i64,
    pub cause: Cause,
    pub level: u32,
    /// The variable's previous entry for the same bound.
    pub(super) previous: Position,
}

impl Entry {
    /// Whether it removed a range of values, which no literal can say.
    #[inline]
    pub fn is_gap(&self) -> bool {
        self.literal.sense == Sense::Different && self.other != self.literal.value
    }
}

/// What a write asked for, which may be less than it achieved.
#[derive(Clone, Copy)]
pub(super) enum Request {
    AtLeast(i64),
    AtMost(i64),
    Fix,
    /// The values that a narrow domain loses.
    Bits,
    /// Present values from first to last.
    Range(i64, i64),
}

/// Where a variable's entries are.
pub(super) struct Track {
    /// Its domain before the first entry.
    pub root: Slot,
    pub lower: Chain,
    pub upper: Chain,
    pub equal: Position,
    /// The start of its part of `Log::tables`, once it has one.
    pub table: u32,
    /// Its bounds when the log began.
    pub declared: (i64, i64),
}

impl Track {
    pub fn new(&root: &Slot) -> Self {
        Self {
            root,
            lower: Chain::EMPTY,
            upper: Chain::EMPTY,
            equal: NEVER,
            table: NEVER,
            declared: (root.min, root.max),
        }
    }

    #[inline]
    pub fn is_boolean(&self) -> bool {
        self.declared.1.abs_diff(self.declared.0) == 1
    }

    #[inline]
    pub fn has_table(&self) -> bool {
        self.declared.1.abs_diff(self.declared.0) < MAX_TABLE
    }

    #[inline]
    fn cell(&self, value: i64) -> usize {
        self.table as usize + (value - self.declared.0) as usize
    }
}

#[derive(Default)]
pub(crate) struct Log {
    pub entries: Vec<Entry>,
    /// What the next writes are put down to. Without it, nothing is logged.
    pub cause: Option<Cause>,
    pub(super) tracks: Vec<Track>,
    pub(super) moves: Moves,
    tables: Vec<Position>,
    /// The removals from variables that have no table, by their last value.
    pub(super) ranges: BTreeMap<(Var, i64), Position>,
}

impl Log {
    #[inline]
    pub fn len(&self) -> Position {
        self.entries.len() as Position
    }

    #[inline]
    pub fn entry(&self, position: Position) -> &Entry {
        &self.entries[position as usize]
    }

    /// The variable's bounds when the log began.
    #[inline]
    pub fn declared(&self, var: Var) -> (i64, i64) {
        self.tracks[var.index()].declared
    }

    /// Whether the variable had two consecutive values when the log began.
    #[inline]
    pub fn is_boolean(&self, var: Var) -> bool {
        self.tracks[var.index()].is_boolean()
    }

    /// Whether one of the latest entries is of a bound that has moved many times from `start` on.
    pub fn is_creeping(&self, start: Position) -> bool {
        const MANY: usize = 4;
        let earlier =
            |&at: &Position| Some(self.entry(at).previous).filter(|it| (start..NEVER).contains(it));
        (start..self.len())
            .rev()
            .take(2 * MANY)
            .any(|at| std::iter::successors(Some(at), earlier).nth(MANY).is_some())
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
            + self.moves.bytes
            + size_of_val(&self.tables[..])
            + BYTES_PER_RANGE * self.ranges.len()
    }

    /// The entry that removed just this value, or a gap around it. It must be a declared one.
    #[inline]
    pub(super) fn removal(&self, var: Var, value: i64) -> Option<Position> {
        let track = &self.tracks[var.index()];
        if track.has_table() {
            let position =
                if track.table == NEVER { NEVER } else { self.tables[track.cell(value)] };
            return (position != NEVER).then_some(position);
        }
        let (_, &position) = self.ranges.range((var, value)..=(var, i64::MAX)).next()?;
        (self.entry(position).literal.value <= value).then_some(position)
    }

    #[inline]
    pub(super) fn push(&mut self, literal: Literal, other: i64, cause: Cause, level: u32) {
        let (position, track) = (self.len(), &mut self.tracks[literal.var.index()]);
        let previous = match literal.sense {
            Sense::AtLeast => self.moves.push(&mut track.lower, Move { position, from: other }),
            Sense::AtMost => self.moves.push(&mut track.upper, Move { position, from: other }),
            Sense::Equal => std::mem::replace(&mut track.equal, position),
            Sense::Different if track.has_table() => {
                if track.table == NEVER {
                    track.table = self.tables.len() as u32;
                    self.tables.resize(track.cell(track.declared.1) + 1, NEVER);
                }
                std::mem::replace(&mut self.tables[track.cell(literal.value)], position)
            }
            Sense::Different => self.ranges.insert((literal.var, other), position).unwrap_or(NEVER),
        };
        self.entries.push(Entry { literal, other, cause, level, previous });
    }

    /// The same for a Boolean's bound, with no branch.
    #[inline(always)]
    pub(super) fn push_bound(&mut self, literal: Literal, other: i64, cause: Cause, level: u32) {
        let (position, track) = (self.len(), &mut self.tracks[literal.var.index()]);
        let chain =
            if literal.sense == Sense::AtLeast { &mut track.lower } else { &mut track.upper };
        let previous = std::mem::replace(&mut chain.latest, position);
        self.entries.push(Entry { literal, other, cause, level, previous });
    }

    /// Shows the variable of each entry that it drops.
    #[inline]
    pub(super) fn truncate(&mut self, length: Position, mut dropped: impl FnMut(Var, &Track)) {
        for Entry { literal, other, previous, .. } in self.entries.drain(length as usize..).rev() {
            let track = &mut self.tracks[literal.var.index()];
            dropped(literal.var, track);
            match literal.sense {
                Sense::AtLeast => self.moves.pop(&mut track.lower, previous),
                Sense::AtMost => self.moves.pop(&mut track.upper, previous),
                Sense::Equal => track.equal = previous,
                Sense::Different if track.has_table() => {
                    self.tables[track.cell(literal.value)] = previous;
                }
                Sense::Different => drop(self.ranges.remove(&(literal.var, other))),
            }
        }
    }
}
